"""Which column of a spreadsheet is which."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from journal.models.fields import match_key
from scorepad.transfer.readers import cells
from scorepad.transfer.readers.grids import Grid
from scorepad.transfer.readers.headers import ROLES, role_named, words_of
from scorepad.transfer.readers.logbook import number, tidy
from scorepad.transfer.reading import CHOICES, Column, TransferError, UnusablePlayError

_SAMPLE = 200
_REPEATABLE = {"ignore", "player", "result", "finisher", "score", "rank", "won", "team", "role"}


@dataclass(frozen=True)
class Layout:
    columns: list[Column]
    positions: dict[str, list[int]]  # Of the columns that have each role.

    def cell(self, row: Sequence[str], role: str, nth: int = 0) -> str:
        positions = self.positions.get(role, ())
        return row[positions[nth]] if nth < len(positions) else ""

    def texts(self, grid: Grid, role: str) -> list[str]:
        """Each different text in the columns of that role."""
        found = (row[at] for at in self.positions.get(role, ()) for _, row in grid.rows)
        return [text for text in dict.fromkeys(found) if not cells.is_blank(text)]


def lay_out(grid: Grid, chosen: Mapping[str, str]) -> Layout:
    headers = [tidy(header) or f"Column {at}" for at, header in enumerate(grid.header, 1)]
    samples = [_sample(grid, at) for at in range(len(headers))]
    roles = [_guess(*column) for column in zip(grid.header, samples, strict=True)]
    _resolve_names(headers, samples, roles)
    _drop_false_play_ids(grid, roles)
    fixed = set()
    for header, role in chosen.items():
        if role not in ROLES:
            raise TransferError(f"“{role}” is not a role. The roles are {', '.join(ROLES)}.")
        for at in (at for at, name in enumerate(headers) if match_key(name) == match_key(header)):
            roles[at] = role
            fixed.add(at)

    def dismiss(role: str, spared: Sequence[int] = ()) -> None:
        for at in range(len(roles)):
            if roles[at] == role and at not in fixed and at not in spared:
                roles[at] = "ignore"

    for role in set(roles):
        holders = [at for at in range(len(roles)) if roles[at] == role]
        if role not in _REPEATABLE:
            dismiss(role, [] if fixed & {*holders} else holders[:1])
        elif role not in ("result", "finisher") and fixed & {*holders}:
            dismiss(role)
    # Beside names, a column of numbers is a detail; beside people's columns, a score is a total.
    for role in ("result",) if {"player", "finisher"} & {*roles} else ("score", "rank"):
        dismiss(role)
    if roles.count("player") == 1:  # Of "Points" and "Total", the later is the sum.
        dismiss("score", [at for at in range(len(roles)) if roles[at] == "score"][-1:])

    columns = [
        Column(header, role, tidy(sample[0])[:40] if sample else "")
        for header, role, sample in zip(headers, roles, samples, strict=True)
    ]
    return Layout(columns, {r: [at for at, own in enumerate(roles) if own == r] for r in roles})


def _sample(grid: Grid, at: int) -> list[str]:
    texts = dict.fromkeys(row[at] for _, row in grid.rows)
    return [text for text in texts if not cells.is_blank(text)][:_SAMPLE]


def _guess(header: str, sample: list[str]) -> str:
    role, words = role_named(header), words_of(header)
    are_numbers = _mostly([number(t) is not None or bool(cells.finishing_place(t)) for t in sample])
    are_words = _mostly([bool(re.match(r"[^\W\d]{2}", text)) for text in sample])
    are_numbers &= not (are_words and (role or not _mostly([*map(str.isdecimal, sample)])))
    is_numbered = any(map(str.isdigit, header))
    if not words or (are_numbers and "#" in header and role != "game"):
        return "date" if _are_dates(sample) else "ignore"
    match role:
        case "game" if are_numbers and ("#" in header or len(sample) > 2 or "1" in sample):
            return "play"
        case "player" if are_numbers:
            return "result" if is_numbered else "ignore"
        case "place" | "rank" if is_numbered and not are_numbers and sample:
            return "finisher"
        case "place" if are_numbers and words == "place":
            return "rank"
        case "finisher" if are_numbers:
            return "ignore"
        case "won" if are_numbers and words in ("result", "outcome") and {*sample} - {"0", "1"}:
            return "rank" if "1" in sample else "score"
        case "date" if words in ("day", "data", "played", "when") and not _are_dates(sample):
            return "ignore"
        case "" if _are_dates(sample):
            return "date"
        case "":
            are_flags = _mostly([cells.yes_or_no(text) is not None for text in sample])
            return "result" if are_numbers or are_flags else "ignore"
    return role


def _resolve_names(headers: list[str], samples: list[list[str]], roles: list[str]) -> None:
    """Some headers can only be told by the others."""
    names = [at for at, header in enumerate(headers) if words_of(header) == "name"]
    if names and roles.count("player") > len(names):
        roles[names[0]] = "ignore" if "game" in roles else "game"
    if "finisher" in roles and "won" in roles and "player" not in roles:
        roles[roles.index("won")] = "finisher"
    dates = [at for at, role in enumerate(roles) if role == "date"]
    for at in sorted(dates, key=lambda at: role_named(headers[at]) != "date")[1:]:
        roles[at] = "ignore"
    for at, role in enumerate(roles):
        if role in ("player", "finisher") and not samples[at] and "result" in roles:
            roles[at] = "ignore"


def _drop_false_play_ids(grid: Grid, roles: list[str]) -> None:
    """A game's id comes back on other days, and a row's id never comes back."""
    for at in (at for at, role in enumerate(roles) if role == "play"):
        words, ids = words_of(grid.header[at]), {row[at] for _, row in grid.rows}
        if words == "id" and len(ids) == len(grid.rows):
            roles[at] = "ignore"
        elif words in ("game id", "gameid") and "game" in roles:
            games = {row[roles.index("game")] for _, row in grid.rows}
            roles[at] = "ignore" if len(ids) <= len(games) else "play"


def _are_dates(sample: list[str]) -> bool:
    def is_a_date(text: str) -> bool:
        for order in CHOICES["date_order"]:
            try:
                return not text.isdecimal() and cells.read_date(text, order).year > 1900
            except UnusablePlayError:
                continue
        return False

    return _mostly([len(text) > 5 and is_a_date(text) for text in sample[:10]])


def _mostly(checks: list[bool]) -> bool:
    return sum(checks) * 2 >= len(checks) > 0
