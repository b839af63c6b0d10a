"""A spreadsheet as rows of text, with its header found."""

import csv
import io
import re
import warnings
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import islice
from typing import IO
from zipfile import ZipFile

from scorepad.transfer.readers.headers import role_named
from scorepad.transfer.reading import TransferError

MOST_ROWS = 1_000_000
MOST_COLUMNS = 500
_HEADER_WITHIN = 30
_FORMULA_WITHOUT_A_RESULT = re.compile(rb'(?<!t="str")><f>[^<]*</f>(<v ?/>|<v></v>)?</c>')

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
            book = openpyxl.load_workbook(file, read_only=True, data_only=_has_results(file))
            for sheet in book.worksheets:
                sheet.reset_dimensions()  # Other programs write them wrongly.
                rows = ([*map(_cell_text, row)] for row in sheet.iter_rows(values_only=True))
                grids.append(_grid(sheet.title, rows, is_workbook=True))
            return grids
    except TransferError:
        raise
    except Exception as error:  # openpyxl has no error of its own for a damaged part.
        raise TransferError("this workbook is damaged or incomplete.") from error


def _has_results(file: IO[bytes]) -> bool:
    """A workbook written by a script has only its formulas, which would read as blanks."""
    parts = ZipFile(file)
    sheets = (parts.read(name) for name in parts.namelist() if name.startswith("xl/worksheets/"))
    return not any(b"<f>" in xml and _FORMULA_WITHOUT_A_RESULT.search(xml) for xml in sheets)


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
        return Grid(name, [], [], is_workbook)
    return Grid(name, *_under_one_header(rows), is_workbook)


def _under_one_header(rows: list[Row]) -> tuple[list[str], list[Row]]:
    """A log can start again further down, with another order or a new player."""
    _, likeliest = max(rows[:_HEADER_WITHIN], key=lambda row: _likeness_to_a_header(row[1]))
    fixtures = {text.casefold() for text in likeliest if role_named(text) == "date"}
    headings = {text.casefold() for text in likeliest} - {""}

    def is_a_header(cells: list[str]) -> bool:
        shared = headings.intersection(map(str.casefold, cells))
        return cells == likeliest or (len(shared) > 1 and not shared.isdisjoint(fixtures))

    header: list[str] = []
    body: list[Row] = []
    places: list[int] = []
    is_in_order = True
    for number, cells in rows:
        if is_a_header(cells):
            places = _places_in(header, cells)
            is_in_order = places == [*range(len(places))]
        elif places:
            body.append((number, cells if is_in_order else _moved(cells, places, len(header))))
    for _, cells in body:
        cells.extend([""] * (len(header) - len(cells)))
    return header, body


def _places_in(header: list[str], names: list[str]) -> list[int]:
    """Where each of `names` stands in `header`, which gains any that it lacks."""
    free = defaultdict(list)
    for at, name in enumerate(header):
        free[name.casefold()].append(at)
    places = []
    for name in names:
        places.append(free[name.casefold()].pop(0) if free[name.casefold()] else len(header))
        if places[-1] == len(header):
            header.append(name)
    if len(header) > MOST_COLUMNS:
        raise TransferError(f"its headers name more than {MOST_COLUMNS} columns.")
    return places


def _moved(cells: list[str], places: list[int], width: int) -> list[str]:
    by_place = dict(zip(places, cells, strict=False))
    return [by_place.get(at, "") for at in range(width)] + cells[len(places) :]


def _likeness_to_a_header(cells: Sequence[str]) -> tuple[int, int]:
    """How many roles it names, and how many words it has. A title has only a few."""
    cells = [cell for cell in cells[:MOST_COLUMNS] if cell.strip()]
    words = sum(any(map(str.isalpha, cell[:50])) for cell in cells)
    roles = {role_named(cell) for cell in cells} - {""}
    return (words + len(roles) if len(cells) > 1 else 0) + 100 * (
        "date" in roles and words > 1
    ), words
