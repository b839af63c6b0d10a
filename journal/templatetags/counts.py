"""Makes a count a link to what it counted. With no filter, or nothing counted, it stays plain."""

import datetime
from collections.abc import Sequence, Sized
from typing import Any

from django import template
from django.utils.html import format_html, format_html_join

from journal.filters.filter import ANY_OF_SEVERAL, Filter
from journal.filters.plain_values import stretch_text
from journal.language.isolation import isolated
from journal.language.locales import listed
from journal.models import Game, Player, Role
from journal.stats.history.results import PlayResult
from journal.stats.tallies.standings import Standing
from journal.templatetags.filters import filter_url, route_url
from journal.templatetags.journal import few_names

register = template.Library()

_Holder = Player | Game | Role | Standing | datetime.date


@register.simple_tag(takes_context=True)
def counted_url(context: template.Context, chosen: Filter, **more: object) -> str:
    """The list of the plays behind a figure, which leaves out those kept out of the stats."""
    if len(chosen.history.finished) > len(chosen.history.results):
        more.setdefault("stats", "in")
    return route_url(context, "plays", chosen, **more)


@register.simple_block_tag(takes_context=True)
def counted_link(
    context: template.Context,
    content: str,
    count: int,
    chosen: Filter | None,
    *conditions: dict[str, object],
    style: str = "",
    **more: object,
) -> str:
    """Leads to the `count` plays of `chosen` that meet some more conditions.

    Those are given as keywords or, where a name is a variable, as `name|being:value`.
    """
    for condition in conditions:
        more |= condition
    if not count or chosen is None or not _can_narrow(chosen, more):
        return _plain(content, style)
    return _link(content, style, counted_url(context, chosen, **more), count)


@register.simple_block_tag(takes_context=True)
def nights_link(
    context: template.Context, content: str, count: int, chosen: Filter | None, style: str = ""
) -> str:
    """Leads to the `count` nights on which the plays of `chosen` were."""
    if not count or chosen is None:
        return _plain(content, style)
    return _link(content, style, route_url(context, "nights", chosen, stats="in"), count)


@register.simple_block_tag(takes_context=True)
def table_link(
    context: template.Context,
    content: str,
    count: int,
    chosen: Filter | None,
    key: str,
    style: str = "",
    top: int | None = None,
) -> str:
    """Leads to the whole of one of this page's tables, or to its `top` rows."""
    if not count or chosen is None:
        return _plain(content, style)
    address = filter_url(context, context["request"].path, chosen, all=key, top=top)
    return _link(content, style, address, count)


@register.simple_tag(takes_context=True)
def holder_links(
    context: template.Context,
    holders: Sequence[_Holder],
    count: int,
    chosen: Filter | None,
    *conditions: dict[str, object],
    **more: Any,
) -> str:
    """Names who holds a figure. If several do, each name leads to its own `count` plays."""
    shown = few_names([each.player if isinstance(each, Standing) else each for each in holders])
    names = [isolated(name) for name in shown]
    marked = list(names)
    if chosen is not None and len(holders) > 1:
        named = len(names) if len(names) == len(holders) else len(names) - 1
        for index, holder in enumerate(holders[:named]):
            own = _conditions_of(holder, more)
            marked[index] = counted_link(
                context, names[index], count, chosen, *conditions, own, style="holder", **more
            )
    # A conjunction can depend on the name after it, so the names are joined as plain text.
    pieces = listed(f"{name}\0" for name in names).split("\0")
    joins = (piece.removesuffix(name) for piece, name in zip(pieces, names, strict=False))
    return format_html_join("", "{}{}", zip(joins, marked, strict=True))


@register.filter
def if_only_one(chosen: Filter | None, holders: Sized) -> Filter | None:
    """Gives `counted_link` no filter for a figure that several hold, since each has other plays."""
    return chosen if len(holders) == 1 else None


@register.filter
def at_least_half_of(part: int, whole: int) -> bool:
    """Hours say little where fewer than half of the plays were timed."""
    return part > 0 and part * 2 >= whole


@register.filter
def being(name: str, value: object) -> dict[str, object]:
    return {name: value}


@register.filter
def paired_with(one: Player | Role, other: Player) -> str:
    """The value of a condition on two records."""
    return f"{one.uid}/{other.uid}"


@register.filter
def stretch(ends: Sequence[PlayResult] | None) -> str:
    """The value of `between` for a first and a last play."""
    return stretch_text(*((play.date, play.position) for play in ends or ()))


def _conditions_of(holder: _Holder, more: dict[str, Any]) -> dict[str, object]:
    """What chooses the plays for which it holds a figure. A role needs a `player` in `more`."""
    match holder:
        case Player():
            return {"contestant": holder.uid, "winner": holder.uid}
        case Game():
            return {"game": holder.uid}
        case Role():
            return {"role_of": f"{holder.uid}/{more['player']}"}
        case Standing():
            return {"contestant": holder.player.uid, "between": stretch(holder.longest_streak_ends)}
    return {"start": holder, "end": holder}


def _can_narrow(chosen: Filter, more: dict[str, object]) -> bool:
    for name in more.keys() & ANY_OF_SEVERAL:
        if chosen.has(name) and (name, more[name]) not in chosen.pairs:
            return False
    return True


def _plain(content: str, style: str) -> str:
    return format_html('<span class="{}">{}</span>', style, content)


def _link(content: str, style: str, address: str, count: int) -> str:
    markup = '<a class="{} counted" href="{}" data-count="{}">{}</a>'
    return format_html(markup, style, address, count, content)
