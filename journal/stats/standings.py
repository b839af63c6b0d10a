"""Who played, and who won."""

from collections.abc import Iterable
from dataclasses import dataclass

from journal.models import Player
from journal.stats.results import PlayResult


@dataclass
class Standing:
    player: Player
    plays: int = 0
    contests: int = 0  # Plays against other people that had a result.
    wins: int = 0
    expected: float = 0  # The wins that chance alone would give.
    streak: int = 0
    longest_streak: int = 0

    @property
    def win_percent(self) -> int:
        return round(100 * self.wins / self.contests) if self.contests else 0

    @property
    def above_expected(self) -> float:
        return round(self.wins - self.expected, 6)


def standings(results: Iterable[PlayResult]) -> list[Standing]:
    """Most wins first. A shared win, or a team's, is a whole win for each person in it."""
    table: dict[Player, Standing] = {}
    for result in results:
        is_competitive = result.is_competitive
        chance = sum(side.head_count for side in result.sides if side.won) / (
            result.head_count or 1
        )
        for side in result.sides:
            for player in side.players:
                standing = table.get(player) or table.setdefault(player, Standing(player))
                standing.plays += 1
                if is_competitive:
                    standing.contests += 1
                    standing.wins += bool(side.won)
                    standing.expected += chance
                    standing.streak = standing.streak + 1 if side.won else 0
                    standing.longest_streak = max(standing.longest_streak, standing.streak)
    return sorted(table.values(), key=lambda s: (-s.wins, -s.win_percent, -s.plays, s.player.pk))
