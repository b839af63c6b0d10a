"""What the cells of a spreadsheet mean, and what only a whole column can settle."""

import datetime
import re
import unicodedata
from collections.abc import Iterable, Sequence
from decimal import Decimal

from dateutil import parser

from scorepad.transfer.reading import CHOICES, Question, UnusablePlayError

_YES = {"yes", "y", "true", "1", "1.0", "x", "w", "win", "won", "winner", "victory", "tie", "draw"}
_YES |= {"t", "✓", "✔", "🏆", "*", "ja", "oui", "si", "sí", "wahr", "vrai", "verdadero"}
_NO = {"no", "n", "false", "0", "0.0", "l", "loss", "lose", "lost", "loser", "defeat", "f"}
_NO |= {"nein", "non", "nee", "falsch", "faux", "falso"}
_BLANKS = {"", "-", "--", "–", "—", "n/a", "#n/a", "nan", "null", "none", "dnp"}

_DAY_AND_MONTH = re.compile(r"(?<![\d:./-])(\d\d?)[./ -] ?(\d\d?)[./ -] ?(\d{4}|\d\d)(?![\d:])")
_EXCEL_DAYS = re.compile(r"[1-7]\d{4}([.,]\d+)?")
_EXCEL_EPOCH = datetime.datetime(1899, 12, 30)  # noqa: DTZ001
_GROUP_OR_FRACTION = re.compile(r"(?<![\d.,])([1-9]\d{0,2})([.,])(\d{3})(?![\d.,])")
_SURELY_A_FRACTION = re.compile(r"\d([.,])(?:\d\d?|\d{4,})(?![\d.,])")
_SPACE_IN_A_NUMBER = re.compile(r"(?<=\d)[ '’](?=\d{3}(?!\d))")
_LONG_FRACTION = re.compile(r"-?\d{1,9}\.\d{5,20}")


def is_blank(text: str) -> bool:
    return text.lower() in _BLANKS


def yes_or_no(text: str) -> bool | None:
    word = text.lower().rstrip("\ufe0f!")
    return True if word in _YES else False if word in _NO else None


def finishing_place(text: str) -> Decimal | None:
    """From "2", "2nd", "=2", "3f" or "1.5"."""
    found = re.fullmatch(r"\D{0,3}?([1-9][0-9]{0,2}(?:[.,][0-9]{1,4})?)\D{0,8}", text)
    return Decimal(found[1].replace(",", ".")) if found else None


def ranks_from(places: Sequence[Decimal | None]) -> list[int | None]:
    """As given, unless ties share out their places: 1.5, 1.5, 3 and 2, 2, 2, 4."""
    given = [place for place in places if place]
    is_shared_out = sum(given) * 2 == len(given) * (len(given) + 1) or any(p % 1 for p in given)
    if is_shared_out:
        return [1 + sum(other < place for other in given) if place else None for place in places]
    return [int(place) if place else None for place in places]


def settle_date_order(texts: Iterable[str]) -> str | Question:
    found = [match for text in texts if (match := _DAY_AND_MONTH.search(text))]
    if _could_start_with_the_year(found):
        words = f"In {found[0][0]}, does the day, the month or the year come first?"
        return Question("date_order", words, CHOICES["date_order"])
    day_first = next((m[0] for m in found if int(m[2]) <= 12 < int(m[1]) <= 31), None)
    month_first = next((m[0] for m in found if int(m[1]) <= 12 < int(m[2]) <= 31), None)
    if day_first and month_first:
        words = f"{day_first} has the day first, but {month_first} has the month first."
    elif day_first or month_first:
        return "dmy" if day_first else "mdy"
    elif either := next((m[0] for m in found if int(m[1]) != int(m[2])), None):
        words = f"In {either}, does the day or the month come first?"
    else:
        return "dmy"
    return Question("date_order", words, CHOICES["date_order"])


def _could_start_with_the_year(dates: Sequence[re.Match[str]]) -> bool:
    """Whether, as with 25/01/03, they would all be real dates that way, and more recent ones."""
    this_year = datetime.datetime.now(datetime.UTC).year % 100
    parts = [tuple(map(int, date.groups())) for date in dates]
    if not parts or any(y > this_year or m > 12 or not 0 < d <= 31 for y, m, d in parts):
        return False
    return min(first for first, _, _ in parts) > min(last for _, _, last in parts)


def read_date(text: str, order: str) -> datetime.datetime:
    if is_blank(text):
        raise UnusablePlayError("it has no date")
    try:
        return _date(unicodedata.normalize("NFKC", text[:60]), order).replace(tzinfo=None)
    except (ValueError, ArithmeticError):
        raise UnusablePlayError(f"“{text[:60]}” is not a whole date") from None


def _date(text: str, order: str) -> datetime.datetime:
    if _EXCEL_DAYS.fullmatch(text):
        return _EXCEL_EPOCH + datetime.timedelta(days=float(text.replace(",", ".")))
    if parts := _DAY_AND_MONTH.search(text):
        # Year first, or dateutil would swap the others whenever that made a date.
        day, month, year = (int(parts[order.index(letter) + 1]) for letter in "dmy")
        date = datetime.date(parser.parserinfo().convertyear(year), month, day)
        text = text.replace(parts[0], f"{date} ")
    # Whatever the text lacks comes from the default, so a whole date gives the same from both.
    one, other = (
        parser.parse(text, default=_EXCEL_EPOCH.replace(n + 2000, n, n), ignoretz=True)
        for n in (1, 3)
    )
    if one != other:
        raise ValueError(text)
    return one


def settle_decimal_mark(texts: Iterable[str]) -> str | Question:
    scores = list(texts)
    marks = {match[1] for text in scores for match in _SURELY_A_FRACTION.finditer(text)}
    unclear = next((match for text in scores if (match := _GROUP_OR_FRACTION.search(text))), None)
    if unclear and len(marks) != 1:
        words = f"Is {unclear[0]} a thousand or more, or a number with three decimals?"
        return Question("decimal_mark", words, CHOICES["decimal_mark"])
    return "comma" if marks == {","} else "point"


def plain_sum(text: str, decimal_mark: str) -> str:
    """A score with whatever its spreadsheet added taken out, so that it reads in one way only."""
    if _LONG_FRACTION.fullmatch(text):
        return str(round(Decimal(text), 4))
    mark = "," if decimal_mark == "comma" else "."
    return _GROUP_OR_FRACTION.sub(
        lambda number: number[1] + "." * (number[2] == mark) + number[3],
        _SPACE_IN_A_NUMBER.sub("", text),
    )
