"""`Date, Game, Dev, Mara`, with a score, a place or a win under each name."""

import re
from collections.abc import Iterator, Sequence

from scorepad.transfer.spreadsheets.cells import cell_values
from scorepad.transfer.spreadsheets.cells.headers import person_in, role_named
from scorepad.transfer.spreadsheets.rows.lines import Line, SheetFormat

ROLE = "result"
_CELL_ROLES = {"scores": "score", "places": "rank", "wins": "won", "played": "played"}
_MARKED_SCORE = re.compile(r"(-?\d[\d.,]*) ?\(?([^\d\s().,]{1,10})\)?")


def lines(sheet: SheetFormat, row: Sequence[str]) -> Iterator[Line]:
    people: dict[str, dict[str, str]] = {}
    headers = {column: sheet.layout.header(column) for column in sheet.layout.positions[ROLE]}
    names = [*map(person_in, headers.values())]
    for column, header in headers.items():
        if not _is_absent(row[column], sheet):
            people.setdefault(person_in(header), {})[header] = row[column]
    marks = {text.lower() for texts in people.values() for text in texts.values()}
    has_a_winner = any(map(cell_values.yes_or_no, marks - {"x"}))
    for name, texts in people.items():
        line = {"player": name}
        for header, text in texts.items():
            role = _role_in(header, name) if names.count(name) > 1 else _CELL_ROLES[sheet.cells_are]
            # Beside a mark for the winner, an x only says that someone played.
            is_a_loss = role == "won" and text.lower() == "x" and has_a_winner
            line[role] = "no" if is_a_loss else text
        marked = _MARKED_SCORE.fullmatch(line.get("score", ""))
        if marked and cell_values.yes_or_no(marked[2]):
            line.update(score=marked[1], won="yes")
        yield line


def _role_in(header: str, name: str) -> str:
    """Tells "Dev score" from "Dev place", where one person has several columns."""
    rest = header.replace(name, "").strip("()’'s_ ")
    return "rank" if role_named(rest) in ("rank", "place") else "score"


def _is_absent(text: str, sheet: SheetFormat) -> bool:
    if sheet.first_place == 0 and text in ("0", "0.0"):
        return False
    is_no = sheet.cells_are in ("played", "places") and cell_values.yes_or_no(text) is False
    return is_no or cell_values.is_blank(text)
