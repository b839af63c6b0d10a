"""What a game's page says about it."""

import datetime
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal
from typing import NamedTuple

from journal.models import WinRule
from journal.stats.history.results import Contest, PlayResult, Way
from journal.stats.tallies.distributions import RowAverage, Spread, Typical
from journal.stats.tallies.scores import Bests, ByWay, PersonalBests, Record
from journal.stats.tallies.standings import CoopAndSoloTally, Standing, StandingsTally, WinCount
from journal.stats.tallies.trends import Trend, TrendTally


class PlayerRow(NamedTuple):
    standing: Standing
    best_score: Decimal | None


@dataclass(frozen=True)
class GameSummary:
    plays: int
    last_played: datetime.date | None
    way: Way  # Only scores that were made in this way are counted below.
    scores: Counter[Decimal]
    trend: Trend | None
    record: Record | None
    typical_win: Decimal | None
    table: list[PlayerRow]
    by_player_count: list[Typical]
    rows: list[RowAverage]
    coop: WinCount
    solo: WinCount

    @property
    def lowest_wins(self) -> bool:
        return self.way.win_rule == WinRule.LOWEST


class _Scores:
    """All that is counted of the scores that were made in one way."""

    def __init__(self, way: Way) -> None:
        self.way = way
        self.bests = Bests(way)
        self.personal = PersonalBests(way)
        self.spread = Spread()
        self.trend = TrendTally(way)

    def add(self, results: Sequence[PlayResult]) -> None:
        for part in (self.bests, self.personal, self.spread, self.trend):
            part.add(results)


class GameTally:
    """Give it the plays of one game."""

    def __init__(self) -> None:
        self._plays = 0
        self._last_played: datetime.date | None = None
        self._scores = ByWay(_Scores)
        self._standings = StandingsTally()
        self._coop_and_solo = CoopAndSoloTally()

    def add(self, results: Sequence[PlayResult]) -> None:
        if results:
            self._plays += len(results)
            self._last_played = results[-1].date
            for part in (self._scores, self._standings, self._coop_and_solo):
                part.add(results)

    def summary(self) -> GameSummary:
        scores = self._scores.usual()
        return GameSummary(
            plays=self._plays,
            last_played=self._last_played,
            way=scores.way,
            scores=scores.spread.scores(),
            trend=scores.trend.summary(),
            record=scores.bests.record,
            typical_win=scores.spread.typical_win(),
            table=[
                PlayerRow(standing, scores.personal.by_player.get(standing.player.id))
                for standing in self._standings.summary()
            ],
            by_player_count=scores.spread.by_player_count(),
            rows=scores.spread.row_averages(),
            coop=self._coop_and_solo.of(Contest.COOP),
            solo=self._coop_and_solo.of(Contest.SOLO),
        )
