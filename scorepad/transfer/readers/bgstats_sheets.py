"""The score sheet that a BG Stats play may carry."""

from collections import Counter
from collections.abc import Iterator
from decimal import Decimal
from zlib import crc32

from django.utils.text import slugify

from scorepad.rules.sheet_parts import MOST_ROUNDS
from scorepad.transfer.builders.values import read_number, tidy
from scorepad.transfer.formats.records import BreakdownRow
from scorepad.transfer.readers.loose_json import Fields, as_fields, flag, records_in


def breakdowns(scoresheet: object, lines: list[Fields]) -> list[list[BreakdownRow]]:
    """Returns the rows of each player's line, which add up to that line's score."""
    rows = list(_rows(as_fields(scoresheet)))
    return [_column(rows, line) for line in lines]


def _rows(sheet: Fields) -> Iterator[tuple[str, str, Fields]]:
    """Yields each row's key, label and fields."""
    groups = records_in(sheet.get("groups")) or records_in(sheet.get("rounds"))
    rows = [row for group in groups for row in records_in(group.get("rows"))]
    labels = [tidy(row.get("label"))[:150] for row in rows]
    is_rounds = len(set(labels)) == 1 and ("{row}" in labels[0] or not labels[0] or len(rows) > 1)
    seen: Counter[str] = Counter()
    for index, (template, row) in enumerate(zip(labels, rows, strict=True), 1):
        if is_rounds and len(rows) < MOST_ROUNDS:
            yield f"round.{index}", f"Round {index}", row
            continue
        label = template.replace("{row}", str(index)) or f"Row {index}"
        slug = slugify(label)[:24] or f"{crc32(label.encode()):x}"
        seen[slug] += 1
        if seen[slug] == 1:
            yield f"row.{slug}", label, row
        else:
            yield f"row.{slug}--{seen[slug]}", f"{label} {seen[slug]}", row


def _column(rows: list[tuple[str, str, Fields]], line: Fields) -> list[BreakdownRow]:
    column_id = tidy(as_fields(line.get("metaData")).get("scoreUuid")).lower()
    column = []
    for key, label, row in rows:
        cells = {name.lower(): cell for name, cell in as_fields(row.get("scores")).items()}
        text = tidy(cells.get(column_id))
        if row.get("value") and flag(text):  # A ticked box is worth the row's value.
            text = tidy(row["value"])
        value = read_number(text)
        if value is not None and flag(row.get("negative")):
            column.append(_row(key, label, -value))
            column[-1]["is_penalty"] = True
        elif value is not None:
            column.append(_row(key, label, value, text))
    score = read_number(tidy(line.get("score")))
    if column and score is not None and (rest := score - sum(Decimal(r["value"]) for r in column)):
        # Without the rest, a correction on the pad would change the total. Rounds gain one more.
        is_rounds = column[0]["row"].startswith("round.")
        key = f"round.{len(rows) + 1}" if is_rounds else "row.not-on-the-sheet"
        column.append(_row(key, "Not on the sheet", rest))
    return column


def _row(key: str, label: str, value: Decimal, text: str = "") -> BreakdownRow:
    return {"row": key, "label": label, "text": text or f"{value:zf}", "value": f"{value:zf}"}
