"""A year in review."""

import datetime
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from journal.models import Game
from journal.stats.groups import GroupSummary, summarise_group
from journal.stats.results import PlayResult, by_game
from journal.stats.scores import Record, Scores
from journal.stats.standings import Standing, standings


@dataclass(frozen=True)
class YearReview:
    results: list[PlayResult]
    summary: GroupSummary
    standings: list[Standing]
    champions: list[Standing]  # Those with the most wins, if anyone won.
    streak: Standing | None
    busiest_night: tuple[datetime.date, int] | None
    shared_wins: int
    new_games: list[Game]
    records: list[tuple[Game, Record]]  # Set in the year, and standing at its end.


def review_year(until_its_end: Sequence[PlayResult], year: int) -> YearReview:
    results = [result for result in until_its_end if result.date.year == year]
    summary, table, histories = summarise_group(results), standings(results), by_game(until_its_end)
    played = [game for game, _ in summary.most_played]
    records = [(game, Scores(histories[game]).record()) for game in played]
    streak = max(table, key=lambda standing: standing.longest_streak, default=None)
    return YearReview(
        results=results,
        summary=summary,
        standings=table,
        champions=[standing for standing in table if standing.wins == table[0].wins > 0],
        streak=streak if streak and streak.longest_streak > 1 else None,
        busiest_night=next(iter(Counter(result.date for result in results).most_common(1)), None),
        shared_wins=sum(
            result.is_competitive and sum(bool(side.won) for side in result.sides) > 1
            for result in results
        ),
        new_games=[game for game in played if histories[game][0].date.year == year],
        records=[(game, best) for game, best in records if best and best.play.date.year == year],
    )
