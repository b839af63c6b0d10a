"""Finds the kept views that the History offers, and writes conditions for templates."""

from django import template

from journal.filters import stored
from journal.filters.conditions import tag_in_address
from journal.filters.filter import Filter
from journal.language.locales import sort_key
from journal.models import KeptView
from journal.models.goals import Goal

register = template.Library()
register.filter(tag_in_address)


@register.filter
def kept_views(chosen: Filter) -> list[KeptView]:
    """All those of the filter's journal, from A to Z."""
    return sorted(chosen.group.keptviews.filter(deleted_at=None), key=sort_key)


@register.filter
def kept_as(chosen: Filter) -> list[KeptView]:
    """The views that are this very filter. A merge or a restore can make it more than one."""
    views = stored.with_conditions(chosen.group.keptviews.filter(deleted_at=None))
    return [view for view in views if stored.has_conditions(view, chosen.conditions)]


@register.filter
def conditions_but_games(goal: Goal) -> list[str]:
    """A goal's page lists its games by themselves."""
    return [each.words for each in stored.conditions_of(goal) if each.name != "game"]
