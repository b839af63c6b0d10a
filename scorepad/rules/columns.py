"""Adds up one side's column. `static/js/pad/columns.js` is its twin."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace
from decimal import Decimal

from scorepad.rules.cells import (
    EDITION,
    LAYOUT,
    Calculation,
    Cells,
    Layout,
    layout_cell,
    layout_rows,
)
from scorepad.rules.sheets import SCORED_AS_TYPED, Sheet
from scorepad.rules.sums import SumError, evaluate
from scorepad.rules.words import gettext as _

# Each of these holds a whole score, so only one of them can count for a side.
_ALTERNATIVES = (Layout.ROWS, Layout.ROUNDS, Layout.TOTAL)
_LAYOUT_OF_ROW = {
    "row": Layout.ROWS,
    "round": Layout.ROUNDS,
    "total": Layout.TOTAL,
    "add": Layout.RUNNING,
}


@dataclass(frozen=True)
class Entry:
    row: str
    label: str
    text: str
    value: Decimal | None
    problem: str = ""


@dataclass(frozen=True)
class Column:
    layout: Layout  # It is RUNNING only if the running score is all that counts.
    entries: list[Entry]
    additions: list[Entry]  # These are the running score, which counts on top of any layout.

    @property
    def total(self) -> Decimal | None:
        return total_of([*self.additions, *self.entries])

    @property
    def unreadable(self) -> Entry | None:
        return next((entry for entry in [*self.additions, *self.entries] if entry.problem), None)


def total_of(entries: list[Entry]) -> Decimal | None:
    values = [entry.value for entry in entries if entry.value is not None]
    return sum(values, Decimal()) if values else None


def add_up(sheet: Sheet, cells: Cells, side: str, calculation: Calculation) -> Column:
    """Returns a side's running score, with the layout that its scores were typed in last."""
    additions = list(_entries(sheet, cells, side, Layout.RUNNING, calculation))
    last_used = cells.get(layout_cell(side))
    if last_used == Layout.RUNNING and additions:
        return Column(Layout.RUNNING, [], additions)
    opening = cells.get(LAYOUT) or Layout.TOTAL
    preferred_first = sorted(_ALTERNATIVES, key=lambda each: (each != last_used, each != opening))
    columns = [
        Column(layout, list(_entries(sheet, cells, side, layout, calculation)), additions)
        for layout in preferred_first
    ]
    entered = {layout_of(key) for key, text in cells.items() if text and key.startswith(f"{side}:")}
    if cells.get(f"{side}:input.grid"):
        entered.add(Layout.ROWS)
    # Rows that follow only from other people's columns give way to anything that was entered.
    best = max(
        columns, key=lambda each: (_has_text(each) and each.layout in entered, bool(each.entries))
    )
    return Column(Layout.RUNNING, [], additions) if additions and not best.entries else best


def _has_text(column: Column) -> bool:
    """An entry whose value is only provisional has no text."""
    return any(entry.text for entry in column.entries)


def layout_of(key: str) -> Layout | None:
    """Returns the layout that a cell is in, or None if it holds no score."""
    return _LAYOUT_OF_ROW.get(key.partition(":")[2].partition(".")[0])


def layout_used(cells: Cells) -> str:
    """Returns how a pad was scored, so that the game's next pad can open the same way."""
    typed = {(key.partition(":")[0], layout_of(key)) for key, text in cells.items() if text}
    side_counts = Counter(layout for _side, layout in typed if layout)
    if Layout.RUNNING in side_counts:
        return Layout.RUNNING
    if side_counts:
        return max(_ALTERNATIVES, key=lambda each: side_counts[each])
    return cells.get(LAYOUT, "")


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
            yield Entry(row, label, computed, Decimal(computed))
        elif key in calculation.provisional:
            yield Entry(row, label, "", None, calculation.wanted)


def _read(row: str, label: str, text: str) -> Entry | None:
    try:
        value = evaluate(text)
    except SumError as error:
        return Entry(row, label, text, None, str(error))
    return None if value is None else Entry(row, label, text, value)
