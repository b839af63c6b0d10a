"""Reads the flags, places and scores in a spreadsheet's cells."""

import datetime
import re
from collections.abc import Iterable, Sequence
from decimal import Decimal
from functools import lru_cache

from journal.language.folding import match_key
from journal.language.sentences import Sentence
from scorepad.transfer.formats.reading import CHOICES, Question
from scorepad.transfer.spreadsheets.cells.words import means

_MARKS = dict.fromkeys(("1", "1.0", "1,0", "x", "✓", "✔", "✅", "🏆", "*"), True)
_MARKS |= dict.fromkeys(("0", "0.0", "0,0", "❌"), False)
MEDALS = "🥇🥈🥉"
_AROUND_A_SCORE = re.compile(r"(?i)^~ ?(?=\d)|(?<=\d)(\?| ?(pts?|points|vp)\.?)$")
_BLANKS = {"", "-", "--", "–", "—", "n/a", "#n/a", "nan", "null", "none", "dnp"}
_ERROR = re.compile(r"#(DIV/0!|N/A|NAME\?|NULL!|NUM!|REF!|VALUE!|ERROR!|SPILL!)")
_CLOCK = re.compile(r"(?i)([01]?\d|2[0-3])[:h]([0-5]\d)(?::[0-5]\d)? ?(?:([ap])\.?m\.?|uhr)?")

_GROUP_OR_FRACTION = re.compile(r"(?<![\d.,])([1-9]\d{0,2})([.,])(\d{3})(?![\d.,])")
_SURELY_A_FRACTION = re.compile(r"\d([.,])(?:\d\d?|\d{4,})(?![\d.,])")
_SPACE_IN_A_NUMBER = re.compile(r"(?<=\d)[ '’](?=\d{3}(?!\d))")
_AS_A_MACHINE_WRITES = re.compile(r"-?\d{1,9}\.\d{5,20}|-?\d([.,]\d{1,20})?[Ee][-+]?0*\d")


def is_blank(text: str) -> bool:
    return text.lower() in _BLANKS


def is_an_error(text: str) -> bool:
    """Says whether a spreadsheet program wrote it for a formula that failed."""
    return bool(_ERROR.fullmatch(text))


def time_of_day(text: str) -> datetime.time | None:
    if not (found := _CLOCK.fullmatch(text)):
        return None
    hour, half = int(found[1]), (found[3] or "").lower()
    return datetime.time(hour % 12 + 12 * (half == "p") if half else hour, int(found[2]))


@lru_cache(maxsize=4096)
def yes_or_no(text: str) -> bool | None:
    """Returns None for a text that is neither. A tie counts as yes, since it is a shared win."""
    if (mark := _MARKS.get(match_key(text).rstrip("\ufe0f!"))) is not None:
        return mark
    if means(text, "yes") or means(text, "tie"):
        return True
    return False if means(text, "no") else None


def are_all_flags(texts: Iterable[str]) -> bool:
    return all(yes_or_no(text) is not None for text in texts)


@lru_cache(maxsize=4096)
def finishing_place(text: str) -> Decimal | None:
    """Reads a place such as "2", "2nd", "=2", "3f" or "1.5"."""
    if len(text) == 1 and text in MEDALS:
        return Decimal(MEDALS.index(text) + 1)
    found = re.fullmatch(r"\D{0,3}?([1-9][0-9]{0,2}(?:[.,][0-9]{1,4})?)\D{0,8}", match_key(text))
    return Decimal(found[1].replace(",", ".")) if found else None


def ranks_from(places: Sequence[Decimal | None]) -> list[int | None]:
    """Returns the places as given, unless ties share theirs out, as in 1.5, 1.5, 3."""
    given = [place for place in places if place]
    is_shared_out = sum(given) * 2 == len(given) * (len(given) + 1) or any(p % 1 for p in given)
    if is_shared_out:
        return [1 + sum(other < place for other in given) if place else None for place in places]
    return [int(place) if place else None for place in places]


def detect_decimal_mark(texts: Iterable[str]) -> str | Question:
    """Returns "point" or "comma" if the scores prove it, or else the question to ask."""
    scores = [text for text in texts if not _AS_A_MACHINE_WRITES.fullmatch(text)]
    marks = {match[1] for text in scores for match in _SURELY_A_FRACTION.finditer(text)}
    unclear = next((match for text in scores if (match := _GROUP_OR_FRACTION.search(text))), None)
    if unclear and len(marks) != 1:
        words = Sentence(
            "Is %(number)s a thousand or more, or a number with three decimals?", number=unclear[0]
        )
        return Question("decimal_mark", words, CHOICES["decimal_mark"])
    return "comma" if marks == {","} else "point"


@lru_cache(maxsize=4096)
def plain_sum(text: str, decimal_mark: str) -> str:
    """Takes units and thousands marks out of a score, so that it reads in one way only."""
    if _AS_A_MACHINE_WRITES.fullmatch(text):
        return f"{round(Decimal(text.replace(',', '.')), 4).normalize():f}"
    mark = "," if decimal_mark == "comma" else "."
    bare = _SPACE_IN_A_NUMBER.sub("", _AROUND_A_SCORE.sub("", text))

    def without_ambiguity(number: re.Match[str]) -> str:
        before, separator, after = number.groups()
        return f"{before}.{after}" if separator == mark else before + after

    return _GROUP_OR_FRACTION.sub(without_ambiguity, bare)
