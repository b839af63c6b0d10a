"""A year in review."""

import datetime
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from journal.models import Game
from journal.stats.group.summary import GroupSummary, GroupTally
from journal.stats.history.results import PlayResult, by_game
from journal.stats.history.selection import Span
from journal.stats.tallies.scores import Bests, ByWay, Record
from journal.stats.tallies.standings import Standing, StandingsTally


@dataclass(frozen=True)
class YearReview:
    summary: GroupSummary
    standings: list[Standing]
    champions: list[Standing]  # They have the most wins, if anyone won.
    streak: Standing | None  # It has the longest streak, if any is longer than one win.
    busiest_night: tuple[datetime.date, int] | None
    shared_wins: int
    records: list[tuple[Game, Record]]  # These were set in the year, and still stood at its end.

    @property
    def streak_holders(self) -> list[Standing]:
        longest = self.streak and self.streak.longest_streak
        return [each for each in self.standings if each.longest_streak == longest]

    @property
    def top_games(self) -> list[Game]:
        played = self.summary.most_played
        return [game for game, plays in played if plays == played[0][1]]

    @property
    def busiest_dates(self) -> list[datetime.date]:
        most = self.busiest_night and self.busiest_night[1]
        return sorted(date for date, plays in self.summary.plays_by_night.items() if plays == most)


class ReviewTally:
    """Reviews a span. Give it all plays, since earlier ones say what was a record."""

    def __init__(self, span: Span) -> None:
        self._span = span
        self._shared_wins = 0
        self._group = GroupTally()
        self._standings = StandingsTally()
        self._bests: dict[int, ByWay[Bests]] = defaultdict(lambda: ByWay(Bests))

    def add(self, results: Sequence[PlayResult]) -> None:
        so_far = [result for result in results if result.date <= self._span.end]
        for game_id, plays in by_game(so_far).items():
            self._bests[game_id].add(plays)
        own = [result for result in so_far if result.date >= self._span.start]
        self._group.add(own)
        self._standings.add(own)
        self._shared_wins += sum(result.is_a_shared_win for result in own)

    def summary(self) -> YearReview:
        summary = self._group.summary()
        table = self._standings.summary()
        played = [game for game, _ in summary.most_played]
        records = []
        for game in played:
            record = self._bests[game.id].usual().record
            if record and record.play.date >= self._span.start:
                records.append((game, record))
        streak = max(table, key=lambda standing: standing.longest_streak, default=None)
        return YearReview(
            summary=summary,
            standings=table,
            champions=[standing for standing in table if standing.wins == table[0].wins > 0],
            streak=streak if streak and streak.longest_streak > 1 else None,
            busiest_night=next(iter(summary.plays_by_night.most_common(1)), None),
            shared_wins=self._shared_wins,
            records=records,
        )
