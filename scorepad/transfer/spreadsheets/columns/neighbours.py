"""Corrects the guessed roles of columns, where only the other columns can tell."""

import re
from collections.abc import Iterable, Sequence
from decimal import Decimal

from journal.language.folding import match_key
from scorepad.transfer.builders.values import read_number
from scorepad.transfer.spreadsheets.cells import cell_values
from scorepad.transfer.spreadsheets.cells.headers import (
    person_in,
    place_named,
    role_named,
    words_of,
)
from scorepad.transfer.spreadsheets.cells.names import names_in
from scorepad.transfer.spreadsheets.columns.numbers import counts_days
from scorepad.transfer.spreadsheets.grids.loading import Grid


def correct_by_neighbours(
    grid: Grid, headers: list[str], samples: list[list[str]], roles: list[str]
) -> None:
    """Changes `roles` in place. Each step relies on those before it."""
    _resolve_names(headers, samples, roles)
    _drop_false_play_ids(grid, roles)
    _find_people_named_like_headers(grid, headers, samples, roles)
    _pair_scores_with_seats(headers, samples, roles)
    _drop_columns_that_repeat_people(headers, samples, roles)
    _resolve_winners(grid, headers, samples, roles)
    _drop_running_total(grid, roles)
    if {"finisher", "score"} <= {*roles}:  # Scores go with places in the order of their columns.
        roles[:] = [
            "score" if role in ("winning_score", "losing_score") else role for role in roles
        ]


def _find_people_named_like_headers(
    grid: Grid, headers: list[str], samples: list[list[str]], roles: list[str]
) -> None:
    """Day, Dag and Cor are people, if they have numbers and stand beside other people."""
    for column, header in enumerate(headers):
        is_of_text = role_named(header) in ("date", "role", "opponent") and roles[column] != "date"
        is_beside = "result" in roles[max(column - 1, 0) : column + 2]
        has_numbers = mostly(read_number(text) is not None for text in samples[column])
        if is_of_text and is_beside and has_numbers and not counts_days(grid, column):
            roles[column] = "result"


def _resolve_winners(
    grid: Grid, headers: list[str], samples: list[list[str]], roles: list[str]
) -> None:
    """A column of winners shows what some other columns are not."""
    if "won" not in roles or "player" in roles:
        return
    won = roles.index("won")
    finishers = columns_with(roles, "finisher")
    rows = [row for _, row in grid.rows[:200] if row[won]]
    is_flagged = are_flags(samples[won])
    repeats_a_finisher = mostly(
        any(row[won] == row[column] for column in finishers) for row in rows
    )
    if finishers and (is_flagged or repeats_a_finisher):
        for column in finishers:  # "First" and "Second" are seats.
            roles[column] = "player"
    elif finishers:
        for column in columns_with(roles, "won"):
            roles[column] = "finisher"
    elif rows and not is_flagged:
        winners = " ".join(map(match_key, samples[won]))
        people = columns_with(roles, "result")
        if not any(match_key(person_in(headers[column])) in winners for column in people):
            for column in people:
                if are_flags(samples[column]):
                    roles[column] = "ignore"


def _resolve_names(headers: list[str], samples: list[list[str]], roles: list[str]) -> None:
    """Some headers can only be told by the others."""
    names = [column for column, header in enumerate(headers) if words_of(header) == "name"]
    if names and roles.count("player") > len(names):
        roles[names[0]] = "ignore" if "game" in roles else "game"
    dates = columns_with(roles, "date")
    # A form's timestamp is when it was filled in.
    dates.sort(
        key=lambda column: (
            words_of(headers[column]) == "timestamp",
            not role_named(headers[column]),
        )
    )
    for column in dates[1:]:
        roles[column] = "ignore"
    for column, role in enumerate(roles):
        if role in ("player", "finisher") and not samples[column] and "result" in roles:
            roles[column] = "ignore"


def _drop_false_play_ids(grid: Grid, roles: list[str]) -> None:
    """A game's id comes back on other days, and a row's id never comes back."""
    for column in columns_with(roles, "play"):
        words = words_of(grid.header[column])
        ids = {row[column] for _, row in grid.rows}
        if words == "id" and len(ids) == len(grid.rows):
            roles[column] = "ignore"
        elif words in ("game id", "gameid") and "game" in roles:
            games = {row[roles.index("game")] for _, row in grid.rows}
            roles[column] = "ignore" if len(ids) <= len(games) else "play"


def _pair_scores_with_seats(headers: list[str], samples: list[list[str]], roles: list[str]) -> None:
    """Beside `Home` or `Player A` with names under it, `Home score` or `Score A` is no person."""
    for column in range(len(roles)):
        if roles[column] != "result":
            continue
        whose = match_key(person_in(headers[column]))
        if whose == match_key(headers[column]):
            continue
        for seat, header in enumerate(headers):
            has_names = mostly(read_number(text) is None for text in samples[seat])
            if has_names and f" {match_key(header).replace('_', ' ')}".endswith(f" {whose}"):
                roles[column] = "score"
                roles[seat] = "team" if "team" in match_key(header) else "player"
    for column in columns_with(roles, "ignore"):
        if re.fullmatch(r"(?i)(player|team) (\w|one|two|three|four)", headers[column]):
            roles[column] = headers[column].split()[0].lower()


def _drop_columns_that_repeat_people(
    headers: list[str], samples: list[list[str]], roles: list[str]
) -> None:
    """Where everyone is listed, `First`, `Runner up` or `Who` names one of them again."""

    def names(column: int) -> set[str]:
        return {match_key(name) for text in samples[column] for name in names_in(text)}

    named = {match_key(person_in(headers[column])) for column in columns_with(roles, "result")}
    for column in columns_with(roles, "player"):
        if "ranking" in roles or (names(column) and names(column) <= named):
            roles[column] = "ignore"
    listed = named.union(*map(names, columns_with(roles, "player")))
    finishers = [column for column in columns_with(roles, "finisher") if names(column) & listed]
    for column in finishers:
        is_the_winner = len(finishers) > 1 and place_named(headers[column]) == 1
        roles[column] = "won" if is_the_winner and "won" not in roles else "ignore"
    for column in columns_with(roles, "lost"):
        if not names(column) & listed:
            roles[column] = "finisher"


def _drop_running_total(grid: Grid, roles: list[str]) -> None:
    scores = columns_with(roles, "score")
    if len(scores) == 2 and roles.count("player") == 1:
        so_far: dict[str, Decimal] = {}
        for _, row in grid.rows[:50]:
            name = row[roles.index("player")]
            so_far[name] = so_far.get(name, 0) + (read_number(row[scores[0]]) or Decimal())
            if so_far[name] != read_number(row[scores[1]]):
                return
        roles[scores[1]] = "ignore"


def columns_with(roles: Sequence[str], role: str) -> list[int]:
    return [column for column, own in enumerate(roles) if own == role]


def are_flags(sample: list[str]) -> bool:
    return mostly(cell_values.yes_or_no(text) is not None for text in sample)


def mostly(checks: Iterable[object]) -> bool:
    """Says whether there are any checks, and at least half of them are true."""
    results = [bool(check) for check in checks]
    return bool(results) and sum(results) * 2 >= len(results)
