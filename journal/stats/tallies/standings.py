"""Who played, and who won."""

from collections import Counter
from collections.abc import Iterable
from copy import copy
from dataclasses import dataclass, field
from decimal import Decimal
from typing import NamedTuple

from journal.language.rounding import percent, rounded
from journal.models import Player
from journal.stats.history.results import Contest, PlayResult

_Ends = tuple[PlayResult, PlayResult]


@dataclass(kw_only=True)
class Showing:
    """Someone's plays, wins and streaks."""

    plays: int = 0
    contests: int = 0  # These are the plays against other people that had a result.
    wins: int = 0
    expected: float = 0  # Chance alone would give this many wins.
    streak: int = 0
    longest_streak: int = 0
    # These are each streak's first and last play. Of two streaks as long, the earlier is kept.
    streak_ends: _Ends | None = field(default=None, compare=False, repr=False)
    longest_streak_ends: _Ends | None = field(default=None, compare=False, repr=False)

    @property
    def win_percent(self) -> int:
        return percent(self.wins, self.contests)

    @property
    def expected_wins(self) -> Decimal:
        """To one decimal place.

        A sum of floats can fall just short of a half, so it is tidied first.
        """
        return rounded(round(self.expected, 6), 1)

    @property
    def above_expected(self) -> float:
        return round(self.wins - self.expected, 6)

    def count(self, result: PlayResult, won: bool | None, *, is_blank: bool = False) -> None:
        self.plays += 1
        if result.is_competitive and not is_blank:
            self.contests += 1
            self.expected += result.winner_count / result.contenders
            if won:
                self.wins += 1
                self.streak += 1
                self.streak_ends = (self.streak_ends[0] if self.streak_ends else result, result)
                if self.streak > self.longest_streak:
                    self.longest_streak, self.longest_streak_ends = self.streak, self.streak_ends
            else:
                self.streak, self.streak_ends = 0, None


@dataclass
class Standing(Showing):
    player: Player


class StandingsTally:
    """Counts everyone's standing. A shared win, or a team's, is a whole win for each person."""

    def __init__(self) -> None:
        self._table: dict[int, Standing] = {}

    def add(self, results: Iterable[PlayResult]) -> None:
        table = self._table
        for result in results:
            for side in result.sides:
                for player in side.players:
                    if player.id not in table:
                        table[player.id] = Standing(player)
                    table[player.id].count(result, side.won, is_blank=side.is_blank)

    def summary(self) -> list[Standing]:
        """The standings, with the most wins first."""
        table = map(copy, self._table.values())
        return sorted(
            table, key=lambda each: (-each.wins, -each.win_percent, -each.plays, each.player.id)
        )


class WinCount(NamedTuple):
    wins: int
    plays: int

    @property
    def percent(self) -> int:
        return percent(self.wins, self.plays)


class CoopAndSoloTally:
    """Counts co-op and solo plays, which are in no standing's wins."""

    def __init__(self) -> None:
        self._counts: Counter[tuple[Contest, bool]] = Counter()

    def add(self, results: Iterable[PlayResult]) -> None:
        self._counts.update(
            (result.way.contest, result.winner_count > 0)
            for result in results
            if result.is_decided and not result.is_competitive
        )

    def of(self, contest: Contest) -> WinCount:
        wins = self._counts[contest, True]
        return WinCount(wins, wins + self._counts[contest, False])
