"""How many rounds a play had, going by its scores."""

from collections.abc import Iterable
from typing import Any, Protocol

from journal.plays.empty_rounds import round_of


class _Scored(Protocol):
    """A side, or its record in a file."""

    breakdown: Any


def rounds_scored(sides: Iterable[_Scored]) -> int | None:
    """The last round in which anything was written, or None if it was not scored in rounds."""
    keys = (row["row"] for side in sides for row in side.breakdown if row["text"])
    return max(filter(None, map(round_of, keys)), default=None)
