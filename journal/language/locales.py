"""Lists, numbers, dates and order, as the reader's language has them."""

import datetime
import re
from collections.abc import Iterable
from functools import cache, lru_cache
from typing import Literal, NamedTuple

from babel import Locale
from babel.lists import format_list
from babel.numbers import get_decimal_symbol, get_group_symbol
from django.utils.dateformat import format as format_date
from django.utils.translation import get_language, pgettext_lazy

from journal.language.folding import plain_letters

# Each is in the notation of Django's `date` filter.
_DATE_FORMATS = {
    "full": pgettext_lazy("date format", "l j F Y"),
    "full, no year": pgettext_lazy("date format", "l j F"),
    "long": pgettext_lazy("date format", "j F Y"),
    "long, no year": pgettext_lazy("date format", "j F"),
    "short": pgettext_lazy("date format", "j M Y"),
    "short, no year": pgettext_lazy("date format", "j M"),
    "month": pgettext_lazy("date format", "F Y"),
    "short month": pgettext_lazy("date format", "M Y"),
    "short month, no year": pgettext_lazy("date format", "M"),
}
_SWAPPED_MARKS = str.maketrans(".,", ",.")
# These are not accents, but letters with their own place in the alphabet.
_OWN_LETTERS = {"es": str.maketrans({"ñ": "n~"})}
# Spanish changes its conjunctions before a word that starts with their sound.
_SPANISH_Y = re.compile(r" y (?=h?[ií](?![aeou]))", re.IGNORECASE)


class _Marks(NamedTuple):
    decimal: str
    thousands: str


def language() -> str:
    return get_language() or "en"


def locale() -> Locale:
    return _locale_of(language())


def listed(items: Iterable[object], style: Literal["standard", "or"] = "standard") -> str:
    """The items as a list in words, such as "Ann, Bo and Cy"."""
    *others, last = [str(item) for item in items] or [""]
    if not others:
        return last
    # The last name is left out here, so that only the conjunction can be changed below.
    start = format_list([*others, ""], style, locale())
    if language() == "es" and _SPANISH_Y.match(start[-3:] + last):
        start = start[:-3] + " e "
    return start + last


def decimal_mark() -> str:
    return _marks_of(language()).decimal


def whole_number(number: int) -> str:
    """The number with the reader's mark between its thousands."""
    return f"{number:,}".replace(",", _marks_of(language()).thousands)


def swap_marks(sum_text: str) -> str:
    """Converts between a sum as it is stored and as the reader writes it, in either direction.

    So 1,5 is one and a half to all, and 1.500 is as doubtful in German as 1,500 is in English.
    """
    return sum_text.translate(_SWAPPED_MARKS) if decimal_mark() == "," else sum_text


def written(date: datetime.date | None, style: str = "short") -> str:
    """The date in the reader's language, in one of the styles of `_DATE_FORMATS`."""
    return _written(date.toordinal(), style, language()) if date else ""


def plural_samples() -> dict[str, int]:
    """A count for each plural form that the reader's language has, by the form's name."""
    # Between them, these counts take every form. The first that takes a form stands for it.
    counts = (1, 2, 0, 3, 5, 11, 100)
    return {locale().plural_form(count): count for count in reversed(counts)}


def sort_key(text: object) -> tuple[str, str]:
    """Sorts from A to Z in the reader's language. Ä goes with A, and only then after it."""
    folded = str(text).casefold()
    return plain_letters(folded.translate(_OWN_LETTERS.get(language(), {}))), folded


@lru_cache(maxsize=2000)  # A calendar has hundreds of dates.
def _written(ordinal: int, style: str, code: str) -> str:
    date = datetime.date.fromordinal(ordinal)
    # French writes "le 1er mai", but "le 2 mai".
    day = r"j\e\r" if (date.day, code) == (1, "fr") else "j"
    return format_date(date, str(_DATE_FORMATS[style]).replace("j", day))


@cache
def _locale_of(code: str) -> Locale:
    return Locale.parse("en_GB" if code == "en" else code.replace("-", "_"))


@cache
def _marks_of(code: str) -> _Marks:
    return _Marks(get_decimal_symbol(_locale_of(code)), get_group_symbol(_locale_of(code)))
