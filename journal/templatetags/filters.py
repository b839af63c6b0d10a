"""Links and chips that carry a filter."""

from collections import defaultdict

from django import template
from django.urls import reverse
from django.utils.http import urlencode

from journal.filters import chips
from journal.filters.filter import ALL_OF, Filter
from journal.models import Game, Label, Player

register = template.Library()
register.filter("chips", chips.chips_of)
register.filter(chips.in_brief)
register.filter("periods", chips.periods_for)

# These say how a page is shown, and stay as they are when its filter changes.
_OF_THE_PAGE = ("paper", "sort", "wait")


@register.filter
def shown_by_periods(chosen: Filter) -> str:
    """Gives "period" if the row of periods shows this one, which then needs no chip."""
    is_offered = any(each.leads_to.span == chosen.span for each in chips.periods_for(chosen))
    return "period" if is_offered else ""


@register.simple_tag(takes_context=True)
def filter_url(context: template.Context, path: str, chosen: Filter | None, **more: object) -> str:
    """The address of the page at `path` under this filter.

    A keyword replaces a condition, or joins it if a play must meet all of that name.
    """
    query: dict[str, list[object]] = defaultdict(list)
    pairs = chosen.pairs if chosen else []
    for name, text in pairs:
        query[name].append(text)
    if path == context["request"].path:
        more = _how_shown(context) | more
    more["journal"] = context["in_view"].parameter
    for name, value in more.items():
        if not value or name not in ALL_OF:
            query[name] = [value]
        elif value not in query[name]:
            query[name].append(value)
    pairs = [(name, str(value)) for name, values in query.items() for value in values if value]
    return f"{path}?{urlencode(pairs)}" if pairs else path


@register.simple_tag(takes_context=True)
def url_as_shown(context: template.Context, path: str, chosen: Filter, **more: object) -> str:
    """Like `filter_url`, and hands on how this page is shown, such as its order, to another."""
    return filter_url(context, path, chosen, **_how_shown(context) | more)


def _how_shown(context: template.Context) -> dict[str, object]:
    return {name: context["request"].GET.get(name) for name in _OF_THE_PAGE}


@register.simple_tag(takes_context=True)
def route_url(context: template.Context, route: str, chosen: Filter, **more: object) -> str:
    """Like `filter_url`, for a route whose path names no object."""
    return filter_url(context, reverse(route), chosen, **more)


@register.simple_tag(takes_context=True)
def record_url(
    context: template.Context, record: Game | Label | Player, chosen: Filter | None
) -> str:
    """A record's page under this filter. A game or a label replaces others of its kind."""
    others = {} if isinstance(record, Player) else {str(record._meta.model_name): None}
    return filter_url(context, record.get_absolute_url(), chosen, **others)
