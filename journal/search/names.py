"""Finding a name as it is typed, whatever its case and accents, and through one slip.

`static/js/away/names/matching.js` is its twin.
"""

import re
from collections.abc import Callable, Iterable
from enum import IntEnum
from functools import lru_cache
from typing import TypeVar

from rapidfuzz.distance import OSA

from journal.language.folding import plain_letters

_Row = TypeVar("_Row")
_LONGEST_QUERY = 200
_MOST_WORDS = 8
_SHORTEST_SLIP = 3


class _Closeness(IntEnum):
    """How well a name fits what was typed, from best to worst."""

    WHOLE = 0
    STARTS = 1
    WITHIN = 2
    UNLIKE = 3


def matching(
    rows: Iterable[_Row],
    query: str,
    name: Callable[[_Row], str] = str,
    other_names: Callable[[_Row], Iterable[str]] = lambda row: (),
) -> list[_Row]:
    """The rows with a name that fits the query: the closest first, and otherwise in their order."""
    if not query.strip():
        return list(rows)
    typed = words_of(query[:_LONGEST_QUERY])[:_MOST_WORDS]
    found: dict[_Closeness, list[_Row]] = {closeness: [] for closeness in _Closeness}
    unlike = []
    for row in rows:
        names = [words_of(each) for each in (name(row), *other_names(row))]
        closeness = min(_closeness(typed, words) for words in names)
        if closeness is _Closeness.UNLIKE:
            unlike.append((row, names))
        else:
            found[closeness].append(row)
    close = found[_Closeness.WHOLE] + found[_Closeness.STARTS]
    if close:
        return close + found[_Closeness.WITHIN]
    # A slip of the finger is allowed for only when no name starts with what was typed.
    slips = [row for row, names in unlike if any(_is_a_slip(typed, words) for words in names)]
    return found[_Closeness.WITHIN] + slips


@lru_cache(50_000)
def words_of(name: str) -> tuple[str, ...]:
    """The name's words, in plain letters."""
    plain = plain_letters(name).replace("'", "")
    return tuple(re.findall("[a-z0-9]+", plain)) or (name.strip(),)


def _closeness(typed: tuple[str, ...], words: tuple[str, ...]) -> _Closeness:
    query = "".join(typed)
    name = "".join(words)
    if query == name:
        return _Closeness.WHOLE
    if name.startswith(query):
        return _Closeness.STARTS
    if all(any(word.startswith(part) for word in words) for part in typed):
        return _Closeness.STARTS
    return _Closeness.WITHIN if query in name else _Closeness.UNLIKE


def _is_a_slip(typed: tuple[str, ...], words: tuple[str, ...]) -> bool:
    return _nearly_starts("".join(words), "".join(typed)) or all(
        any(_nearly_starts(word, part) for word in words) for part in typed
    )


def _nearly_starts(word: str, part: str) -> bool:
    """Whether it starts so, but for one letter wrong, missing, extra or swapped with the next."""
    if len(part) < _SHORTEST_SLIP:
        return word.startswith(part)
    lengths = range(len(part) - 1, len(part) + 2)
    return any(OSA.distance(word[:length], part, score_cutoff=1) <= 1 for length in lengths)
