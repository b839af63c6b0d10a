"""Reads a spreadsheet of plays or of games: people's own, or Tallynight's CSV."""

from collections.abc import Sequence
from dataclasses import replace

from journal.language.folding import match_key
from journal.language.sentences import Sentence
from scorepad.transfer.formats.phrases import quoted
from scorepad.transfer.formats.reading import (
    EVERY_WORKSHEET,
    Options,
    Question,
    Reading,
    TransferError,
)
from scorepad.transfer.spreadsheets import game_lists, home_made_lists
from scorepad.transfer.spreadsheets.columns.layouts import lay_out
from scorepad.transfer.spreadsheets.grids.loading import Grid
from scorepad.transfer.spreadsheets.worksheets import read_table


def read(grids: Sequence[Grid], options: Options) -> list[Reading]:
    """Returns a reading for each worksheet that is to be read."""
    wanted = match_key(options.worksheet) if grids and grids[0].is_workbook else ""
    first = [grid for grid in grids if grid.rows and wanted in ("", match_key(grid.name))][:1]
    if first and (reading := _as_a_list_of_games(first[0], options)):
        names = [grid.name for grid in grids if grid.rows]
        reading.worksheets = tuple(names) if len(names) > 1 else ()
        return _noting_the_rest([reading], names, [first[0].name])
    tables = {grid.name: (grid, lay_out(grid, options.columns)) for grid in grids if grid.rows}
    if not tables:
        raise TransferError(Sentence("there is no header with rows of plays under it."))
    dated = [name for name, (_, layout) in tables.items() if "date" in layout.positions]
    chosen = dated or [*tables][:1]
    choices = (*tables, EVERY_WORKSHEET) if len(dated) > 1 else (*tables,)
    named = [name for name in tables if wanted and match_key(name) == wanted]
    if not named and wanted != EVERY_WORKSHEET and (wanted or len(chosen) > 1):
        question = Question(
            "worksheet", Sentence("Which of its worksheets should be read?"), choices
        )
        return [Reading(kind=Sentence("Spreadsheet"), questions=[question])]
    chosen = named or chosen
    readings = []
    for name in chosen:
        # Where there are several, one that names no game is itself named after it.
        game = options.game or (name if len(chosen) > 1 else "")
        grid, layout = tables[name]
        reading = read_table(grid, layout, replace(options, game=game))
        reading.name = name
        reading.worksheets = choices if len(tables) > 1 else ()
        readings.append(reading)
    return _noting_the_rest(readings, [*tables], chosen)


def _as_a_list_of_games(grid: Grid, options: Options) -> Reading | None:
    if game_lists.is_a_list_of_games(grid):
        return game_lists.read(grid, options)
    return home_made_lists.read(grid, options)


def _noting_the_rest(readings: list[Reading], names: list[str], chosen: list[str]) -> list[Reading]:
    if skipped := [name for name in names if name not in chosen]:
        words = Sentence(
            "Worksheets that were not read: %(worksheets)s.", worksheets=quoted(skipped)
        )
        readings[0].remarks.append(words)
    return readings
