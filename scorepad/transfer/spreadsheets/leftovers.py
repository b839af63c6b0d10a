"""Names and counts what a spreadsheet holds and its import does not."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from journal.language.sentences import Sentence
from scorepad.transfer.builders.plays import LogBuilder
from scorepad.transfer.formats.phrases import with_commas
from scorepad.transfer.formats.reading import CHOICES, Question, Reading
from scorepad.transfer.spreadsheets.cells import cell_values
from scorepad.transfer.spreadsheets.columns.layouts import Layout
from scorepad.transfer.spreadsheets.grids.loading import Grid
from scorepad.transfer.spreadsheets.rows.lines import Line

OddCell = tuple[int | str, str]  # Its column, or else its role, and its text.

_A_FEW = 3
_ERRORS = Sentence("Cells with a formula that failed")
_BEYOND = Sentence("Cells beyond the last header were not read")
_OF_A_PLAY = ("time_of_day", "place", "minutes", "scenario", "campaign", "expansions", "tags")
_ABOVE = Sentence("Rows above the header were not read")
# For each role of a column, these are the keys of a line that can take its cells.
_TAKEN_AS = {
    "score": ("score", "winning_score"),
    "rank": ("rank", "odd"),
    "role": ("role",),
    "turn_order": ("turn_order",),
}


def unread_columns(grid: Grid, columns: Iterable[tuple[int, str]]) -> list[str]:
    """Returns a remark if any of these columns, each with its header, holds anything."""
    named = [
        Sentence(
            "“%(header)s” (%(count)s cell)",
            "“%(header)s” (%(count)s cells)",
            header=header,
            count=count,
        )
        for column, header in columns
        if (count := sum(not cell_values.is_blank(row[column]) for _number, row in grid.rows))
    ]
    if not named:
        return []
    return [Sentence("Columns that were not read: %(columns)s.", columns=with_commas(named))]


def without_totals(grid: Grid, numbers: set[int], remarks: list[str]) -> Grid:
    """Drops the rows with these numbers, and adds a remark on them."""
    if numbers:
        rows = ", ".join(map(str, sorted(numbers)[:20]))
        remarks.append(Sentence("These rows are totals, and were not read: %(rows)s.", rows=rows))
    return replace(grid, rows=[row for row in grid.rows if row[0] not in numbers])


def second_opinions(layout: Layout, rows: Sequence[Sequence[str]]) -> Iterator[OddCell]:
    """Yields the cells that differ from the first, where a play has only one such fact."""
    for role in _OF_A_PLAY:
        for column in layout.positions.get(role, ()):
            texts = dict.fromkeys(row[column] for row in rows if row[column])
            yield from ((column, text) for text in [*texts][1:])


def name_cells_outside(grid: Grid, builder: LogBuilder) -> None:
    """Names what is above the header, and to the right of it."""
    for _number, cells in grid.rows:
        for text in filter(None, cells[len(grid.header) :]):
            builder.add_example(_BEYOND, text)
    for _number, cells in grid.above:
        builder.add_example(_ABOVE, ", ".join(filter(None, cells)))


def cells_of_nobody(
    layout: Layout, rows: Sequence[Sequence[str]], lines: Sequence[Line]
) -> Iterator[OddCell]:
    """Yields a play's cells that went to none of its people, such as a third score for two."""
    for role, keys in _TAKEN_AS.items():
        if not (columns := layout.positions.get(role)):
            continue
        taken = Counter(line[key] for line in lines for key in keys if line.get(key))
        # One column can hold everyone's, and rounds are added up, so those texts have changed.
        if taken and (len(columns) == 1 or "round" in layout.positions):
            continue
        for row in rows:
            for column in columns:
                taken[row[column]] -= 1
                if taken[row[column]] < 0:
                    yield column, row[column]


def header_of(layout: Layout, where: int | str) -> str:
    if isinstance(where, int):
        return layout.header(where)
    return layout.headers_of(where) or layout.headers_of("result")


def clear_errors(grid: Grid, layout: Layout, builder: LogBuilder) -> None:
    """Keeps `#REF!` from becoming a name. As a score it stays, since it shows who played."""
    for _number, row in grid.rows:
        if "#" not in "".join(row):  # This spares a long log from trying every cell.
            continue
        for index, (text, column) in enumerate(zip(row, layout.columns, strict=False)):
            if column.role != "ignore" and cell_values.is_an_error(text):
                builder.add_example(_ERRORS, text)
                if column.role not in ("date", "score", "result", "notes"):
                    row[index] = "Guest" if column.role == "player" else ""


def doubt_about_left_out(reading: Reading) -> list[Question]:
    """Many rows that cannot be read suggest that the others were misread."""
    if len(reading.left_out) <= _A_FEW or not reading.log.plays:
        return []
    row, why = reading.left_out[0]
    words = Sentence(
        "%(total)s plays cannot be read. The first is %(row)s: %(why)s. "
        "Correct the file or its columns, or go on without them.",
        total=len(reading.left_out),
        row=row,
        why=why,
    )
    return [Question("bad_rows", words, CHOICES["bad_rows"])]
