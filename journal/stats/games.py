"""What a game's page says about it."""

import datetime
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal
from statistics import median

from journal.models import Player, WinRule
from journal.stats.results import Contest, PlayResult, SideResult
from journal.stats.standings import Standing, standings


@dataclass(frozen=True)
class Record:
    score: Decimal
    holders: list[str]
    play_uid: str  # Where it was first reached.


@dataclass(frozen=True)
class WinCount:
    wins: int
    plays: int


@dataclass(frozen=True)
class GameSummary:
    plays: int
    last_played: datetime.date | None
    lowest_wins: bool
    record: Record | None
    typical_win: Decimal | None
    table: list[tuple[Standing, Decimal | None]]  # With each player's best score.
    coop: WinCount
    solo: WinCount


def summarise_game(results: Sequence[PlayResult]) -> GameSummary:
    comparable = _comparable(results)
    lowest_wins = bool(comparable) and comparable[0].win_rule == WinRule.LOWEST
    scored = [
        (side.score, side, result)
        for result in comparable
        for side in result.sides
        if side.score is not None
    ]
    scored.sort(key=lambda entry: entry[0] if lowest_wins else -entry[0])

    bests: dict[Player, Decimal] = {}
    for score, side, _ in scored:
        for player in side.players:
            bests.setdefault(player, score)
    winning = {result.uid: score for score, side, result in scored if side.won}
    return GameSummary(
        plays=len(results),
        last_played=results[-1].date if results else None,
        lowest_wins=lowest_wins,
        record=_record(scored),
        typical_win=median(winning.values()) if winning else None,
        table=[(standing, bests.get(standing.player)) for standing in standings(results)],
        coop=_win_count(results, Contest.COOP),
        solo=_win_count(results, Contest.SOLO),
    )


def _comparable(results: Sequence[PlayResult]) -> list[PlayResult]:
    """The plays scored in the game's usual way, so that one variant cannot take its record."""
    scored = [result for result in results if result.win_rule != WinRule.NO_POINTS]
    ways = Counter((result.win_rule, result.is_coop) for result in reversed(scored))
    usual = max(ways, key=lambda way: ways[way], default=None)
    return [result for result in scored if (result.win_rule, result.is_coop) == usual]


def _record(best_first: Sequence[tuple[Decimal, SideResult, PlayResult]]) -> Record | None:
    if not best_first:
        return None
    top, _, first = best_first[0]
    holders = dict.fromkeys(side.name for score, side, _ in best_first if score == top)
    return Record(top, list(holders), first.uid)


def _win_count(results: Sequence[PlayResult], contest: Contest) -> WinCount:
    decided = [result for result in results if result.contest is contest and result.is_decided]
    return WinCount(sum(any(side.won for side in result.sides) for result in decided), len(decided))
