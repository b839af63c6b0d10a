"""Elo for more than two: every pair of sides in a play is a small match."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import combinations

from journal.language.rounding import whole
from journal.stats.history.results import PlayResult, SideResult
from journal.stats.tallies.samples import plays_needed
from journal.stats.tallies.standings import Standing, StandingsTally

_FEWEST_TO_RANK = 5
_FIRST_RATING = 1000.0
_MOST_AT_STAKE = 32  # A play moves a rating by no more than this, however many are in it.


@dataclass(frozen=True)
class Rated:
    """One player's row of the leaderboard."""

    standing: Standing
    rating: int
    rated_plays: int
    plays_to_rank: int
    rank: int | None  # It is None with too few plays, or for an archived player.

    @property
    def plays_to_go(self) -> int:
        return self.plays_to_rank - self.rated_plays

    @property
    def is_champion(self) -> bool:
        return self.rank == 1 and self.standing.wins > 0


class LeaderboardTally:
    def __init__(self) -> None:
        self._standings = StandingsTally()
        self._ratings: dict[int, float] = defaultdict(lambda: _FIRST_RATING)
        self._plays: dict[int, int] = defaultdict(int)

    def add(self, results: Sequence[PlayResult]) -> None:
        self._standings.add(results)
        for result in results:
            # Guests have no rating.
            sides = [side for side in result.sides if side.players and not side.is_blank]
            if len(sides) > 1 and result.is_competitive:
                self._rate(sides)

    def summary(self) -> list[Rated]:
        """The ranked players in order, then the others, with those nearest to a rank first."""
        standings = self._standings.summary()
        table = {each.player.id: each for each in standings if each.player.id in self._ratings}
        ratings = {pk: whole(self._ratings[pk]) for pk in table}
        needed = plays_needed(self._plays.values(), _FEWEST_TO_RANK)
        ranked = {
            pk: ratings[pk]
            for pk, standing in table.items()
            if self._plays[pk] >= needed and not standing.player.archived_at
        }
        best_first = sorted(ranked.values(), reverse=True)
        ranks = {pk: best_first.index(rating) + 1 for pk, rating in ranked.items()}
        board = [
            Rated(table[pk], ratings[pk], self._plays[pk], needed, ranks.get(pk)) for pk in table
        ]
        return sorted(
            board, key=lambda row: (max(row.plays_to_go, 0), row.rank is None, -row.rating)
        )

    def _rate(self, sides: list[SideResult]) -> None:
        """A side plays at the mean of its players' ratings, and each gains what the side does."""
        ratings = self._ratings
        odds = []
        for side in sides:
            total = 0.0
            for player in side.players:
                total += ratings[player.id]
            odds.append(10 ** (total / len(side.players) / 400))
        gains = [0.0] * len(sides)
        for one, other in combinations(range(len(sides)), 2):
            if (outcome := sides[one].against(sides[other])) is not None:
                surprise = outcome - odds[one] / (odds[one] + odds[other])
                gains[one] += surprise
                gains[other] -= surprise
        stake = _MOST_AT_STAKE / (len(sides) - 1)
        for side, gain in zip(sides, gains, strict=True):
            for player in side.players:
                ratings[player.id] += stake * gain
                self._plays[player.id] += 1
