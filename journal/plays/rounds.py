"""How many rounds a play had, going by its scores."""

from collections.abc import Iterable

from journal.models import Side
from journal.plays.empty_rounds import round_of


def rounds_scored(sides: Iterable[Side]) -> int | None:
    """The last round in which anything was written, or None if it was not scored in rounds."""
    keys = (row["row"] for side in sides for row in side.breakdown if row["text"])
    return max(filter(None, map(round_of, keys)), default=None)
