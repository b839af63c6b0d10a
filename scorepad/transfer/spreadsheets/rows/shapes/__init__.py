"""The ways in which a row can list its people. Each module here is one, and is found by itself."""

import pkgutil
from collections.abc import Iterator, Sequence
from importlib import import_module
from typing import Protocol

from scorepad.transfer.spreadsheets.rows.lines import Line, SheetFormat


class Shape(Protocol):
    """What each module in this package has."""

    ROLE: str  # The shape is tried on spreadsheets that have a column of this role, or on all.

    def lines(self, sheet: SheetFormat, row: Sequence[str]) -> Iterator[Line]:
        """Yields a line for each person in the row, or nothing if the shape does not fit."""


SHAPES: list[Shape] = [
    import_module(f"{__name__}.{found.name}") for found in pkgutil.iter_modules(__path__)
]
