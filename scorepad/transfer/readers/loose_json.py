"""JSON in which any value may be missing, blank, or of an unexpected kind."""

from contextlib import suppress
from typing import Any

from django.utils.translation import gettext as _
from pydantic_core import from_json

from scorepad.transfer.reading import TransferError

Fields = dict[str, Any]

_MOST_OBJECTS = 6_000_000
_MOST_VALUES = 20_000_000


def _check_size(text: str | bytes) -> None:
    """A few bytes of JSON can take a hundred times as many of memory."""
    marks: Any = "{[," if isinstance(text, str) else b"{[,"
    objects, lists, values = map(text.count, marks)
    if objects + lists > _MOST_OBJECTS or values > _MOST_VALUES:
        words = _("Its JSON has more than %(objects)s objects and lists, or %(values)s values.")
        raise TransferError(
            words % {"objects": f"{_MOST_OBJECTS:,}", "values": f"{_MOST_VALUES:,}"}
        )


def parse(text: str) -> Any:
    _check_size(text)
    try:
        return from_json(text)
    except ValueError as error:
        if "recursion limit" in str(error):
            raise TransferError("its JSON is nested more than 200 deep.") from error
        problem = "cut short" if "EOF" in str(error) else f"damaged ({error})"
        raise TransferError(f"its JSON is {problem}.") from error


def as_fields(value: object) -> Fields:
    """An object, whether or not it is wrapped in a string."""
    if isinstance(value, str):
        with suppress(ValueError):
            value = from_json(value)
    return value if isinstance(value, dict) else {}


def records_in(value: object) -> list[Fields]:
    return [item for item in value if isinstance(item, dict)] if isinstance(value, list) else []


def flag(value: object) -> bool:
    return str(value).lower() in ("true", "1", "1.0")
