"""Adds up one side's column."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from decimal import Decimal

from scorepad.rules._words import gettext as _
from scorepad.rules.cells import EDITION, LAYOUT, Calculation, Cells, Layout, layout_rows
from scorepad.rules.sheets import SCORED_AS_TYPED, Sheet
from scorepad.rules.sums import SumError, evaluate


@dataclass(frozen=True)
class Entry:
    row: str
    label: str
    text: str
    value: Decimal | None
    problem: str = ""
    is_computed: bool = False


@dataclass(frozen=True)
class Column:
    layout: Layout
    entries: list[Entry]

    @property
    def total(self) -> Decimal | None:
        values = [entry.value for entry in self.entries if entry.value is not None]
        return sum(values, Decimal()) if values else None


def add_up(sheet: Sheet, cells: Cells, side: str, calculation: Calculation) -> Column:
    """The chosen layout counts. Where a side has nothing in it, what they have elsewhere does."""
    chosen = Layout(cells.get(LAYOUT) or Layout.TOTAL)
    columns = []
    for layout in dict.fromkeys([chosen, *Layout]):
        columns.append(Column(layout, list(_entries(sheet, cells, side, layout, calculation))))
        if any(entry.text for entry in columns[-1].entries):
            return columns[-1]
    # One that holds only provisional values is the last resort.
    return max(columns, key=lambda column: bool(column.entries))


def _entries(
    sheet: Sheet, cells: Cells, side: str, layout: Layout, calculation: Calculation
) -> Iterator[Entry]:
    labels = layout_rows(sheet, layout, cells.get(EDITION, ""))
    if layout is Layout.RUNNING:
        added = sorted(key.partition(":")[2] for key in cells if key.startswith(f"{side}:add."))
        labels = dict.fromkeys(added, _("Running score"))
    for row, label in labels.items():
        key = f"{side}:{row}"
        if cells.get(key) and (typed := _read(row, label, cells[key])):
            if typed.problem or sheet.kinds.get(row, "sum") in SCORED_AS_TYPED:
                yield typed
            elif key in calculation.points:
                yield replace(typed, value=Decimal(calculation.points[key]))
        elif computed := calculation.values.get(key):
            yield Entry(row, label, computed, Decimal(computed), is_computed=True)
        elif key in calculation.provisional:
            yield Entry(row, label, "", None, calculation.wanted, is_computed=True)


def _read(row: str, label: str, text: str) -> Entry | None:
    try:
        value = evaluate(text)
    except SumError as error:
        return Entry(row, label, text, None, str(error))
    return None if value is None else Entry(row, label, text, value)
