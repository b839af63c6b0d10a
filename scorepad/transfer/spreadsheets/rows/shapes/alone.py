"""`Date, Game, Score, Place`: the results of one person, whom no column names."""

from collections.abc import Iterator, Sequence

from scorepad.transfer.spreadsheets.cells.cell_values import finishing_place
from scorepad.transfer.spreadsheets.rows.first_places import counted_from_one
from scorepad.transfer.spreadsheets.rows.lines import Line, SheetFormat

ROLE = ""


def lines(sheet: SheetFormat, row: Sequence[str]) -> Iterator[Line]:
    if sheet.layout.is_nameless:
        roles = ("score", "rank", "won", "role", "turn_order")
        line = {role: sheet.layout.cell(row, role) for role in roles}
        place = finishing_place(counted_from_one(line["rank"], sheet.first_place))
        if place:  # There is nobody to compare the place with.
            line["won"] = line["won"] or ("yes" if place == 1 else "no")
        yield {**line, "player": sheet.result_of}
