"""Elo for more than two: every pair of sides in a play is a small match."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import combinations

from journal.models import Player
from journal.stats.results import PlayResult
from journal.stats.standings import Standing, standings

PLAYS_TO_RANK = 5
_FIRST_RATING = 1000.0
_MOST_AT_STAKE = 32  # In one play, however many are in it.


@dataclass(frozen=True)
class Rated:
    standing: Standing
    rating: int
    rated_plays: int
    rank: int | None  # None with too few plays, or when archived.

    @property
    def is_champion(self) -> bool:
        return self.rank == 1 and self.standing.wins > 0


def leaderboard(results: Sequence[PlayResult]) -> list[Rated]:
    """The ranked in order, then the others."""
    exact, plays = _ratings(results)
    ratings = {player: round(rating) for player, rating in exact.items()}
    ranked = {p for p in ratings if plays[p] >= PLAYS_TO_RANK and not p.archived_at}

    def rank(player: Player) -> int | None:
        above = sum(ratings[other] > ratings[player] for other in ranked)
        return 1 + above if player in ranked else None

    board = [
        Rated(standing, ratings[player], plays[player], rank(player))
        for standing in standings(results)
        if (player := standing.player) in ratings
    ]
    return sorted(board, key=lambda row: (row.rank is None, -row.rating))


def _ratings(results: Sequence[PlayResult]) -> tuple[dict[Player, float], Counter[Player]]:
    ratings: dict[Player, float] = defaultdict(lambda: _FIRST_RATING)
    plays: Counter[Player] = Counter()
    for result in results:
        sides = [side for side in result.sides if side.players]  # Guests have no rating.
        if len(sides) < 2 or not result.is_competitive:
            continue
        strengths = [sum(ratings[p] for p in side.players) / len(side.players) for side in sides]
        gains = [0.0] * len(sides)
        for one, other in combinations(range(len(sides)), 2):
            if (outcome := sides[one].against(sides[other])) is not None:
                surprise = outcome - 1 / (1 + 10 ** ((strengths[other] - strengths[one]) / 400))
                gains[one] += surprise
                gains[other] -= surprise
        for side, gain in zip(sides, gains, strict=True):
            for player in side.players:
                ratings[player] += _MOST_AT_STAKE * gain / (len(sides) - 1)
                plays[player] += 1
    return ratings, plays
