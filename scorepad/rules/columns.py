"""Adds up one side's column."""

from dataclasses import dataclass
from decimal import Decimal

from scorepad.rules.cells import EDITION, LAYOUT, Cells, Layout, layout_rows
from scorepad.rules.sheets import Sheet
from scorepad.rules.sums import SumError, evaluate


@dataclass(frozen=True)
class Entry:
    row: str
    label: str
    text: str
    value: Decimal | None
    problem: str = ""


@dataclass(frozen=True)
class Column:
    layout: Layout
    entries: list[Entry]

    @property
    def total(self) -> Decimal | None:
        values = [entry.value for entry in self.entries if entry.value is not None]
        return sum(values, Decimal()) if values else None


def add_up(sheet: Sheet, cells: Cells, side: str) -> Column:
    """The chosen layout counts. Where a side has nothing in it, what they typed elsewhere does."""
    chosen = Layout(cells.get(LAYOUT) or Layout.TOTAL)
    for layout in dict.fromkeys([chosen, *Layout]):
        entries = [
            entry
            for row, label in layout_rows(sheet, layout, cells.get(EDITION, "")).items()
            if (text := cells.get(f"{side}:{row}")) and (entry := _read(row, label, text))
        ]
        if entries:
            return Column(layout, entries)
    return Column(chosen, [])


def _read(row: str, label: str, text: str) -> Entry | None:
    try:
        value = evaluate(text)
    except SumError as error:
        return Entry(row, label, text, None, str(error))
    return None if value is None else Entry(row, label, text, value)
