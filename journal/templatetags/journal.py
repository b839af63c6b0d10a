import datetime
from typing import Protocol

from django import template
from django.utils import timezone
from django.utils.formats import date_format
from django.utils.html import format_html
from django.utils.safestring import SafeString

from journal import images, wording
from journal.stats.highlights import highlight

register = template.Library()
register.filter(wording.points)
register.filter(wording.headline)
register.filter(wording.remark)
register.filter(highlight)


@register.filter
def day(date: datetime.date) -> str:
    """For example "Friday 18 December", with the year unless it is this one."""
    return date_format(date, "l j F" if date.year == timezone.now().year else "l j F Y")


@register.filter
def short_day(date: datetime.date) -> str:
    return date_format(date, "j M" if date.year == timezone.now().year else "j M Y")


@register.filter
def in_words(things: list[object]) -> str:
    return wording.join_names([str(thing) for thing in things])


class _Named(Protocol):
    name: str
    colour: str


@register.simple_tag
def avatar(named: _Named, shape: str = "avatar") -> SafeString:
    """An initial on its colour. It is decoration: the name must stand nearby as text."""
    initial = next((letter for letter in named.name if letter.isalnum()), named.name[:1]).upper()
    return format_html(
        '<span class="{} hue-{}" data-initial="{}" aria-hidden="true"></span>',
        shape,
        named.colour,
        initial[:1],
    )


@register.simple_tag
def trophy(label: str = "Winner") -> SafeString:
    return format_html('<span class="trophy" role="img" aria-label="{}"></span>', label)


@register.simple_tag
def most_photo_bytes() -> int:
    return images.MOST_BYTES
