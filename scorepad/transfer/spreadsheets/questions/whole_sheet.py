"""The questions about a spreadsheet as a whole, and the answers that its own cells give."""

import re
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from journal.language.sentences import Sentence
from scorepad.transfer.builders.dates import detect_date_order
from scorepad.transfer.builders.values import read_number
from scorepad.transfer.formats.phrases import cut
from scorepad.transfer.formats.reading import CHOICES, Options, Question, TransferError
from scorepad.transfer.spreadsheets.cells import cell_values
from scorepad.transfer.spreadsheets.cells.headers import words_of
from scorepad.transfer.spreadsheets.cells.names import AGAINST
from scorepad.transfer.spreadsheets.cells.words import means
from scorepad.transfer.spreadsheets.columns.layouts import Layout
from scorepad.transfer.spreadsheets.columns.numbers import is_the_sum_of_those_above
from scorepad.transfer.spreadsheets.grids.loading import Grid
from scorepad.transfer.spreadsheets.questions.evidence import UNKNOWN_AUTHOR
from scorepad.transfer.spreadsheets.rows.seating import is_packed

_OF_PEOPLE = {"player", "result", "finisher", "won", "team", "opponent", "ranking"}


def complete_options(grid: Grid, layout: Layout, given: Options) -> tuple[Options, list[Question]]:
    """Returns options with every answer filled in, and the questions that are still open.

    An answer is the one given, or else what the file shows. An open question gets a stand-in, so
    that a draft can be read.
    """
    if len(layout.columns) < 2:
        raise TransferError(Sentence("this is not a spreadsheet of plays: it has only one column."))
    roles = layout.positions.keys()
    questions = [grid.doubt] if grid.doubt else []
    if not (roles & _OF_PEOPLE or "game" in roles or layout.is_nameless) and any(grid.header):
        headers = ", ".join(f"“{column.header[:30]}”" for column in layout.columns[:30])
        words = f"Which names the players? It has {headers}."  # A page offers them as buttons.
        questions.append(Question("column", words, ("player=HEADER",)))
    answers: dict[str, Any] = {}

    def answer(option: str, evidence: str | Question, meanwhile: str = "") -> None:
        if already_given := getattr(given, option):
            answers[option] = already_given
        elif isinstance(evidence, Question):
            questions.append(evidence)
            answers[option] = meanwhile or next(iter(evidence.choices), "")
        else:
            answers[option] = evidence

    if "date" not in roles:
        words = Sentence("No column was found to hold dates. Which date should the plays be given?")
        answer("date", Question("date", words, ("YYYY-MM-DD",)), "2000-01-01")
    answer("date_order", detect_date_order(layout.texts(grid, "date")))
    answer("cells", _what_cells_are(grid, layout))
    scores = layout.texts(grid, "score" if answers["cells"] != "scores" else "result")
    _refuse_formulas(scores)
    is_exact = grid.is_workbook or is_our_own(layout)
    answer("decimal_mark", "point" if is_exact else cell_values.detect_decimal_mark(scores))
    if "game" not in roles and (any(grid.header) or layout.chosen_columns):
        words = Sentence("No column names the game. Which game is it?")
        answer("game", Question("game", words), "?")
    has_an_author = "opponent" in roles or layout.is_nameless
    answer("result_of", _whose_result(grid, layout), UNKNOWN_AUTHOR if has_an_author else "")
    answer("last_row", "play" if answers["cells"] == "played" else _last_row(grid, layout))
    return replace(given, **answers), questions


def is_our_own(layout: Layout) -> bool:
    """Says whether it is Tallynight's own CSV, by two columns that nobody else writes."""
    return {"score_text", "decided_by"} <= layout.positions.keys()


def is_a_total(layout: Layout, row: Sequence[str]) -> bool:
    """Says whether a row is labelled "Total", "Average" or the like."""
    date, game, player = (layout.cell(row, role) for role in ("date", "game", "player"))
    labels = (player,) if any(map(str.isdigit, date)) else (date, game, player, row[0])
    return any(means(text.rstrip(":"), "total") for text in (*labels, layout.cell(row, "round")))


