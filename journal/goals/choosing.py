"""Which plays a challenge or a season looks at."""

from journal.filters.filter import Filter
from journal.filters.stored import filter_of
from journal.models.goals import Goal
from journal.stats.history.cache import History
from journal.stats.history.selection import Span


def filter_in_period(goal: Goal, history: History) -> Filter:
    return filter_of(goal, history).during(Span(goal.starts_on, goal.ends_on))
