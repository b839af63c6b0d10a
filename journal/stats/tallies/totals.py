"""Wins and points added up over a few plays, such as a night's or a campaign's."""

from collections import Counter
from collections.abc import Iterator, Sequence
from decimal import Decimal
from itertools import count
from typing import NamedTuple

from journal.language.isolation import isolated
from journal.language.sentences import Sentence, worded
from journal.models import Play, Player, WinRule
from journal.stats.history.cache import history_of
from journal.stats.history.results import PlayResult, SideResult

MOST_LEADERS = 3


class Total(NamedTuple):
    name: str
    wins: int
    points: Decimal | None
    player: Player | None  # A guest has none.


def results_of(plays: Sequence[Play]) -> list[PlayResult | None]:
    """The result of each of one journal's plays, or None for a play that does not count."""
    if not plays:
        return []
    history = history_of(plays[0].group)
    return [history.result_of(play.pk) for play in plays]


def running_totals(results: Sequence[PlayResult | None]) -> Iterator[list[Total]]:
    """Yields the table after each play, by wins and then points. Only contests add to it."""
    names: dict[object, str] = {}
    wins: Counter[object] = Counter()
    points: dict[object, Decimal] = {}
    sign = -1  # It makes the best points sort first.
    for result in results:
        if result and result.is_competitive:
            sign = 1 if result.way.win_rule == WinRule.LOWEST else -1
            for who, name, side in _people_in(result):
                names[who] = isolated(name)
                wins[who] += bool(side.won)
                if side.points is not None:
                    points[who] = points.get(who, 0) + side.points
        totals = [
            Total(name, wins[who], points.get(who), who if isinstance(who, Player) else None)
            for who, name in names.items()
        ]
        yield sorted(totals, key=lambda total: (-total.wins, sign * (total.points or 0)))


def leaders(results: Sequence[PlayResult | None]) -> list[str]:
    """The names of those with the most wins, if that singles anyone out."""
    tables = list(running_totals(results))
    totals = tables[-1] if tables else []
    names = [total.name for total in totals if total.wins == totals[0].wins > 0]
    return names if len(names) <= MOST_LEADERS and len(names) < len(totals) else []


def _people_in(result: PlayResult) -> Iterator[tuple[object, str, SideResult]]:
    """Yields a key, a name and a side for each person.

    Guests who gave no name are taken to be the same people from one play to the next.
    """
    unnamed = count(1)
    for side in result.sides:
        for player in side.players:
            yield player, player.name, side
        for guest in side.guests:
            key = next(unnamed) if isinstance(guest, Sentence) else guest
            yield key, worded(guest), side
