"""Translates between a pad's cells and the result that the journal keeps."""

from collections.abc import Iterable, Sequence

from journal.models import Play, Side, WinRule
from scorepad.rules import cells as keys
from scorepad.rules.calculators import calculate
from scorepad.rules.cells import Cells, Layout
from scorepad.rules.columns import Column, add_up
from scorepad.rules.ranking import Verdict, decide
from scorepad.rules.sheets import Sheet


class UnreadableSumError(ValueError):
    """Names the cell, and says what is wrong with it."""


def judge(play: Play, sides: Sequence[Side], sheet: Sheet, cells: Cells) -> Verdict:
    """Work out the result and put each side's part of it on that side. Saves nothing."""
    scores = cells if play.has_points else {}
    calculation = calculate(sheet, scores, [side.key for side in sides])
    if calculation.problem:
        raise UnreadableSumError(calculation.problem)
    for side in sides:
        _take_column(side, add_up(sheet, scores, side.key, calculation))
    verdict = verdict_on(play, sides, sheet, calculation.under(cells))
    for side in sides:
        side.rank = verdict.ranks.get(side.key)
        side.won = None if verdict.winners is None else side.key in verdict.winners
    return verdict


def verdict_on(play: Play, sides: Iterable[Side], sheet: Sheet, cells: Cells) -> Verdict:
    """The verdict on the scores that the sides already carry."""
    return decide(
        {side.key: side.score for side in sides},
        cells,
        lowest_wins=play.win_rule == WinRule.LOWEST,
        is_coop=play.is_coop,
        tiebreaks=sheet.tiebreaks,
    )


def cells_from_result(play: Play) -> dict[str, str]:
    """Cells that give a play's stored result again, for a play that never had a pad."""
    cells: dict[str, str] = {}
    for side in play.sides.all():
        for entry in side.breakdown:
            cells[f"{side.key}:{entry['row']}"] = entry["text"]
            cells[keys.LAYOUT] = Layout.ROUNDS if entry["row"].startswith("round.") else Layout.ROWS
        if not side.breakdown and side.score is not None:
            cells[f"{side.key}:total"] = side.score_text or f"{side.score.normalize():f}"
    if play.decided_by not in ("", Play.Decision.SCORE):
        cells[keys.WINNERS] = " ".join(side.key for side in play.winners()) or keys.NOBODY
    return cells


def _take_column(side: Side, column: Column) -> None:
    for entry in column.entries:
        if entry.problem:
            raise UnreadableSumError(f"{side}, {entry.label}: {entry.problem}")
    side.score, side.score_text, side.breakdown = column.total, "", []
    if column.layout is Layout.TOTAL:
        side.score_text = "".join(entry.text.strip() for entry in column.entries)
    else:
        side.breakdown = [
            {"row": entry.row, "label": entry.label, "text": entry.text, "value": str(entry.value)}
            for entry in column.entries
            if entry.value or not entry.is_computed or entry.label.startswith("Round ")
        ]
