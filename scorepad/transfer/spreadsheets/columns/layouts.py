"""Decides which column of a spreadsheet is which, from guesses and from people's answers."""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from itertools import filterfalse, islice

from journal.language.folding import match_key
from journal.language.sentences import Sentence
from scorepad.transfer.builders.values import tidy
from scorepad.transfer.formats.reading import Column, TransferError
from scorepad.transfer.spreadsheets.cells import cell_values
from scorepad.transfer.spreadsheets.cells.headers import ROLES, person_in
from scorepad.transfer.spreadsheets.columns.guessing import guess_roles
from scorepad.transfer.spreadsheets.columns.neighbours import are_flags, columns_with
from scorepad.transfer.spreadsheets.columns.numbers import parts_of
from scorepad.transfer.spreadsheets.grids.loading import Grid

_SAMPLE = 200
_OF_PEOPLE = {"player", "result", "finisher", "opponent"}
_OF_A_SEAT = {"score", "rank", "won", "lost", "team", "role", "turn_order"}
_REPEATABLE = _OF_PEOPLE | _OF_A_SEAT | {"ignore", "notes", "part"}


@dataclass(frozen=True)
class Layout:
    columns: list[Column]
    positions: dict[str, list[int]]  # The indexes of the columns that have each role.
    chosen_columns: frozenset[int] = frozenset()  # The columns whose role someone has chosen.
    set_aside: frozenset[int] = frozenset()  # Scores and places that fit nobody in the row.
    is_nameless: bool = False  # It has one person's results, and does not say whose.

    def header(self, column: int) -> str:
        return self.columns[column].header

    def headers_of(self, role: str) -> str:
        return ", ".join(map(self.header, self.positions.get(role, ())))

    def has_blocks(self) -> bool:
        """Says whether people have several columns each, whose headers say what they hold."""
        headers = {*map(self.header, self.positions.get("result", ()))}
        return len({*map(person_in, headers)}) < len(headers)

    def cell(self, row: Sequence[str], role: str, nth: int = 0) -> str:
        positions = self.positions.get(role, ())
        return row[positions[nth]] if nth < len(positions) else ""

    def texts(self, grid: Grid, role: str) -> list[str]:
        """Returns each different text in the columns of that role."""
        found = (row[column] for column in self.positions.get(role, ()) for _, row in grid.rows)
        return [text for text in dict.fromkeys(found) if not cell_values.is_blank(text)]


def lay_out(grid: Grid, answers: Mapping[str, str]) -> Layout:
    """`answers` has the roles that someone has chosen, by header."""
    # Answers know a column with no header by this English, whichever language shows it.
    headers = [
        tidy(header) or Sentence("Column %(number)s", number=str(number))
        for number, header in enumerate(grid.header, 1)
    ]
    samples = [_sample(grid, column) for column in range(len(headers))]
    roles = guess_roles(grid, headers, samples)
    _number_repeated_people(headers, roles)
    chosen = _chosen_roles(headers, answers)
    for column, role in chosen.items():
        roles[column] = role
    _ignore_rival_columns(roles, chosen.keys(), samples)
    _find_parts(grid, roles, chosen.keys(), samples)
    results = {*columns_with(roles, "score"), *columns_with(roles, "rank")}
    _ignore_needless_columns(roles, chosen.keys())
    columns = [
        Column(header, role, tidy(sample[0])[:40] if sample else "")
        for header, role, sample in zip(headers, roles, samples, strict=True)
    ]
    has_results = any(
        sample and (role in ("score", "rank") or (role == "won" and are_flags(sample)))
        for role, sample in zip(roles, samples, strict=True)
    )
    return Layout(
        columns,
        positions={role: columns_with(roles, role) for role in roles},
        chosen_columns=frozenset(chosen),
        set_aside=frozenset(column for column in results if roles[column] == "ignore"),
        is_nameless=has_results and "result" not in roles and not _has_names(roles, samples),
    )


