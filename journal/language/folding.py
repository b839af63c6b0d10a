"""Folds text before it is compared: as the key of a name, or to plain letters.

`static/js/away/names/folding.js` is its twin.
"""

import unicodedata
from collections.abc import Iterable

from anyascii import anyascii

# These are the Latin, Greek and Cyrillic letters, and the dashes and quotes that keyboards put in.
_OFTEN_TYPED = (range(0xA0, 0x250), range(0x370, 0x500), range(0x2010, 0x2028))


def match_key(name: str) -> str:
    """What "Dev", "dev " and "DEV" have in common. Two names with one key are the same name.

    These keys are stored, so this function must never change.
    """
    folded = unicodedata.normalize("NFKC", name).casefold().replace("’", "'")
    return " ".join(folded.split())


def plain_letters(text: str) -> str:
    """The text in lower-case ASCII, for searching and sorting: "Søren" is "soren"."""
    return anyascii(text).lower()


def plain_letter_table(names: Iterable[str]) -> dict[str, str]:
    """Each character's plain letters, for a phone that searches those names by itself."""
    characters = {*"".join(names), *(chr(code) for codes in _OFTEN_TYPED for code in codes)}
    return {each: plain_letters(each) for each in sorted(characters) if not each.isascii()}
