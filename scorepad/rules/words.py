"""Translation for the rules, which are in English until the app gives them its functions."""

import gettext as _english
from collections.abc import Callable, Iterable
from typing import NamedTuple


def _listed_in_english(items: Iterable[object]) -> str:
    *earlier, last = [str(item) for item in items] or [""]
    return f"{', '.join(earlier)} and {last}" if earlier else last


def _unchanged(text: str) -> str:
    return text


class Language(NamedTuple):
    gettext: Callable[[str], str] = _unchanged
    ngettext: Callable[[str, str, int], str] = _english.NullTranslations().ngettext
    listed: Callable[[Iterable[object]], str] = _listed_in_english
    swap_marks: Callable[[str], str] = _unchanged


_language = Language()


def use_language(language: Language) -> None:
    """The app calls this once as it starts, since the rules may not import Django themselves."""
    global _language
    _language = language


def gettext(message: str) -> str:
    return _language.gettext(message)


def gettext_noop(message: str) -> str:
    """Marks a message for the catalogues, as Django's does, which the rules may not import."""
    return message


def ngettext(singular: str, plural: str, count: int) -> str:
    return _language.ngettext(singular, plural, count)


def listed(items: Iterable[object]) -> str:
    """Returns a list such as "a, b and c", in the reader's language."""
    return _language.listed(items)


def number(value: object) -> str:
    """Returns a number, or a sum, with the reader's decimal mark."""
    return _language.swap_marks(str(value))
