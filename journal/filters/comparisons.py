"""How a filter's plays compare with earlier ones: which games were new, and how many plays."""

from typing import NamedTuple

from journal.filters.chips import period_words
from journal.filters.conditions import Condition
from journal.filters.filter import Filter
from journal.filters.names import READERS
from journal.stats.group.periods import period_before


class Before(NamedTuple):
    """The same filter over the period before."""

    filter: Filter
    words: str
    change: int

    @property
    def drop(self) -> int:
        return -self.change


def before(chosen: Filter, plays: int) -> Before | None:
    """`plays` is how many of the filter's own plays count in the stats."""
    span = period_before(chosen.span, chosen.group.night_date())
    if not span:
        return None
    earlier = chosen.during(span)
    then = len(earlier.plays) - earlier.kept_out
    return Before(earlier, period_words(span), plays - then)


def new_to(chosen: Filter) -> Condition:
    """Games are new to the one person whom the filter names, or else to the journal."""
    people = [each.text for each in chosen.conditions if each.name == "player"]
    return READERS["new_to"].read(chosen.group, "new_to", people[0] if len(people) == 1 else "us")


def first_plays(chosen: Filter) -> Filter:
    """Keeps one play for each new game: its first, if that is among those chosen."""
    return chosen.plus(new_to(chosen))
