"""The columns that add up to a score, as the rows of a score sheet."""

from collections.abc import Sequence

from django.utils.text import slugify

from scorepad.transfer.builders.values import read_number
from scorepad.transfer.formats.records import BreakdownRow
from scorepad.transfer.spreadsheets.cells.cell_values import plain_sum
from scorepad.transfer.spreadsheets.columns.layouts import Layout


def breakdown(layout: Layout, row: Sequence[str], decimal_mark: str) -> list[BreakdownRow]:
    parts: dict[str, BreakdownRow] = {}
    for column in layout.positions["part"]:
        text = plain_sum(row[column], decimal_mark)[:1000]
        if (value := read_number(text)) is not None:
            label = layout.header(column)[:150]
            key = f"row.{slugify(label)[:24] or column}"
            key = f"{key}--{column}" if key in parts else key
            parts[key] = {"row": key, "label": label, "text": text, "value": f"{value:zf}"}
    return list(parts.values())
