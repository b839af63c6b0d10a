"""A choice of plays. `journal.filters` makes one from an address."""

import calendar
import datetime
from bisect import bisect_left, bisect_right
from collections.abc import Callable, Hashable
from dataclasses import dataclass, replace
from operator import attrgetter
from typing import Any, NamedTuple

from journal.stats.history.results import PlayResult

_date_of = attrgetter("date")


class Span(NamedTuple):
    """A period, with both of its ends included."""

    start: datetime.date = datetime.date.min
    end: datetime.date = datetime.date.max

    @classmethod
    def of_year(cls, year: int) -> "Span":
        return cls(datetime.date(year, 1, 1), datetime.date(year, 12, 31))

    @classmethod
    def of_month(cls, day: datetime.date) -> "Span":
        days = calendar.monthrange(day.year, day.month)[1]
        return cls(day.replace(day=1), day.replace(day=days))

    def bounds_in(self, results: list[PlayResult]) -> tuple[int, int]:
        """Where it starts and ends among results that are in order."""
        start = bisect_left(results, self.start, key=_date_of)
        return start, bisect_right(results, self.end, key=_date_of)


ALL_TIME = Span()


class Rule(NamedTuple):
    """One thing that a play must have. `test` may look at nothing but the play and `wanted`."""

    test: Callable[[PlayResult, Any], bool]
    wanted: Hashable


def is_of_game(play: PlayResult, games: frozenset[int]) -> bool:
    return play.game.id in games


@dataclass(frozen=True)
class Selection:
    span: Span = ALL_TIME
    rules: frozenset[Rule] = frozenset()
    # These plays were picked by something that a result does not hold, such as words in a note.
    play_ids: frozenset[int] | None = None

    @classmethod
    def of_game(cls, game_id: int) -> "Selection":
        return cls(rules=frozenset([Rule(is_of_game, frozenset([game_id]))]))

    def during(self, span: Span) -> "Selection":
        return replace(self, span=span)

    def until_its_end(self) -> "Selection":
        return self.during(Span(end=self.span.end))

    def beyond(self, wider: "Selection") -> "Selection | None":
        """What is left to ask of the plays of `wider`, or None if this might choose others too."""
        is_narrower = (
            wider.span.start <= self.span.start
            and self.span.end <= wider.span.end
            and wider.rules <= self.rules
            and wider.play_ids in (None, self.play_ids)
        )
        return replace(self, rules=self.rules - wider.rules) if is_narrower else None

    def apply_to(self, results: list[PlayResult]) -> list[PlayResult]:
        """The chosen ones among results that are in order."""
        start, end = self.span.bounds_in(results)
        chosen = results[start:end]
        if self.play_ids is not None:
            chosen = [result for result in chosen if result.id in self.play_ids]
        for test, wanted in self.rules:
            chosen = [result for result in chosen if test(result, wanted)]
        return chosen


EVERY_PLAY = Selection()
