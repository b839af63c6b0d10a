"""Reads dates as people write them. Only a whole column can show the order of their parts."""

import datetime
import re
import unicodedata
from collections.abc import Iterable, Sequence
from contextlib import suppress
from functools import cache, lru_cache
from typing import TYPE_CHECKING

from journal.language.sentences import Sentence
from scorepad.transfer.builders.values import tidy
from scorepad.transfer.formats.reading import CHOICES, Question, UnusablePlayError

if TYPE_CHECKING:
    from dateparser.date import DateDataParser

_LANGUAGES = ["en", "de", "fr", "es", "pt", "it", "nl", "pl", "ja"]
_IN_ANY_ORDER = re.compile(
    r"(?<![\d:./-])(\d\d?)[./ -] ?(\d\d?)[./ -] ?(\d{4}|\d\d)(?![\d:])"
    r"|^(\d\d)(\d\d)(\d\d)$|^(?!(?:19|20)\d\d[01])(\d\d)(\d\d)(\d{4})$"
)
_AROUND_A_MONTH = re.compile(r"(?<![\d:])(\d\d)[./ -]?[^\W\d]{3,}[./ -]*(\d\d)(?![\d:])")
_EXCEL_DAYS = re.compile(r"[1-7]\d{4}([.,]\d+)?")
_A_NUMBER = re.compile(r"-?\d+[.,]?\d*([Ee][-+]?\d+)?")
_EXCEL_EPOCH = datetime.datetime(1899, 12, 30)  # noqa: DTZ001


@lru_cache(maxsize=4096)
def moment(text: str, order: str) -> datetime.datetime:
    """Returns a time that has a zone only if the text names one. Raises UnusablePlayError."""
    with suppress(ValueError, ArithmeticError):
        if found := _parse(unicodedata.normalize("NFKC", text[:60]), order):
            return found
    raise UnusablePlayError(Sentence("“%(text)s” is not a whole date", text=tidy(text[:60])))


def is_a_date(text: str) -> bool:
    """A bare number does not count, since it is far likelier to be a score."""
    if len(text) > 5 and re.search(r"\d\D+\d", text) and not _A_NUMBER.fullmatch(text):
        for order in CHOICES["date_order"] if _IN_ANY_ORDER.search(text) else ("dmy",):
            with suppress(UnusablePlayError):
                return moment(text, order).year > 1900
    return False


def _parse(text: str, order: str) -> datetime.datetime | None:
    if _EXCEL_DAYS.fullmatch(text):
        return _EXCEL_EPOCH + datetime.timedelta(days=float(text.replace(",", ".")))
    if found := _IN_ANY_ORDER.search(text):
        # The order is applied here, since dateparser would swap parts whenever that made a date.
        day, month, year = (_parts(found)[order.index(letter)] for letter in "dmy")
        if year < 100:
            year += 2000 if year <= _this_year() + 1 else 1900
        text = text.replace(found[0], f"{datetime.date(year, month, day)} ").strip()
    with suppress(ValueError):  # This is a thousand times quicker, which a long log needs.
        return datetime.datetime.fromisoformat(" ".join(text.split()))
    year_first = re.search(r"\d{4}([./-])(\d\d?)\1\d", text)
    if year_first and int(year_first[2]) > 12:
        return None
    is_year_first = order == "ymd" or year_first
    return _parser("YMD" if is_year_first else "DMY").get_date_data(text).date_obj


@cache
def _parser(order: str) -> "DateDataParser":
    from dateparser.date import DateDataParser  # It is slow to load.

    return DateDataParser(
        languages=_LANGUAGES,
        try_previous_locales=False,
        settings={"STRICT_PARSING": True, "DATE_ORDER": order, "PARSERS": ["absolute-time"]},
    )


def detect_date_order(texts: Iterable[str]) -> str | Question:
    """Returns "dmy" or "mdy" if the dates prove it, or else the question to ask."""
    texts = [unicodedata.normalize("NFKC", text[:60]) for text in texts]
    dates = {found[0]: _parts(found) for found in map(_IN_ANY_ORDER.search, texts) if found}
    # Where the month is a word, any number will do for it.
    named = {
        found[0]: (int(found[1]), 1, int(found[2]))
        for found in map(_AROUND_A_MONTH.search, texts)
        if found
    }
    if _could_start_with_the_year([*(dates | named).values()]):
        words = Sentence(
            "In %(date)s, does the day, the month or the year come first?",
            date=next(iter(dates | named)),
        )
        return Question("date_order", words, CHOICES["date_order"])
    day_first = next((text for text, (a, b, _) in dates.items() if b <= 12 < a <= 31), None)
    month_first = next((text for text, (a, b, _) in dates.items() if a <= 12 < b <= 31), None)
    if day_first and month_first:
        words = Sentence(
            "%(one)s has the day first, but %(other)s has the month first.",
            one=day_first,
            other=month_first,
        )
    elif day_first or month_first:
        return "dmy" if day_first else "mdy"
    elif either := next((text for text, (a, b, _) in dates.items() if a != b), None):
        words = Sentence("In %(date)s, does the day or the month come first?", date=either)
    else:
        return "dmy"
    return Question("date_order", words, CHOICES["date_order"])


def _could_start_with_the_year(dates: Sequence[tuple[int, ...]]) -> bool:
    """Says whether all are real dates with the year first, and not far older that way."""
    if not dates or any(y > _this_year() or m > 12 or not 0 < d <= 31 for y, m, d in dates):
        return False
    firsts, _, lasts = zip(*dates, strict=True)
    return bool(min(firsts) > min(lasts) or max(lasts) > _this_year())


def _parts(found: re.Match[str]) -> tuple[int, ...]:
    return tuple(map(int, filter(None, found.groups())))


def _this_year() -> int:
    return datetime.datetime.now(datetime.UTC).year % 100
