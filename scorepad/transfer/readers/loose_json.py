"""Reads JSON in which any value may be missing, blank, or of an unexpected kind."""

import re
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from pydantic_core import from_json

from journal.language.sentences import Sentence
from scorepad.transfer.builders.values import tidy
from scorepad.transfer.formats.reading import TransferError

Fields = dict[str, Any]

_MOST_OBJECTS = 6_000_000
_MOST_VALUES = 20_000_000


def check_size(text: str | bytes) -> None:
    """A few bytes of JSON can take a hundred times as many of memory."""
    marks: Any = "{[," if isinstance(text, str) else b"{[,"
    objects, lists, values = map(text.count, marks)
    if objects + lists > _MOST_OBJECTS or values > _MOST_VALUES:
        words = Sentence(
            "Its JSON has more than %(objects)s objects and lists, or %(values)s values.",
            objects=_MOST_OBJECTS,
            values=_MOST_VALUES,
        )
        raise TransferError(words)


def parse(text: str) -> Any:
    check_size(text)
    try:
        return from_json(text)
    except ValueError as error:
        if "recursion limit" in str(error):
            words = Sentence("its JSON is nested more than 200 deep.")
        elif "EOF" in str(error):
            words = Sentence("its JSON is cut short.")
        else:
            line, column = re.findall(r"\d+", str(error))[-2:]
            place = Sentence("line %(line)s, column %(column)s", line=line, column=column)
            words = Sentence("its JSON is damaged (%(problem)s).", problem=place)
        raise TransferError(words) from error


def as_rows(text: str) -> Iterator[list[str]]:
    """Yields a list of flat objects as a table, whose header has every key that they use."""
    records = parse(text)
    if not records or not all(isinstance(record, dict) for record in records):
        raise TransferError(Sentence("this JSON is not a list of plays with named fields."))
    header = [*dict.fromkeys(key for record in records for key in record)]
    yield header
    for record in records:
        yield [_as_cell(key, record.get(key)) for key in header]


def _as_cell(key: str, value: object) -> str:
    """A list, such as a play's people, is written with commas, as in a spreadsheet."""
    items = value if isinstance(value, list) else [value]
    if any(isinstance(item, dict | list) for item in items):
        words = Sentence("“%(field)s” has fields of its own, so this is no table.", field=key[:200])
        raise TransferError(words)
    if isinstance(value, bool):
        return "yes" if value else "no"
    if all(item is None for item in items):
        return ""
    # Without a dash in its place, the items after a null would go to the wrong people.
    return ", ".join("-" if item is None else str(item) for item in items)


def as_fields(value: object) -> Fields:
    """Returns an object, whether or not it is wrapped in a string. Anything else gives {}."""
    if isinstance(value, str):
        with suppress(ValueError):
            value = from_json(value)
    return value if isinstance(value, dict) else {}


def records_in(value: object) -> list[Fields]:
    return [item for item in value if isinstance(item, dict)] if isinstance(value, list) else []


def records_by_id(value: object) -> dict[str, Fields]:
    return {tidy(record.get("id")): record for record in records_in(value)}


def flag(value: object) -> bool:
    return str(value).lower() in ("true", "1", "1.0")
