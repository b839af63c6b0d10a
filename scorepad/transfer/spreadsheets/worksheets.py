"""Reads one worksheet of plays, and asks about whatever looks misread."""

from functools import partial

from journal.language.sentences import Sentence
from scorepad.transfer.builders.plays import LogBuilder
from scorepad.transfer.builders.values import tidy
from scorepad.transfer.exporting.plays_csv import unguarded
from scorepad.transfer.formats.phrases import too_many_plays
from scorepad.transfer.formats.reading import (
    Options,
    Question,
    Reading,
    TransferError,
)
from scorepad.transfer.formats.records import MOST_PLAYS
from scorepad.transfer.spreadsheets import leftovers
from scorepad.transfer.spreadsheets.columns.layouts import Layout
from scorepad.transfer.spreadsheets.grids.header_rows import Row
from scorepad.transfer.spreadsheets.grids.loading import Grid
from scorepad.transfer.spreadsheets.plays import PlayReader
from scorepad.transfer.spreadsheets.questions.evidence import Evidence
from scorepad.transfer.spreadsheets.questions.misread_columns import doubts_about_columns
from scorepad.transfer.spreadsheets.questions.whole_sheet import (
    complete_options,
    is_a_total,
    is_our_own,
)
from scorepad.transfer.spreadsheets.rows.first_places import first_place
from scorepad.transfer.spreadsheets.rows.grouping import (
    carry_dates_down,
    fill_in_dittos,
    has_a_row_each,
    plays_in,
)
from scorepad.transfer.spreadsheets.rows.lines import SheetFormat
from scorepad.transfer.spreadsheets.rows.seating import is_packed
from scorepad.transfer.spreadsheets.rows.spellings import mend_games

_SHOWN = 4
_CELLS_READ_AS = {
    "scores": Sentence("The cells under each name were read as scores."),
    "places": Sentence("The cells under each name were read as places."),
    "wins": Sentence("The cells under each name were read as wins."),
    "played": Sentence("The cells under each name were read as played."),
}


def read_table(grid: Grid, layout: Layout, options: Options) -> Reading:
    if "score_text" in layout.positions:  # Tallynight's CSV guards cells that look like formulas.
        for _number, row in grid.rows:
            if "'" in "".join(row):
                row[:] = map(unguarded, row)
    completed, questions = complete_options(grid, layout, options)
    builder = LogBuilder(grid.kind, completed)
    sheet = SheetFormat(layout, completed.cells, is_packed(grid, layout), completed.result_of)
    tidied = _tidied(grid, layout, completed, builder)
    plays = plays_in(tidied, sheet, completed.rows, completed.date_order)
    if len(plays) > MOST_PLAYS:
        raise TransferError(too_many_plays(MOST_PLAYS))
    if "game" in layout.positions and not is_our_own(layout):
        mend_games(layout, plays, builder)
    first = completed.first_place or first_place(layout, plays, completed.cells)
    if isinstance(first, Question):
        questions.append(first)
    elif first == "0":
        sheet = sheet._replace(first_place=0)
        builder.reading.remarks.append(Sentence("Place 0 was read as first place."))
    reader = PlayReader(builder, sheet, completed)
    plays.reverse()
    while plays:  # Popping frees each play's rows once they are read.
        _read_play(plays.pop(), layout, completed, reader, builder)
    reading = builder.close()
    reading.columns = layout.columns
    if not is_our_own(layout):
        evidence = Evidence(tidied, layout, reader.sample, reader.unknown_winners())
        questions += doubts_about_columns(evidence) + _doubt_about_rows(evidence, sheet, completed)
    if completed.cells and not (options.cells or layout.has_blocks()):
        reading.cells = completed.cells
        reading.remarks.append(_CELLS_READ_AS[completed.cells])
    unread = [(column, layout.header(column)) for column in layout.positions.get("ignore", ())]
    reading.remarks += leftovers.unread_columns(grid, unread)
    if not (questions or options.bad_rows):  # Another answer may mend those rows.
        questions = leftovers.doubt_about_left_out(reading)
    reading.ask(questions)
    return reading


def _tidied(grid: Grid, layout: Layout, options: Options, builder: LogBuilder) -> Grid:
    """Drops the totals, and fills in the cells that stand for the one above."""
    remarks = builder.reading.remarks
    leftovers.name_cells_outside(grid, builder)
    if not is_our_own(layout):
        totals = {number for number, row in grid.rows if is_a_total(layout, row)}
        if options.last_row == "total":
            totals.add(grid.rows[-1][0])
        grid = leftovers.without_totals(grid, totals, remarks)
        leftovers.clear_errors(grid, layout, builder)
        fill_in_dittos(grid, layout)
    if "date" in layout.positions and carry_dates_down(grid, layout):
        remarks.append(Sentence("Rows with no date were given the date above them."))
    return grid


def _read_play(
    numbered: list[Row], layout: Layout, options: Options, reader: PlayReader, builder: LogBuilder
) -> None:
    first_number, first = numbered[0]
    rows = [row for _number, row in numbered]
    facts = [layout.cell(first, "game") or options.game, layout.cell(first, "date")]
    play = None
    with builder.leaving_out_if_unusable(partial(_name_of_row, first_number, facts)):
        play = reader.add(rows)
    if len(builder.reading.excerpt) < _SHOWN:
        builder.reading.excerpt.append((rows, play))


def _name_of_row(number: int, facts: list[str]) -> Sentence:
    told = tidy(", ".join(filter(None, facts)))[:180]
    return Sentence("Row %(number)s (%(facts)s)", number=str(number), facts=told)


def _doubt_about_rows(evidence: Evidence, sheet: SheetFormat, options: Options) -> list[Question]:
    """Asks if plays fell apart, as when each person's row has its own time or number."""
    if options.rows or not has_a_row_each(sheet):
        return []
    grid, sample = evidence.grid, evidence.plays
    is_alone = sum(len(play.rows) == 1 for play in sample) * 10 > len(sample) * 9
    if (
        not is_alone
        or len(plays_in(grid, sheet, "people", options.date_order)) * 4 > len(grid.rows) * 3
    ):
        return []
    words = Sentence("Nearly every row became a play with one person in it. What is a row?")
    return [Question("rows", words, ("people", "plays"))]
