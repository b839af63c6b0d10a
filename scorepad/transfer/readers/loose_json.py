"""Reads JSON in which any value may be missing, blank, or of an unexpected kind."""

import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from typing import Any

from pydantic_core import from_json

from journal.language.lists import join_list
from journal.language.sentences import Sentence
from scorepad.transfer.builders.values import tidy
from scorepad.transfer.formats.reading import TransferError

Fields = Mapping[str, Any]
AskedKeys = dict[str, "AskedKeys"]  # Each key has those that were asked for under it.

MORE_FIELDS = "metaData"  # BG Stats wraps a record's newer fields in a string under this key.
_MOST_OBJECTS = 6_000_000
_MOST_VALUES = 20_000_000
_COMMA_IN_A_NAME = re.compile(",(?![0-9])")


class Watched(Mapping[str, Any]):
    """An object that notes which keys are asked for, in it and in every object under it.

    The objects of one list share their notes, so a long log takes no more memory for them.
    """

    __slots__ = ("asked", "raw")

    def __init__(self, raw: dict[str, Any], asked: AskedKeys | None = None) -> None:
        self.raw = raw
        self.asked = {} if asked is None else asked

    def __getitem__(self, key: str) -> Any:
        value = self.raw[key]
        value = unwrapped(value) if key == MORE_FIELDS else value
        return _watched(value, self.asked.setdefault(key, {}))

    def get(self, key: str, default: Any = None) -> Any:
        return self[key] if key in self.raw else default  # This is quicker than a KeyError.

    def __iter__(self) -> Iterator[str]:
        return iter(self.raw)

    def __len__(self) -> int:
        return len(self.raw)

    def __repr__(self) -> str:
        return repr(self.raw)


def _watched(value: object, asked: AskedKeys) -> object:
    if isinstance(value, list):
        return [_watched(item, asked) for item in value]
    return Watched(value, asked) if isinstance(value, dict) else value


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
    texts = ["-" if item is None else str(item) for item in items]
    is_ambiguous = isinstance(value, list) and any(map(_COMMA_IN_A_NAME.search, texts))
    return join_list(texts) if is_ambiguous else ", ".join(texts)


def unwrapped(value: object) -> object:
    """Returns what a string holds if that is JSON. Anything else is returned as it is."""
    if isinstance(value, str):
        with suppress(ValueError):
            return from_json(value)
    return value


def as_fields(value: object) -> Fields:
    """Returns an object, whether or not it is wrapped in a string. Anything else gives {}."""
    value = unwrapped(value)
    return value if isinstance(value, Mapping) else {}


def records_in(value: object) -> list[Fields]:
    return [item for item in value if isinstance(item, Mapping)] if isinstance(value, list) else []


def records_by_id(value: object) -> dict[str, Fields]:
    return {tidy(record.get("id")): record for record in records_in(value)}


def flag(value: object) -> bool:
    return str(value).lower() in ("true", "1", "1.0")
