"""Rules too clever for a sheet's vocabulary. A sheet names the calculator that it needs."""

from collections.abc import Sequence
from typing import Protocol

from scorepad.rules.arboretum import calculator as arboretum
from scorepad.rules.cells import Calculation, Cells, check_cell
from scorepad.rules.sheets import Sheet

_INPUT = ":input."


class Calculator(Protocol):
    def check_input(self, row: str, text: str) -> None:
        """Raise CellError unless a side's `input.NAME` cell can hold this."""

    def calculate(self, cells: Cells, sides: Sequence[str]) -> Calculation: ...


_CALCULATORS: dict[str, Calculator] = {"arboretum": arboretum}


def has_inputs(cells: Cells) -> bool:
    return any(_INPUT in key and text for key, text in cells.items())


def calculate(sheet: Sheet, cells: Cells, sides: Sequence[str]) -> Calculation:
    if sheet.calculator and has_inputs(cells):
        return _CALCULATORS[sheet.calculator].calculate(cells, sides)
    return Calculation()


def check_edit(sheet: Sheet, sides: Sequence[str], key: str, text: str) -> None:
    """Raise CellError unless the pad can hold this."""
    check_cell(sheet, sides, key, text)
    if sheet.calculator and _INPUT in key:
        _CALCULATORS[sheet.calculator].check_input(key.partition(":")[2], text)
