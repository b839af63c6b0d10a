"""JSON in which any value may be missing, blank, or of an unexpected kind."""

from contextlib import suppress
from typing import Any

from pydantic_core import from_json

from scorepad.transfer.reading import TransferError

Fields = dict[str, Any]


def parse(text: str) -> Any:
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
