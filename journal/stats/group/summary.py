"""How much a group plays, and how widely."""

import datetime
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from journal.models import Game
from journal.stats.history.results import PlayResult, by_game
from journal.stats.tallies.h_index import h_index

_MILESTONES = (5, 10, 25)


@dataclass(frozen=True)
class GroupSummary:
    plays: int
    plays_by_night: Counter[datetime.date]
    most_played: list[tuple[Game, int]]
    last_played: dict[Game, datetime.date]
    h_index: int  # This many games were each played at least this many times.
    milestones: dict[int, int]  # For each number of plays, it says how many games have reached it.

    @property
    def nights(self) -> int:
        return len(self.plays_by_night)


class GroupTally:
    def __init__(self) -> None:
        self._nights: Counter[datetime.date] = Counter()
        self._games: Counter[Game] = Counter()
        self._last_played: dict[Game, datetime.date] = {}

    def add(self, results: Sequence[PlayResult]) -> None:
        self._nights.update(result.date for result in results)
        for plays in by_game(results).values():
            self._games[plays[0].game] += len(plays)
            self._last_played[plays[0].game] = plays[-1].date

    def summary(self) -> GroupSummary:
        most_played = self._games.most_common()
        counts = [count for _, count in most_played]
        return GroupSummary(
            plays=sum(counts),
            plays_by_night=self._nights.copy(),
            most_played=most_played,
            last_played=self._last_played.copy(),
            h_index=h_index(counts),
            milestones={times: sum(count >= times for count in counts) for times in _MILESTONES},
        )


class Neglected(NamedTuple):
    game: Game
    last_played: datetime.date


def neglected(
    last_played: Mapping[Game, datetime.date], today: datetime.date, months: int
) -> list[Neglected]:
    """The games that have not been played for so many months, the longest wait first."""
    games = [Neglected(game, date) for game, date in last_played.items()]
    waiting = [each for each in games if _whole_months(each.last_played, today) >= months]
    return sorted(waiting, key=lambda each: each.last_played)


def _whole_months(start: datetime.date, end: datetime.date) -> int:
    return (end.year - start.year) * 12 + end.month - start.month - (end.day < start.day)