def _what_cells_are(grid: Grid, layout: Layout) -> str | Question:
    if "result" not in layout.positions:
        return ""
    if layout.has_blocks():
        return "scores"
    texts = layout.texts(grid, "result")
    values = [
        value
        for text in texts
        if (value := read_number(cell_values.plain_sum(text, "point"))) is not None
    ]
    # No place is 0, and scores of only 0 and 1 would name the same winners.
    if {*values} in (set(), {0, 1}) and cell_values.are_all_flags(texts):
        if "won" in layout.positions:
            return "played"
        if {text.lower() for text in texts} == {"x"} and _is_often_shared(grid, layout):
            return Question(
                "cells", Sentence("Does an x mark who won, or who played?"), ("played", "wins")
            )
        return "wins"
    if {*texts} <= {*cell_values.MEDALS}:
        return "places"
    # Places have a 1 in nearly every row, even if one of them holds a typing mistake.
    columns, rows = layout.positions["result"], grid.rows
    firsts = sum(any(row[column] == "1" for column in columns) for _, row in rows)
    are_large = any(not 0 <= value <= max(20, len(columns)) for value in values)
    if are_large and firsts * 2 <= len(rows):
        return "scores"
    words = Sentence("Are the numbers under each name scores, finishing places or wins?")
    return Question("cells", words, CHOICES["cells"])


def _is_often_shared(grid: Grid, layout: Layout) -> bool:
    """Says whether most rows have a mark for several people."""
    columns = layout.positions["result"]
    marks = [sum(bool(row[column]) for column in columns) for _number, row in grid.rows]
    return sum(count > 1 for count in marks) * 2 > len(marks)


def _refuse_formulas(scores: Sequence[str]) -> None:
    for text in scores:
        if re.match(r"=.*[A-Z]\$?\d", text):
            words = Sentence(
                "The formula “%(formula)s” was never worked out. "
                "Open the file in a spreadsheet program, and save it again.",
                formula=text[:60],
            )
            raise TransferError(words)


def _whose_result(grid: Grid, layout: Layout) -> str | Question:
    """Asks whose it is where a row has several people, and one flag for who won."""
    positions = layout.positions
    if layout.is_nameless:
        return Question("result_of", Sentence("No column names the players. Whose log is it?"))
    if "opponent" in positions and "player" not in positions:
        return Question("result_of", Sentence("Only the opponents are named. Whose log is it?"))
    texts = layout.texts(grid, "won")
    if len(positions.get("won", ())) != 1 or "opponent" in positions:
        return ""
    header = layout.header(positions["won"][0])
    names = layout.texts(grid, "player")
    are_flags = cell_values.are_all_flags(texts) and not {*texts} & {*names}
    if not are_flags or all(means(text, "tie") for text in texts):
        return ""
    has_seats = max(len(positions.get(role, ())) for role in ("player", "team")) > 1
    # A group that won or lost together would not call that a winner.
    is_a_contest = words_of(header) == "winner" or any(re.search(AGAINST, name) for name in names)
    if has_seats or (is_a_contest and is_packed(grid, layout)):
        words = Sentence("Whose result is under “%(header)s”?", header=cut(header, 60))
        return Question("result_of", words, ("first", "last", "everyone"))
    return ""


def _last_row(grid: Grid, layout: Layout) -> str | Question:
    columns = layout.positions.get("result") or layout.positions.get("score", [])
    number, row = grid.rows[-1]
    if (
        is_our_own(layout)
        or is_a_total(layout, row)
        or not is_the_sum_of_those_above(grid, columns)
    ):
        return "play"
    if (
        not any(layout.cell(row, role) for role in ("date", "game", "player"))
        and "date" in layout.positions
    ):
        return "total"
    if len(columns) * (len(grid.rows) - 1) < 6 and layout.cell(row, "date"):
        return "play"  # So few numbers can add up by chance.
    words = Sentence(
        "Row %(row)s is the sum of the rows above it. Is it a total, or a play?", row=str(number)
    )
    return Question("last_row", words, CHOICES["last_row"])
