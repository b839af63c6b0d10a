"""What a game's page says about it."""

import datetime
import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from decimal import Decimal
from statistics import mean, median

from journal.stats.results import Contest, PlayResult
from journal.stats.scores import Record, Scored, Scores
from journal.stats.standings import Standing, standings


@dataclass(frozen=True)
class WinCount:
    wins: int
    plays: int


@dataclass(frozen=True)
class Typical:
    player_count: int
    plays: int
    score: Decimal
    winning_score: Decimal | None


@dataclass(frozen=True)
class RowAverage:
    label: str
    average: Decimal
    count: int


@dataclass(frozen=True)
class GameSummary:
    plays: int
    last_played: datetime.date | None
    scores: Scores
    record: Record | None
    typical_win: Decimal | None
    table: list[tuple[Standing, Scored | None]]  # With each player's best.
    by_player_count: list[Typical]
    rows: list[RowAverage]
    coop: WinCount
    solo: WinCount


def summarise_game(results: Sequence[PlayResult]) -> GameSummary:
    scores = Scores(results)
    bests = scores.personal_bests()
    return GameSummary(
        plays=len(results),
        last_played=results[-1].date if results else None,
        scores=scores,
        record=scores.record(),
        typical_win=_typical_win(scores.in_order),
        table=[(standing, bests.get(standing.player)) for standing in standings(results)],
        by_player_count=_by_player_count(scores.in_order),
        rows=_row_averages(scores.in_order),
        coop=win_count(results, Contest.COOP),
        solo=win_count(results, Contest.SOLO),
    )


def win_count(results: Sequence[PlayResult], contest: Contest) -> WinCount:
    decided = [result for result in results if result.contest is contest and result.is_decided]
    return WinCount(sum(any(side.won for side in result.sides) for result in decided), len(decided))


def _typical(scores: Iterable[Decimal]) -> Decimal:
    return round(median(scores), 2)


def _typical_win(entries: Sequence[Scored]) -> Decimal | None:
    winning = {play.uid: score for score, side, play in entries if side.won}
    return _typical(winning.values()) if winning else None


def _by_player_count(entries: Sequence[Scored]) -> list[Typical]:
    groups: dict[int, list[Scored]] = defaultdict(list)
    for entry in entries:
        groups[entry.play.head_count].append(entry)
    return [
        Typical(
            player_count=count,
            plays=len({entry.play.uid for entry in group}),
            score=_typical(entry.score for entry in group),
            winning_score=_typical_win(group),
        )
        for count, group in sorted(groups.items())
    ]


def _row_averages(entries: Sequence[Scored]) -> list[RowAverage]:
    values: dict[str, list[Decimal]] = defaultdict(list)
    labels: dict[str, str] = {}
    for entry in entries:
        for row in entry.side.breakdown:
            values[row["row"]].append(Decimal(row["value"]))
            labels[row["row"]] = row["label"]
    order = sorted(values, key=lambda key: re.sub(r"\d+", lambda n: n[0].zfill(3), labels[key]))
    return [RowAverage(labels[key], round(mean(values[key]), 1), len(values[key])) for key in order]
