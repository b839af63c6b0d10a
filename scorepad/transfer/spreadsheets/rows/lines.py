"""What the modules in `shapes` are given, and the helpers that they share."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from scorepad.transfer.builders.values import read_number
from scorepad.transfer.spreadsheets.columns.layouts import Layout

Line = dict[str, str]  # One person's cells, by role. "odd" has one that could not be read.


class SheetFormat(NamedTuple):
    """What holds for the whole spreadsheet."""

    layout: Layout
    cells_are: str  # What the cells under each person's name hold.
    is_packed: bool  # Whether one cell names everyone in a play.
    result_of: str  # Whose win or loss a row gives.
    first_place: int = 1  # Programs may count places from 0.


def split_per_seat(text: str, count: int) -> list[str]:
    """Splits "23-17" or "23; 17" into its parts, or returns [] unless there are `count`."""
    if count == 1:
        return [text] if read_number(text) is not None else []
    for between in (r"\s*[;|/:]\s*|,?\s+", ",", r"(?<=\d)\s*[-–]\s*"):
        if len(parts := re.split(between, text)) == count:
            return parts
    return []


def texts_per_seat(layout: Layout, row: Sequence[str], role: str, count: int) -> list[str]:
    """Returns a text for each of `count` seats, from a column each or from one for them all."""
    texts = [row[column] for column in layout.positions.get(role, ())]
    if len(texts) == 1 and count > 1 and role in ("score", "rank"):
        texts = split_per_seat(texts[0], count) or texts
    return texts[:count] + [""] * (count - len(texts))
