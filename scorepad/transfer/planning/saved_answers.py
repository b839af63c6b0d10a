"""Answers about a spreadsheet, kept for the next one with the same headers.

An encoding is kept for any later file that is not Unicode, whatever its headers.
"""

from collections.abc import Sequence
from typing import Any

from journal.language.folding import match_key
from journal.models import Group
from scorepad.transfer.formats.decoding import as_offered, encoding_questions
from scorepad.transfer.formats.reading import Options, Reading

# The other options are about one file, not about how its author writes.
_REMEMBERED = (
    "game",
    "cells",
    "date_order",
    "decimal_mark",
    "encoding",
    "rows",
    "result_of",
    "first_place",
)


def to_remember(readings: Sequence[Reading], options: Options) -> dict[str, Any]:
    fields = {name: getattr(options, name) for name in _REMEMBERED if getattr(options, name)}
    fields |= {f"column:{header}": role for header, role in options.columns.items()}
    return {"headers": _headers(readings), "fields": fields} if fields else {}


def remembered(group: Group, readings: Sequence[Reading]) -> dict[str, str]:
    """Returns earlier answers as the preview's fields, except any that this file makes plain."""
    asked = {question.option for reading in readings for question in reading.questions}
    headers = _headers(readings)
    for answers in group.imports.filter(undone_at=None).values_list("answers", flat=True):
        if headers and answers.get("headers") == headers:
            fields = answers["fields"].items()
            return {k: v for k, v in fields if k in asked or k.startswith("column:")}
    return {}


def remembered_encoding(group: Group, readings: Sequence[Reading]) -> str:
    """Returns the journal's last answer, if these files ask for one and it can read them all."""
    asked = encoding_questions(readings)
    if not asked:
        return ""
    for answers in group.imports.filter(undone_at=None).values_list("answers", flat=True):
        if encoding := as_offered(answers.get("fields", {}).get("encoding", "")):
            return encoding if all(encoding in question.choices for question in asked) else ""
    return ""


def _headers(readings: Sequence[Reading]) -> list[str]:
    return sorted({match_key(column.header) for reading in readings for column in reading.columns})
