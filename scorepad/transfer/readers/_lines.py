"""What the modules of `_shapes` are given, and what they share."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from scorepad.transfer.readers import cells
from scorepad.transfer.readers._words import MEANING
from scorepad.transfer.readers.layouts import Layout
from scorepad.transfer.readers.logbook import number, tidy

Line = dict[str, str]  # One person's cells, by role.

AND = f"[&+](?![0-9])| (?:{'|'.join(sorted(MEANING['and']))}) "
AGAINST = r" (?i:vs?\.?|versus) "
BETWEEN_NAMES = re.compile(rf"[,;|/\n、](?![0-9])|{AND}|{AGAINST}")


class Habits(NamedTuple):
    """What holds for the whole spreadsheet."""

    layout: Layout
    cells_are: str
    is_packed: bool
    result_of: str


def names_in(text: str) -> list[str]:
    parts = map(tidy, BETWEEN_NAMES.split(text))
    return [name for name in parts if not cells.is_blank(name)]


def one_each(text: str, count: int) -> list[str]:
    """For example ["23", "17"], from "23-17" or "23; 17". Nothing unless there are `count`."""
    if count == 1:
        return [text] if number(text) is not None else []
    for between in (r"\s*[;|/:]\s*|,?\s+", ",", r"(?<=\d)\s*[-–]\s*"):
        if len(parts := re.split(between, text)) == count:
            return parts
    return []


def each(layout: Layout, row: Sequence[str], role: str, count: int) -> list[str]:
    """A text for each of `count` seats, from a column each or from one that holds them all."""
    texts = [row[at] for at in layout.positions.get(role, ())]
    if len(texts) == 1 < count and role in ("score", "rank"):
        texts = one_each(texts[0], count) or texts
    return texts + [""] * (count - len(texts)) if len(texts) <= count else texts[:count]
