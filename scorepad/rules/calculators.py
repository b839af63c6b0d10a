"""Everything that the server works out from a pad's cells."""

from collections.abc import Sequence

from scorepad.rules.arboretum import calculator as arboretum
from scorepad.rules.arboretum.cards import SHEET as ARBORETUM
from scorepad.rules.cells import Calculation, CellError, Cells, check_cell
from scorepad.rules.rows import work_out_rows
from scorepad.rules.sheets import Sheet, SheetError
from scorepad.rules.words import gettext as _

_INPUT = ":input."
# These calculators read cells of their own, `SIDE:input.NAME`. The other names that a sheet may
# give are those of format 1, which `sheets.py` turns into formulas.
_WITH_INPUTS = {"arboretum": arboretum}


def has_inputs(cells: Cells) -> bool:
    """Says whether there is anything to work out, which totals and choices never need."""
    return any(text and "." in key for key, text in cells.items())


def calculate(sheet: Sheet, cells: Cells, sides: Sequence[str]) -> Calculation:
    calculator = _WITH_INPUTS.get(sheet.calculator or "")
    has_own_inputs = any(_INPUT in key and text for key, text in cells.items())
    result = Calculation()
    if calculator and has_own_inputs:
        result = calculator.calculate(cells, sides, sheet)
    work_out_rows(sheet, cells, sides, result)
    return result


def check_edit(sheet: Sheet, sides: Sequence[str], key: str, text: str) -> None:
    """Raises CellError unless the pad can hold this text, whether in a row or an input."""
    check_cell(sheet, sides, key, text)
    if _INPUT in key:
        if sheet.calculator not in _WITH_INPUTS:
            raise CellError(_("This pad has no such row."))
        _WITH_INPUTS[sheet.calculator].check_input(key.partition(":")[2], text)


def check_calculator(sheet: Sheet, source: str) -> None:
    """The card referee fills ten fixed rows, so a sheet that names it must have just those."""
    if sheet.calculator not in _WITH_INPUTS:
        return
    if [line.key for line in sheet.lines] != [line.key for line in ARBORETUM.lines]:
        words = _("%(name)s needs its own rows, and no rounds") % {"name": sheet.calculator}
        raise SheetError(f"{source}: calculator: {words}")
