"""Guesses the role of each column, from its header and its cells."""

import re

from scorepad.transfer.builders.dates import is_a_date
from scorepad.transfer.builders.values import read_number
from scorepad.transfer.spreadsheets.cells import cell_values
from scorepad.transfer.spreadsheets.cells.headers import role_named, words_of
from scorepad.transfer.spreadsheets.cells.words import means
from scorepad.transfer.spreadsheets.columns.neighbours import (
    are_flags,
    correct_by_neighbours,
    mostly,
)
from scorepad.transfer.spreadsheets.grids.loading import Grid

_NAMED_FREELY = ("scenario", "expansions", "campaign", "tags")


def guess_roles(grid: Grid, headers: list[str], samples: list[list[str]]) -> list[str]:
    """Guesses at each column alone, and then corrects the guesses by their neighbours."""
    roles = [_guess(header, sample) for header, sample in zip(grid.header, samples, strict=True)]
    named = [role_named(header) for header in grid.header]
    if {"score_text", "decided_by"} <= set(named):  # Our own CSV's headers mean what they say.
        for column, role in enumerate(named):
            if role in _NAMED_FREELY:
                roles[column] = role
            elif grid.header[column] == "rounds":
                roles[column] = "rounds"
    correct_by_neighbours(grid, headers, samples, roles)
    return roles


def _holds_numbers(role: str, sample: list[str]) -> bool:
    """Says whether a column holds scores or places. `role` is what its header names."""
    are_words = mostly(re.match(r"[^\W\d]{2}", text) for text in sample)
    if are_words and (role or not mostly(map(str.isdecimal, sample))):
        return False
    if role in ("player", "finisher", "opponent", "team"):  # "P1" is no place.
        return mostly(read_number(text) is not None for text in sample)
    return mostly(map(_is_a_score_or_place, sample)) or mostly(
        text.startswith("=") for text in sample
    )


def _is_a_score_or_place(text: str) -> bool:
    score = read_number(cell_values.plain_sum(text, "point"))
    return score is not None or bool(cell_values.finishing_place(text))


def _guess(header: str, sample: list[str]) -> str:
    role = role_named(header)
    words = words_of(header)
    are_numbers = _holds_numbers(role, sample)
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
        case "won" | "rank" | "ranking" if _are_lists(words, sample):
            return "player" if any(map(str.isdecimal, "".join(sample))) else "ranking"
        case "finisher" if words == "first" and {*sample} <= {"yes", "no"}:
            return "first"
        case "scenario" | "expansions" | "campaign" | "tags" if sample and are_flags(sample):
            return "ignore"  # It says that there was one, but not which.
        case "turn_order" if not are_numbers:
            return "ignore"
        case "first" if are_flags(sample):
            return role
        case "finisher" | "lost" | "first" | "expansions" if are_numbers:
            return "ignore"
        case "won" if are_numbers and not is_numbered and _is_a_result(words, sample):
            return "rank" if "1" in sample else "score"
        case "date" if "dat" not in words.replace("data", "") and not _are_dates(sample):
            return "date" if mostly(map(_is_a_date_in_digits, sample)) else "ignore"
        case "" if sample and all(re.fullmatch(r"[xX×] ?\d+|\d+ ?[xX×]", text) for text in sample):
            return "quantity"
        case "" | "ignore" if means(words, "clock") and _are_times_of_day(sample):
            return "time_of_day"
        case "" if _are_dates(sample):
            return "date"
        case "":
            return "result" if are_numbers or are_flags(sample) else "ignore"
    return role


def _are_lists(words: str, sample: list[str]) -> bool:
    """Says whether the cells list names, under a header that does not say that they all won."""
    lists = [bool(re.search(r"[^\W\d]{2}.*[,;>] ?[^\W\d]{2}", text[:200])) for text in sample]
    return bool(re.match("res|erg|rés|rank|stand|class", words)) and all(lists) and bool(lists)


def _count_up(sample: list[str]) -> bool:
    """The ids of plays count up, and the games 1830, 1846 and 1889 do not."""
    values = [value for text in sample if (value := read_number(text)) is not None]
    return 1 in values or (len(values) > 2 and max(values) - min(values) < 3 * len(values))


def _is_a_result(words: str, sample: list[str]) -> bool:
    """Says whether numbers are scores or places. Under "Winner", they are rather seats."""
    return bool(
        re.match("result|outcome|ergebnis|résultat|risultato|uitslag", words)
        and not cell_values.are_all_flags(text for text in sample if text[0].isdecimal())
    )


def _is_a_date_in_digits(text: str) -> bool:
    return text.isdecimal() and len(text) > 4


def _are_times_of_day(sample: list[str]) -> bool:
    """Under "Time", 1:30 is rather a length, and 45:10 shows that 20:15 is one too."""
    times = [cell_values.time_of_day(text) for text in sample if ":" in text or "h" in text]
    return all(times) and mostly(time and time.hour >= 9 for time in times)


def _are_dates(sample: list[str]) -> bool:
    return mostly(map(is_a_date, sample[:10]))
