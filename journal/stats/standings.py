"""Who played, and who won."""

from collections.abc import Iterable
from dataclasses import dataclass

from journal.models import Player
from journal.stats.results import Contest, PlayResult


@dataclass
class Standing:
    player: Player
    plays: int = 0
    contests: int = 0  # Plays against other people that had a result.
    wins: int = 0

    @property
    def win_percent(self) -> int:
        return round(100 * self.wins / self.contests) if self.contests else 0


def standings(results: Iterable[PlayResult]) -> list[Standing]:
    """Most wins first. A shared win, or a team's, is a whole win for each person in it."""
    table: dict[Player, Standing] = {}
    for result in results:
        competitive = result.contest is Contest.VERSUS and result.is_decided
        for side in result.sides:
            for player in side.players:
                standing = table.get(player) or table.setdefault(player, Standing(player))
                standing.plays += 1
                standing.contests += competitive
                standing.wins += competitive and bool(side.won)
    return sorted(table.values(), key=lambda s: (-s.wins, -s.win_percent, -s.plays))