def _has_names(roles: list[str], samples: Sequence[list[str]]) -> bool:
    return any(
        role in ("player", "finisher", "opponent", "ranking", "team")
        or (role == "won" and sample and not are_flags(sample))
        for role, sample in zip(roles, samples, strict=True)
    )


def _number_repeated_people(headers: list[str], roles: list[str]) -> None:
    """Two columns under one name would be read as one, and could not be asked about apart."""
    seen: Counter[str] = Counter()
    for column in columns_with(roles, "result"):
        seen[match_key(headers[column])] += 1
        if (nth := seen[match_key(headers[column])]) > 1:
            headers[column] = f"{headers[column]} ({nth})"


def _find_parts(
    grid: Grid, roles: list[str], chosen: Collection[int], samples: Sequence[list[str]]
) -> None:
    """Columns that add up to a score are its parts, if the row is known to be one person's."""
    guessed = [column for column in columns_with(roles, "result") if column not in chosen]
    has_one_place = roles.count("rank") == 1 and not _has_names(roles, samples)
    for total in columns_with(roles, "score")[-1:]:
        if roles.count("player") == 1 or has_one_place or total in chosen:
            for column in parts_of(grid, total, guessed):
                roles[column] = "part"


def _chosen_roles(headers: Sequence[str], answers: Mapping[str, str]) -> dict[int, str]:
    chosen = {}
    for answered, role in answers.items():
        if role not in ROLES:
            words = Sentence(
                "“%(role)s” is not a role. The roles are %(roles)s.",
                role=role,
                roles=", ".join(ROLES),
            )
            raise TransferError(words)
        for column, header in enumerate(headers):
            if match_key(header) == match_key(answered):
                chosen[column] = role
    return chosen


def _ignore_rival_columns(
    roles: list[str], chosen: Collection[int], samples: Sequence[list[str]]
) -> None:
    """Where too many columns have one role, the chosen ones keep it, or else the first."""
    seats = sum(role in ("player", "finisher") for role in roles)
    for role in set(roles):
        holders = columns_with(roles, role)
        chosen_holders = [column for column in holders if column in chosen]
        if role not in _REPEATABLE:
            _ignore(roles, role, chosen_holders or holders[:1])
        elif role == "player" and chosen_holders:
            # Another column of the same people is another seat.
            names = {match_key(text) for column in chosen_holders for text in samples[column]}
            alike = [column for column in holders if names & {*map(match_key, samples[column])}]
            _ignore(roles, role, [*chosen_holders, *alike])
        elif role in _OF_A_SEAT and chosen_holders and len(holders) != seats:
            _ignore(roles, role, chosen_holders)


def _ignore_needless_columns(roles: list[str], chosen: Collection[int]) -> None:
    """Leaves out guessed columns that make no sense beside the others."""
    has_names = bool({"player", "finisher", "opponent", "ranking"} & set(roles)) or (
        bool({"team", "won"} & set(roles)) and "result" not in roles
    )
    if (
        has_names or "part" in roles
    ):  # Beside names, a column of numbers is a detail and not a person.
        _ignore(roles, "result", chosen)
    elif "result" in roles:  # Beside a column for each person, a score is a total.
        _ignore(roles, "score", chosen)
        _ignore(roles, "rank", chosen)
    if "ranking" in roles:
        _ignore(roles, "player", chosen)
    if roles.count("player") == 1 and "opponent" not in roles:
        # Of "Points" and "Total", the later is the sum.
        _ignore(roles, "score", [*chosen, *columns_with(roles, "score")[-1:]])


def _ignore(roles: list[str], role: str, spared: Collection[int]) -> None:
    for column in columns_with(roles, role):
        if column not in spared:
            roles[column] = "ignore"


def _sample(grid: Grid, column: int) -> list[str]:
    """Returns the first few different texts of a column."""
    texts = dict.fromkeys(row[column] for _number, row in grid.rows)
    return list(islice(filterfalse(cell_values.is_blank, texts), _SAMPLE))
