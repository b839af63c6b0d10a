"""The likeliest role of each column, from its header, its cells and its neighbours."""

import re

from journal.models.fields import match_key
from scorepad.transfer.readers import cells
from scorepad.transfer.readers._dates import is_a_date
from scorepad.transfer.readers._numbers import counts_days
from scorepad.transfer.readers.grids import Grid
from scorepad.transfer.readers.headers import person_in, role_named, words_of
from scorepad.transfer.readers.logbook import number


def guess_roles(grid: Grid, headers: list[str], samples: list[list[str]]) -> list[str]:
    roles = [_guess(*column) for column in zip(grid.header, samples, strict=True)]
    _resolve_names(headers, samples, roles)
    _drop_false_play_ids(grid, roles)
    _find_people_named_like_headers(grid, headers, samples, roles)
    _resolve_winners(grid, headers, samples, roles)
    return roles


def _guess(header: str, sample: list[str]) -> str:
    role, words = role_named(header), words_of(header)
    are_numbers = _mostly(
        [
            number(cells.plain_sum(t, "point")) is not None or bool(cells.finishing_place(t))
            for t in sample
        ]
    )
    are_numbers |= _mostly([text.startswith("=") for text in sample])
    if role in ("player", "finisher", "opponent", "team"):  # "P1" is no place.
        are_numbers = _mostly([number(text) is not None for text in sample])
    are_words = _mostly([bool(re.match(r"[^\W\d]{2}", text)) for text in sample])
    are_numbers &= not (are_words and (role or not _mostly([*map(str.isdecimal, sample)])))
    is_numbered = any(map(str.isdigit, header))
    if not words or (are_numbers and "#" in header and role != "game"):
        return "date" if _are_dates(sample) else "ignore"
    match role:
        case "game" if are_numbers and ("#" in header or _count_up(sample)):
            return "play"
        case "player" if are_numbers:
            return "result" if is_numbered else "ignore"
        case "place" | "rank" if is_numbered and not are_numbers and sample:
            return "finisher"
        case "place" if are_numbers and words == "place":
            return "rank"
        case "rank" if sample and not are_numbers and words_of(header) in ("plaats", "miejsce"):
            return "place"  # As in English, one word means both.
        case "finisher" if are_numbers:
            return "ignore"
        case "won" if are_numbers and not is_numbered and _is_a_result(words, sample):
            return "rank" if "1" in sample else "score"
        case "date" if "dat" not in words.replace("data", "") and not _are_dates(sample):
            return "date" if _mostly([*map(_is_a_date_in_digits, sample)]) else "ignore"
        case "" if _are_dates(sample):
            return "date"
        case "":
            return "result" if are_numbers or _are_flags(sample) else "ignore"
    return role


def _count_up(sample: list[str]) -> bool:
    """As the ids of plays do, and the games 1830, 1846 and 1889 do not."""
    values = [value for text in sample if (value := number(text)) is not None]
    return 1 in values or (len(values) > 2 and max(values) - min(values) < 3 * len(values))


def _is_a_result(words: str, sample: list[str]) -> bool:
    """A score or place. Under "Winner", a number is rather that of a seat."""
    return bool(
        re.match("result|outcome|ergebnis|résultat|risultato|uitslag", words)
        and {*sample} - {"0", "1"}
    )


def _is_a_date_in_digits(text: str) -> bool:
    return text.isdecimal() and len(text) > 4


def _find_people_named_like_headers(
    grid: Grid, headers: list[str], samples: list[list[str]], roles: list[str]
) -> None:
    """Day, Dag and Cor are people, if they have numbers and stand beside other people."""
    for at, header in enumerate(headers):
        is_of_text = role_named(header) in ("date", "role", "opponent") and roles[at] != "date"
        is_beside = "result" in roles[max(at - 1, 0) : at + 2]
        has_numbers = _mostly([number(text) is not None for text in samples[at]])
        if is_of_text and is_beside and has_numbers and not counts_days(grid, at):
            roles[at] = "result"


def _resolve_winners(
    grid: Grid, headers: list[str], samples: list[list[str]], roles: list[str]
) -> None:
    """A column of winners shows what some others are not."""
    if "won" not in roles or "player" in roles:
        return
    won = roles.index("won")
    finishers = [at for at, role in enumerate(roles) if role == "finisher"]
    rows = [row for _, row in grid.rows[:200] if row[won]]
    are_flags = _are_flags(samples[won])
    if finishers and (
        are_flags or _mostly([any(r[won] == r[at] for at in finishers) for r in rows])
    ):
        for at in finishers:  # "First" and "Second" are seats.
            roles[at] = "player"
    elif finishers:
        roles[won] = "finisher"
    elif rows and not are_flags:
        winners = " ".join(map(match_key, samples[won]))
        people = [at for at, role in enumerate(roles) if role == "result"]
        if not any(match_key(person_in(headers[at])) in winners for at in people):
            for at in people:
                roles[at] = "ignore" if _are_flags(samples[at]) else "result"


def _are_flags(sample: list[str]) -> bool:
    return _mostly([cells.yes_or_no(text) is not None for text in sample])


def _resolve_names(headers: list[str], samples: list[list[str]], roles: list[str]) -> None:
    """Some headers can only be told by the others."""
    names = [at for at, header in enumerate(headers) if words_of(header) == "name"]
    if names and roles.count("player") > len(names):
        roles[names[0]] = "ignore" if "game" in roles else "game"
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
    return _mostly([*map(is_a_date, sample[:10])])


def _mostly(checks: list[bool]) -> bool:
    return sum(checks) * 2 >= len(checks) > 0
