"""Everyone in one cell: `Dev, Mara`, `Dev (17), Mara (9)` or `Dev 17, Mara 9`."""

import re
import unicodedata
from collections.abc import Iterator, Sequence

from journal.language.folding import match_key
from scorepad.transfer.spreadsheets.cells.names import AGAINST, names_in
from scorepad.transfer.spreadsheets.rows.lines import Line, SheetFormat, split_per_seat

ROLE = "player"
_NUMBER = r"([-−]?[0-9][0-9.,+]*)"
_SCORE_SET_OFF = re.compile(rf"(.*?[^ ])(?: ?[(:=] ?| - ){_NUMBER}\)?")
_SCORE_AFTER = re.compile(rf"(.*?[^ \d-]) ?{_NUMBER}")


def lines(sheet: SheetFormat, row: Sequence[str]) -> Iterator[Line]:
    if not sheet.is_packed:
        return
    layout = sheet.layout
    results = layout.cell(row, "rank") or layout.cell(row, "score")
    teams = _teams(layout.cell(row, ROLE), results)
    people = [
        {"player": name, "score": score, "team": str(nth + 1) if len(teams) > 1 else ""}
        for nth, team in enumerate(teams)
        for name, score in _names_and_scores(team)
    ]
    for role in ("score", "rank"):
        if text := layout.cell(row, role):
            _share_out(text, role, people, len(teams))
    yield from people


def _teams(text: str, results: str) -> list[str]:
    """In `Dev, Mara; Kit, Ann`, the semicolon parts teams if there is a result for each part."""
    parts = re.split("[;|]", text)
    if 1 < len(parts) < len(names_in(text)) and split_per_seat(results, len(parts)):
        return parts
    return re.split(AGAINST, text)


def _names_and_scores(text: str) -> list[tuple[str, str]]:
    """A bare number is a score only if everyone has one. Otherwise it is part of a name."""
    names = [name[:200] for name in names_in(unicodedata.normalize("NFKC", text))]
    found = [_SCORE_SET_OFF.fullmatch(name) for name in names]
    if not any(found) and all(bare := [_SCORE_AFTER.fullmatch(name) for name in names]):
        found = bare
    return [
        (parts[1], parts[2]) if parts else (name, "")
        for name, parts in zip(names, found, strict=True)
    ]


def _share_out(text: str, role: str, people: list[Line], team_count: int) -> None:
    """Gives each person their part of a cell of scores or places: by name, team or order."""
    by_name = {match_key(name): value for name, value in _names_and_scores(text) if value}
    if by_name and by_name.keys() <= {match_key(line["player"]) for line in people}:
        values = [by_name.get(match_key(line["player"]), "") for line in people]
    elif team_count > 1 and (of_teams := split_per_seat(text, team_count)):
        values = [of_teams[int(line["team"]) - 1] for line in people]
    elif not (values := split_per_seat(text, len(people))):
        role, values = "winning_score" if role == "score" else "odd", [text] * len(people)
    for line, value in zip(people, values, strict=True):
        line[role] = line.get(role) or value
