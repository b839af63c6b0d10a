"""A league table. A contest gives from 0 to 10 points, and 5 on average at a table of any size."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from fractions import Fraction

from journal.models import Player
from journal.stats.history.results import PlayResult

_MOST_POINTS = 10


@dataclass(frozen=True)
class Entrant:
    """One player's row of a season's table."""

    player: Player
    exact: Fraction = Fraction()  # Points are kept as a fraction, so that rounding breaks no tie.
    plays: int = 0
    wins: int = 0
    rank: int = 0

    @property
    def points(self) -> float:
        return float(self.exact)

    @property
    def average(self) -> float:
        return float(self.exact / self.plays)


class SeasonTally:
    def __init__(self) -> None:
        self._table: dict[int, Entrant] = {}

    def add(self, results: Sequence[PlayResult]) -> None:
        for result in results:
            if result.is_competitive:
                self._count(result)

    def summary(self) -> list[Entrant]:
        """The table, with the most points first. Those who are level on points share a place."""
        table = sorted(self._table.values(), key=lambda each: (-each.exact, -each.wins))
        ranks: dict[Fraction, int] = {}
        return [
            replace(entrant, rank=ranks.setdefault(entrant.exact, place))
            for place, entrant in enumerate(table, 1)
        ]

    def _count(self, result: PlayResult) -> None:
        sides = [side for side in result.sides if not side.is_blank]
        for side in sides:
            outcomes = [side.against(other) for other in sides if other is not side]
            # Each rival beaten is worth two halves. One who is level, or unranked, is worth one.
            halves = sum(1 if each is None else int(each * 2) for each in outcomes)
            points = Fraction(_MOST_POINTS * halves, 2 * len(outcomes))
            for player in side.players:
                before = self._table.get(player.id) or Entrant(player)
                self._table[player.id] = Entrant(
                    player,
                    exact=before.exact + points,
                    plays=before.plays + 1,
                    wins=before.wins + bool(side.won),
                )
