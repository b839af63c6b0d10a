"""How many plays it takes before one person is compared with others."""

from collections.abc import Iterable
from math import ceil

_SHARE_OF_THE_MOST = 10
_ALWAYS_ENOUGH = 30  # Without a limit, a newcomer could never catch up with a long history.


def plays_needed(counts: Iterable[int], at_least: int = 0) -> int:
    """A tenth of the highest count, so that a visitor's lucky evening does not outrank regulars."""
    share = ceil(max(counts, default=0) / _SHARE_OF_THE_MOST)
    return max(at_least, min(share, _ALWAYS_ENOUGH))
