"""How much a group plays, and how widely."""

import datetime
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from journal.models import Game
from journal.stats.results import PlayResult

_MILESTONES = (5, 10, 25)
_NEGLECTED_AFTER = datetime.timedelta(days=180)


@dataclass(frozen=True)
class GroupSummary:
    plays: int
    nights: int
    most_played: list[tuple[Game, int]]
    h_index: int
    milestones: dict[int, int]  # How many games were played at least that often.
    ten_by_ten: int  # Out of 100.


def summarise_group(results: Sequence[PlayResult]) -> GroupSummary:
    most_played = Counter(result.game for result in results).most_common()
    counts = [count for _, count in most_played]
    return GroupSummary(
        plays=len(results),
        nights=len({result.date for result in results}),
        most_played=most_played,
        h_index=sum(count >= place for place, count in enumerate(counts, 1)),
        milestones={times: sum(count >= times for count in counts) for times in _MILESTONES},
        ten_by_ten=sum(min(count, 10) for count in counts[:10]),
    )


def neglected(
    last_played: Mapping[Game, datetime.date], today: datetime.date
) -> list[tuple[Game, datetime.date]]:
    """Longest unplayed first."""
    waiting = [pair for pair in last_played.items() if today - pair[1] >= _NEGLECTED_AFTER]
    return sorted(waiting, key=lambda pair: pair[1])
