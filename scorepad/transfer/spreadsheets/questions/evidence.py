"""The sample of a spreadsheet's plays from which doubts about its columns arise."""

from collections.abc import Sequence
from typing import NamedTuple

from scorepad.transfer.builders.plays import Entry
from scorepad.transfer.builders.values import read_number
from scorepad.transfer.spreadsheets.cells import cell_values
from scorepad.transfer.spreadsheets.columns.layouts import Layout
from scorepad.transfer.spreadsheets.grids.loading import Grid

UNKNOWN_AUTHOR = "?"  # The name in a draft, until someone says whose log it is.


class SampledPlay(NamedTuple):
    """One play, as read."""

    game: str
    rows: list[list[str]]
    names: list[str]  # There is one match key for each entry.
    entries: list[Entry]


class Evidence(NamedTuple):
    grid: Grid
    layout: Layout
    plays: list[SampledPlay]
    unknown_winners: int  # How many of them name a winner who is not in them.

    def guessed(self, *roles: str) -> list[int]:
        """Returns the columns that were guessed to have one of these roles, and not chosen."""
        columns = (column for role in roles for column in self.layout.positions.get(role, ()))
        return [column for column in columns if column not in self.layout.chosen_columns]

    def texts(self, column: int) -> list[str]:
        found = dict.fromkeys(row[column] for _number, row in self.grid.rows[:2000])
        return [text for text in found if not cell_values.is_blank(text)]


class Doubt(NamedTuple):
    column: int
    message: str  # The question, with a place for the column's header.
    roles: Sequence[str]  # The answers to offer, besides leaving the column out.


def are_numbers(texts: list[str]) -> bool:
    """Says whether most of the texts are scores or places."""
    numbers = [
        text
        for text in texts
        if read_number(cell_values.plain_sum(text, "point")) is not None
        or cell_values.finishing_place(text)
    ]
    return len(numbers) * 2 > len(texts)
