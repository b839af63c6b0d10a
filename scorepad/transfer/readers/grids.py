"""A spreadsheet as rows of text, with its header found."""

import csv
import io
import warnings
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import islice
from typing import IO

from scorepad.transfer.readers.headers import role_named
from scorepad.transfer.reading import TransferError

MOST_ROWS = 1_000_000
MOST_COLUMNS = 500
_HEADER_WITHIN = 30

Row = tuple[int, list[str]]  # Its number, as a spreadsheet shows it, and its cells.


@dataclass
class Grid:
    name: str
    header: list[str]
    rows: list[Row]  # As wide as the header, unless they have more in them.
    is_workbook: bool = False


def from_text(text: str) -> Grid:
    def fit(separator: str) -> tuple[int, int]:
        rows: list[list[str]] = []
        with suppress(csv.Error):
            rows.extend(islice(filter(any, _csv(text[:200_000], separator)), _HEADER_WITHIN))
        return max(map(_likeness_to_a_header, rows), default=(0, 0))

    reader = _csv(text, max(",;\t|", key=fit))
    try:
        return _grid("", reader)
    except csv.Error as error:
        raise TransferError(
            f"it is cut short, or a quotation mark is not closed ({error})."
        ) from error


def from_workbook(file: IO[bytes]) -> list[Grid]:
    import openpyxl  # Slow to load, and most servers never need it.

    try:
        with warnings.catch_warnings(action="ignore"):  # About styles and the like.
            grids = []
            for sheet in openpyxl.load_workbook(file, read_only=True, data_only=True).worksheets:
                sheet.reset_dimensions()  # Other programs write them wrongly.
                rows = ([*map(_cell_text, row)] for row in sheet.iter_rows(values_only=True))
                grids.append(_grid(sheet.title, rows, is_workbook=True))
            return grids
    except TransferError:
        raise
    except Exception as error:  # openpyxl has no error of its own for a damaged part.
        raise TransferError("this workbook is damaged or incomplete.") from error


def _csv(text: str, separator: str) -> Iterator[list[str]]:
    lines = io.StringIO(text, newline="")
    # Strictly, only where quotes are needed; an open one would swallow the rest of the file.
    is_strict = text.count('"') % 2 == 1
    return csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=is_strict)


def _cell_text(value: object) -> str:
    if isinstance(value, float):
        return f"{value:.4f}".rstrip("0").removesuffix(".")
    return "" if value is None else str(value)


def _grid(name: str, table: Iterable[list[str]], *, is_workbook: bool = False) -> Grid:
    rows: list[Row] = []
    for number, raw in enumerate(table, 1):
        cells = [cell.strip() for cell in raw]
        while cells and not cells[-1]:
            cells.pop()
        if len(cells) > MOST_COLUMNS:
            raise TransferError(f"row {number} has more than {MOST_COLUMNS} columns.")
        if cells:
            rows.append((number, cells))
        if len(rows) > MOST_ROWS or number > 3 * MOST_ROWS:
            raise TransferError(f"it has more than {MOST_ROWS:,} rows.")
    if not rows:
        return Grid(name, [], [])
    top = max(rows[:_HEADER_WITHIN], key=lambda row: _likeness_to_a_header(row[1]))
    header = top[1]
    body = [row for row in rows[rows.index(top) + 1 :] if row[1] != header]
    for _, cells in body:
        cells.extend([""] * (len(header) - len(cells)))
    return Grid(name, header, body, is_workbook)


def _likeness_to_a_header(cells: Sequence[str]) -> tuple[int, int]:
    """How many roles it names, and how many words it has. A title has only a few."""
    cells = [cell for cell in cells[:MOST_COLUMNS] if cell.strip()]
    words = sum(any(map(str.isalpha, cell[:50])) for cell in cells)
    roles = {role_named(cell) for cell in cells} - {""}
    return (words + len(roles) if len(cells) > 1 else 0) + 100 * (
        "date" in roles and words > 1
    ), words
