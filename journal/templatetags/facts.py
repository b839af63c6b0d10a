"""Tags for a play's length, turns, breakdown and labels."""

from typing import Any

from django import template
from django.utils.html import format_html

from journal.filters.filter import Filter
from journal.language import wording
from journal.models import Game, Label, Player
from journal.plays.breakdowns import breakdown_of
from journal.templatetags.filters import record_url

register = template.Library()
register.filter(breakdown_of)


@register.filter
def length_of_time(minutes: int) -> str:
    return wording.worded_length(minutes)


@register.filter
def nth(number: int | str) -> str:
    return wording.ordinal(int(number)) if str(number).isdecimal() else str(number)


@register.simple_tag(takes_context=True)
def label_link(
    context: template.Context, label: Label | Game | Player, chosen: Filter | None = None
) -> str:
    """A link to the label, or only its name for a guest or a recap's reader, who cannot follow."""
    visitor: Any = context.get("visitor")
    if context.get("shared_link") or (visitor and not visitor.is_member):
        return format_html("{}", label)
    address = record_url(context, label, chosen) if chosen else label.get_absolute_url()
    return format_html('<a class="quiet" href="{}">{}</a>', address, label)
