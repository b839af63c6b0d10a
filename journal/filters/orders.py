"""The orders that the list of plays can be in."""

from collections.abc import Callable, Hashable, Iterator
from decimal import Decimal
from itertools import chain, groupby
from typing import Any

from journal.filters.filter import Filter
from journal.plays.repeats import folded
from journal.stats.history.results import PlayResult

ORDERS = ("date", "score", "length", "players")


def rows_in_order(chosen: Filter, order: str) -> Iterator[list[PlayResult]]:
    """The greatest or newest first, or with a "-" before the order, the other way round.

    Each row is one play or, by date, a night's repeats of a game. Blanks come last either way.
    """
    by, is_reversed = order.removeprefix("-"), order.startswith("-")
    newest_first = chosen.plays[::-1]
    if by == "date":
        plays = chosen.plays if is_reversed else newest_first
        # A folded row leads to its game on its day.
        if chosen.has("game") and chosen.span.start == chosen.span.end:
            return ([play] for play in plays)
        nights = groupby(plays, lambda play: play.date)
        return (row for _, night in nights for row in folded(night, _game_of, _kind_of))
    player_id = scorer_in(chosen)
    measures: dict[str, Callable[[PlayResult], Any]] = {
        "score": lambda play: score_of(play, player_id),
        "length": lambda play: play.minutes,
        "players": lambda play: play.head_count,
    }
    values = list(map(measures[by], newest_first))
    known = [index for index, value in enumerate(values) if value is not None]
    known.sort(key=values.__getitem__, reverse=not is_reversed)
    blanks = (index for index, value in enumerate(values) if value is None)
    return ([newest_first[index]] for index in chain(known, blanks))


def _game_of(play: PlayResult) -> int:
    return play.game.id


def _kind_of(play: PlayResult) -> Hashable:
    return play.in_stats, play.way.contest, play.facts.place


def scorer_in(chosen: Filter) -> int | None:
    """The id of the player whose scores the list shows, if the filter names exactly one."""
    named = chosen.values("player")
    return next(iter(named)) if len(named) == 1 else None


def score_of(play: PlayResult, player_id: int | None) -> Decimal | None:
    """That player's score or, with no player, the score of the people who did best."""
    if player_id is not None:
        return play.side_of(player_id).points if player_id in play.player_ids else None
    winners = [side for side in play.sides if side.won and side.points is not None]
    if len(winners) == 1:  # This is so in most plays, and spares them the search below.
        return winners[0].points
    scored = [side for side in play.sides if side.points is not None]
    best = min(scored, key=lambda side: (not side.won, side.rank or len(scored)), default=None)
    return best.points if best else None
