"""Turns a pad's cells into the result that the journal keeps."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from django.utils.translation import gettext as _
from django.utils.translation import ngettext, override

from journal import _rounds
from journal.models import Play, Side, WinRule
from journal.wording import _stored_points, join_names
from scorepad._shown_sheets import shown
from scorepad.rules.calculators import calculate
from scorepad.rules.cells import EDITION, Calculation, Cells, Layout, layout_rows
from scorepad.rules.columns import Column, add_up
from scorepad.rules.ranking import Verdict, decide
from scorepad.rules.sheets import Sheet


class UnreadableSumError(ValueError):
    """Names the cell, and says what is wrong with it."""


def judge(play: Play, sides: Sequence[Side], sheet: Sheet, cells: Cells) -> Verdict:
    """Work out the result and put each side's part of it on that side. Saves nothing.

    What it gives is to be stored, and so is English. What it raises is in the reader's language.
    """
    scores = cells if play.has_points else {}
    before = [(side.score, side.won) for side in sides]
    with override(None):
        calculation, columns = _work_out(sheet, scores, sides)
    if calculation.problem or any(e.problem for column in columns for e in column.entries):
        raise UnreadableSumError(_first_problem(shown(sheet), scores, sides))
    for side, column in zip(sides, columns, strict=True):
        _take_column(side, column)
        side.is_doubtful = bool(doubts(sheet, scores, side.key, calculation))
    verdict = verdict_on(play, sides, sheet, calculation.under(cells))
    for side in sides:
        side.won = None if verdict.winners is None else side.key in verdict.winners
    if play.decided_by == Play.Decision.IMPORTED and before == [(s.score, s.won) for s in sides]:
        return replace(verdict, decided_by="imported")  # Its places stay as they were given.
    for side in sides:
        side.rank = verdict.ranks.get(side.key)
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


def doubts(sheet: Sheet, cells: Cells, side: str, calculation: Calculation) -> dict[str, str]:
    """The sheet's warnings about the rows that make up a side's score, by the row's label."""
    warned = [key.partition(":")[2] for key in calculation.warnings if key.startswith(f"{side}:")]
    if not warned or add_up(sheet, cells, side, calculation).layout is not Layout.ROWS:
        return {}
    labels = layout_rows(sheet, Layout.ROWS, cells.get(EDITION, ""))
    return {labels[row]: calculation.warnings[f"{side}:{row}"] for row in warned if row in labels}


def _work_out(
    sheet: Sheet, cells: Cells, sides: Sequence[Side]
) -> tuple[Calculation, list[Column]]:
    calculation = calculate(sheet, cells, [side.key for side in sides])
    return calculation, [add_up(sheet, cells, side.key, calculation) for side in sides]


def _first_problem(sheet: Sheet, cells: Cells, sides: Sequence[Side]) -> str:
    calculation, columns = _work_out(sheet, cells, sides)
    if calculation.problem:
        return calculation.problem
    pairs = zip(sides, columns, strict=True)
    side, entry = next((side, e) for side, column in pairs for e in column.entries if e.problem)
    name = side if side.pk else side.key  # An unsaved side has no seats to name it by.
    facts = {"name": name, "row": entry.label, "problem": entry.problem}
    return _("%(name)s, %(row)s: %(problem)s") % facts


def _take_column(side: Side, column: Column) -> None:
    if column.total is None and side.score is None:
        return  # An imported score that is not a number stays until one is typed over it.
    side.score, side.score_text, side.breakdown = column.total, "", []
    if column.layout is Layout.TOTAL:
        side.score_text = "".join(entry.text.strip() for entry in column.entries)
    elif column.layout is Layout.RUNNING:
        terms = " + ".join(_stored_points(entry.value) for entry in column.entries)
        side.score_text = terms.replace("+ −", "− ")
    else:
        side.breakdown = [
            {"row": entry.row, "label": entry.label, "text": entry.text, "value": str(entry.value)}
            for entry in column.entries
            if entry.value or not entry.is_computed or _rounds._round_of(entry.row)
        ]


def missed_rounds(play: Play) -> list[str]:
    """Where the lowest total wins, a round that was forgotten would decide the game."""
    sides = list(play.sides.all()) if play.win_rule == WinRule.LOWEST else []
    missed = _rounds.missed([[line["row"] for line in side.breakdown] for side in sides])
    return [
        ngettext(
            "There is nothing for %(side)s in round %(rounds)s.",
            "There is nothing for %(side)s in rounds %(rounds)s.",
            len(rounds),
        )
        % {"side": side, "rounds": join_names([*map(str, rounds)])}
        for side, rounds in zip(sides, missed, strict=True)
        if rounds
    ]
