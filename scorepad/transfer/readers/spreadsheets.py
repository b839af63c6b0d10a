"""A spreadsheet of plays: people's own, or Tallynight's CSV."""

from collections.abc import Sequence
from dataclasses import replace

from journal.models.fields import match_key
from scorepad.transfer.readers._tables import read_table
from scorepad.transfer.readers.grids import Grid
from scorepad.transfer.readers.layouts import lay_out
from scorepad.transfer.reading import (
    EVERY_WORKSHEET,
    Options,
    Question,
    Reading,
    TransferError,
)


def read(grids: Sequence[Grid], options: Options) -> list[Reading]:
    """A reading for each worksheet that is to be read."""
    tables = {grid.name: (grid, lay_out(grid, options.columns)) for grid in grids if grid.rows}
    if not tables:
        raise TransferError("there is no header with rows of plays under it.")
    dated = [name for name, (_, layout) in tables.items() if "date" in layout.positions]
    chosen = dated or [*tables][:1]
    choices = (*tables, EVERY_WORKSHEET) if len(dated) > 1 else (*tables,)
    wanted = match_key(options.worksheet) if grids[0].is_workbook else ""
    named = [name for name in tables if wanted and match_key(name) == wanted]
    if not named and wanted != EVERY_WORKSHEET and (wanted or len(chosen) > 1):
        question = Question("worksheet", "Which of its worksheets should be read?", choices)
        return [Reading(kind="Spreadsheet", questions=[question])]
    chosen = named or chosen
    readings = []
    for name in chosen:
        # Where there are several, one that names no game is itself named after it.
        game = options.game or (name if len(chosen) > 1 else "")
        readings.append(read_table(*tables[name], replace(options, game=game)))
        readings[-1].name, readings[-1].worksheets = name, choices if len(tables) > 1 else ()
    if skipped := [f"“{name}”" for name in tables if name not in chosen]:
        readings[0].remarks.append(f"Worksheets that were not read: {', '.join(skipped)}.")
    return readings
