"""The scores of one game that can fairly be compared."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal
from typing import NamedTuple

from journal.models import Player, WinRule
from journal.stats.results import Contest, PlayResult, SideResult


class Scored(NamedTuple):
    score: Decimal
    side: SideResult
    play: PlayResult


@dataclass(frozen=True)
class Record:
    score: Decimal
    holders: list[str]
    play: PlayResult  # Where it was first reached.


class Scores:
    """Of the plays scored in the game's usual way, so that no variant takes its record.

    Solo and co-op scores count only in a game that was never played against people.
    """

    def __init__(self, results: Sequence[PlayResult]) -> None:
        scored = [result for result in results if result.win_rule != WinRule.NO_POINTS]
        ways = Counter((result.win_rule, result.contest) for result in reversed(scored))
        usual = max(
            ways,
            key=lambda way: (way[1] is Contest.VERSUS, ways[way]),
            default=("", Contest.VERSUS),
        )
        self.is_coop = usual[1] is Contest.COOP
        self.lowest_wins = usual[0] == WinRule.LOWEST
        self.in_order = [
            Scored(side.score, side, result)
            for result in scored
            if (result.win_rule, result.contest) == usual
            for side in result.sides
            if side.score is not None
        ]
        self.best_first = sorted(self.in_order, key=lambda entry: -self.merit(entry.score))

    def merit(self, score: Decimal) -> Decimal:
        """Higher is better."""
        return -score if self.lowest_wins else score

    def record(self) -> Record | None:
        if not self.best_first:
            return None
        top, _, first = self.best_first[0]
        holders = dict.fromkeys(side.name for score, side, _ in self.best_first if score == top)
        return Record(top, list(holders), first)

    def personal_bests(self) -> dict[Player, Scored]:
        """Best first."""
        bests: dict[Player, Scored] = {}
        for entry in self.best_first:
            for player in entry.side.players:
                bests.setdefault(player, entry)
        return bests
