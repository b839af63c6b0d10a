"""Loads a CSV file or a workbook as rows of text, and finds the header."""

import csv
import pickle
import re
import subprocess
import tempfile
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import chain
from typing import IO

from journal.language.sentences import Sentence
from journal.processes import run_module
from scorepad.transfer.builders.dates import is_a_date
from scorepad.transfer.formats.reading import CHOICES, Question, TransferError
from scorepad.transfer.spreadsheets.grids.header_rows import (
    Row,
    check_size,
    under_one_header,
)

_MOST_TEXTS = 3_000_000
_MOST_MEMORY = 700_000_000
_MOST_SECONDS = 120
_SEPARATORS = ",;\t|"
_QUOTED = re.compile(r'"[^"]*"')
_LINE = re.compile(r"[^\r\n]*(?:\r\n?|\n)|[^\r\n]+")
_QUOTED_PROPERLY = {"decided_by", "game_id", "objectname"}  # Headers that only programs write.
_SPREADSHEET = Sentence("Spreadsheet")
_END = "\x1e"  # A last line, which an open quotation mark would swallow.


@dataclass
class Grid:
    name: str
    header: list[str]
    rows: list[Row]  # Each is at least as wide as the header.
    is_workbook: bool = False
    doubt: Question | None = None
    above: Sequence[Row] = ()  # The rows above the header, such as a title.
    kind: str = _SPREADSHEET


class _SwallowedRowsError(Exception):
    """Holds the number of the row on which the quotation mark opens."""


def from_text(text: str, quotes: str = "") -> Grid:
    separator = _separator(text)
    check_size(cells=text.count(separator))
    try:
        if quotes == "text":
            return _grid("", _line_by_line(text, separator))
        return _grid("", _quoted(text, separator, is_checked=not quotes))
    except _SwallowedRowsError as error:
        grid = from_text(text, "text")
        words = Sentence(
            "A quotation mark in row %(row)s takes the rows below into one cell. Is it meant to?",
            row=str(error),
        )
        grid.doubt = Question("quotes", words, CHOICES["quotes"])
        return grid
    except csv.Error as error:  # On lines that are split already, it has no other cause.
        words = Sentence(
            "a cell has more than %(most)s characters, or a quotation mark is not closed.",
            most=csv.field_size_limit(),
        )
        raise TransferError(words) from error


def _separator(text: str) -> str:
    """Returns the separator that splits the most lines, and the most evenly.

    `csv.Sniffer` gives up on a short file that has a title above its header.
    """
    unquoted = _QUOTED.sub("x", text[:200_000])
    lines = [line for line in _LINE.findall(unquoted) if any(map(str.isalnum, line))][:100]

    def fit(separator: str) -> tuple[int, int]:
        counts = Counter(line.count(separator) for line in lines if separator in line)
        usual_count, even_lines = counts.most_common(1)[0] if counts else (0, 0)
        return counts.total() + even_lines, usual_count

    return max(_SEPARATORS, key=fit)


def _quoted(text: str, separator: str, is_checked: bool) -> Iterator[list[str]]:
    """Yields rows as CSV means them. If `is_checked`, it refuses a cell that swallows rows."""
    lines = chain((line[0] for line in _LINE.finditer(text)), [_END])
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True)
    width = line_number = 0
    for number, cells in enumerate(reader, 1):
        if cells == [_END]:
            return
        if (
            is_checked
            and reader.line_num > line_number + 1
            and _holds_rows(cells, separator, width)
        ):
            raise _SwallowedRowsError(number)
        is_checked = is_checked and _QUOTED_PROPERLY.isdisjoint(cells)
        width, line_number = max(width, len(cells)), reader.line_num
        yield cells
    raise TransferError(
        Sentence(
            "it is cut short, or a quotation mark is not closed (%(problem)s).",
            problem=Sentence("row %(number)s", number=str(number)),
        )
    )


def _holds_rows(cells: list[str], separator: str, width: int) -> bool:
    """Says whether, but for the quotation marks, the row's later lines would look like rows."""
    inner = sum(cell.count(separator) for cell in cells if "\n" in cell or "\r" in cell)
    later = separator.join(cells).splitlines()[1:]
    return inner >= max(width // 2, 2) and any(
        line.count(separator) >= width - 2 or any(map(is_a_date, line.split(separator)[:2]))
        for line in later
    )


def _line_by_line(text: str, separator: str) -> Iterator[list[str]]:
    """A quotation mark that its line leaves open is text. Alone in a cell, it means "ditto"."""
    above: list[str] = []
    for found in _LINE.finditer(text):
        line = found[0].rstrip("\r\n")
        cells = line.split(separator)
        if line.count('"') % 2 == 0 and '"' not in cells:
            cells = next(csv.reader([line], delimiter=separator, skipinitialspace=True), [])
        above = [
            "".join(above[index : index + 1]) if cell == '"' else cell
            for index, cell in enumerate(cells)
        ]
        yield above


def from_rows(rows: Iterable[list[str]], kind: str) -> Grid:
    return replace(_grid("", rows), kind=kind)


def from_workbook(file: IO[bytes]) -> list[Grid]:
    """Returns a grid for each worksheet. A child process reads them, within limits."""
    file.seek(0)
    too_large = Sentence("This workbook takes too much memory or time to read. Save it as CSV.")
    with tempfile.TemporaryFile() as sheets:
        try:
            done = run_module(
                "scorepad.transfer.spreadsheets.grids.workbooks",
                str(_MOST_MEMORY),
                input=file.read(),
                stdout=sheets,
                stderr=subprocess.PIPE,
                timeout=_MOST_SECONDS,
            )
        except subprocess.TimeoutExpired:
            raise TransferError(too_large) from None
        if re.search(rb"(?i)memory|maximum|limit|too (many|large)|overflow", done.stderr):
            raise TransferError(too_large)
        if b"PasswordError" in done.stderr:
            raise TransferError(Sentence("This workbook is locked. Save it without a password."))
        if done.returncode:
            raise TransferError(
                Sentence("This workbook is damaged or incomplete, or has too many cells.")
            )
        grids: list[Grid] = []
        end = sheets.tell()
        sheets.seek(0)
        while sheets.tell() < end:
            grids.append(_grid(*pickle.load(sheets), is_workbook=True))  # noqa: S301
            check_size(cells=sum(len(grid.rows) * len(grid.header) for grid in grids))
        return grids


def _grid(name: str, table: Iterable[list[str]], *, is_workbook: bool = False) -> Grid:
    rows: list[Row] = []
    texts: dict[str, str] = {}  # Most cells repeat another, and can share its memory.
    width = 0
    for number, raw in enumerate(table, 1):
        cells = [*map(str.strip, raw)]
        while cells and not cells[-1]:
            cells.pop()
        if cells:
            cells = [*map(texts.setdefault, cells, cells)]
            rows.append((number, cells[:]))  # A copy takes less memory than a list that grew.
            width = max(width, len(cells))
        check_size(rows=max(len(rows), number // 3), columns=width, cells=len(rows) * width)
        if len(texts) > _MOST_TEXTS:
            words = Sentence(
                "It has more than %(most)s cells that differ from each other.", most=_MOST_TEXTS
            )
            raise TransferError(words)
    above, header, rows = under_one_header(rows) if rows else ([], [], [])
    for _number, cells in rows:
        cells.extend([""] * (len(header) - len(cells)))
    return Grid(name, header, rows, is_workbook, above=above)
