"""A sheet and cells that give a stored result again, for a play that never had a pad."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from decimal import Decimal
from typing import Any

from journal.models import Play, Side
from scorepad.rules import cells as keys
from scorepad.rules.calculators import calculate
from scorepad.rules.cells import Layout
from scorepad.rules.columns import add_up
from scorepad.rules.sheets import Sheet, SheetError, check_sheet
from scorepad.rules.sums import SumError, evaluate


def pad_contents(play: Play, usual: Sheet) -> tuple[Sheet, dict[str, str]]:
    """Uses the game's usual sheet if the rows fit it, else one made from them, else totals."""
    sides = list(play.sides.all())
    choices = {}
    if play.decided_by in (keys.DRAW, keys.ABANDONED):
        choices[keys.WINNERS] = play.decided_by
    elif play.decided_by not in ("", Play.Decision.SCORE):
        choices[keys.WINNERS] = " ".join(side.key for side in play.winners()) or keys.NOBODY
    if any(side.breakdown for side in sides):
        cells = _rows(sides) | _totals([side for side in sides if not side.breakdown]) | choices
        with suppress(SheetError):
            sheet = usual if _fits(usual, cells, sides) else _sheet_of_its_own(play, usual)
            if _fits(sheet, cells, sides):
                return sheet, cells
    return usual, _totals(sides) | choices


def row_behind(lines: Sequence[Mapping[str, Any]]) -> dict[str, Any]:
    """The fields of the sheet's row that gave these stored lines. The first has its label."""
    row = {"key": lines[0]["row"].removeprefix("row."), "label": lines[0]["label"]}
    values = [Decimal(line["value"]) for line in lines]
    if max(values) > 0:
        return row
    if any(line.get("is_penalty") for line in lines):
        return row | {"kind": "times", "value": -1}
    # It has only ever cost points, so the pad warns if it is typed without its minus.
    return row | {"most": 0} if sum(value < 0 for value in values) > 1 else row


def _rows(sides: Sequence[Side]) -> dict[str, str]:
    cells = {f"{side.key}:{row['row']}": row["text"] for side in sides for row in side.breakdown}
    return cells | {keys.LAYOUT: Layout.ROUNDS if ":round." in min(cells) else Layout.ROWS}


def _totals(sides: Sequence[Side]) -> dict[str, str]:
    cells = {}
    for side in sides:
        if side.score is not None:
            cells[f"{side.key}:total"] = f"{side.score.normalize():f}"
            with suppress(SumError):
                if evaluate(side.score_text) == side.score:
                    cells[f"{side.key}:total"] = side.score_text
    return cells


def _fits(sheet: Sheet, cells: dict[str, str], sides: Sequence[Side]) -> bool:
    """Says whether the sheet has every stored row, and gives every stored score."""
    calculation = calculate(sheet, cells, [side.key for side in sides])
    for side in sides:
        column = add_up(sheet, cells, side.key, calculation)
        has_every_row = {row["row"] for row in side.breakdown} <= {e.row for e in column.entries}
        if not has_every_row or side.score not in (None, column.total):
            return False
    return True


def _sheet_of_its_own(play: Play, usual: Sheet) -> Sheet:
    lines = [line for side in play.sides.all() for line in side.breakdown]
    keys = dict.fromkeys(line["row"] for line in lines if line["row"].startswith("row."))
    rows = [row_behind([line for line in lines if line["row"] == key]) for key in keys]
    return check_sheet({"format": 1, "key": "plain", "name": usual.name, "rows": rows}, "")
