"""Names and counts what a spreadsheet holds and its import does not."""

from collections.abc import Iterable

from journal.language.sentences import Sentence
from scorepad.transfer.builders.plays import LogBuilder
from scorepad.transfer.formats.phrases import with_commas
from scorepad.transfer.formats.reading import CHOICES, Question, Reading
from scorepad.transfer.spreadsheets.cells import cell_values
from scorepad.transfer.spreadsheets.columns.layouts import Layout
from scorepad.transfer.spreadsheets.grids.loading import Grid

_A_FEW = 3
_ERRORS = Sentence("Cells with a formula that failed")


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
