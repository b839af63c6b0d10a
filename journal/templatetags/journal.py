import datetime
from typing import Protocol

import segno
from django import template
from django.urls import reverse
from django.utils import timezone
from django.utils.html import format_html
from django.utils.safestring import SafeString, mark_safe
from django.utils.timesince import timesince

from journal import images, wording
from journal.models import Photo
from journal.stats.highlights import highlight

register = template.Library()
register.filter(wording.points)
register.filter(wording.headline)
register.filter(wording.remark)
register.filter(highlight)


@register.filter
def day(date: datetime.date) -> str:
    """For example "Friday 18 December", with the year unless it is this one."""
    return f"{date:%A} {date.day} {date:%B}{_unless_this_year(date)}"


@register.filter
def short_day(date: datetime.date) -> str:
    return f"{date.day} {date:%b}{_unless_this_year(date)}"


def _unless_this_year(date: datetime.date) -> str:
    return "" if date.year == timezone.now().year else f" {date.year}"


@register.filter
def ago(moment: datetime.datetime) -> str:
    is_fresh = timezone.now() - moment < datetime.timedelta(minutes=1)
    return "just now" if is_fresh else f"{timesince(moment, depth=1)} ago"


@register.filter
def is_a_round(label: str) -> bool:
    return label.removeprefix("Round ").isdecimal()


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


@register.simple_tag(takes_context=True)
def photo_url(context: template.Context, photo: Photo, size: str) -> str:
    """A recap's reader has no session, so its token goes in the address of each picture."""
    if recap := context.get("recap"):
        return reverse("recap_photo", args=[recap.token, photo.uid, size])
    return reverse("photo_file", args=[photo.uid, size])


@register.simple_tag
def qr_code(url: str) -> SafeString:
    svg = segno.make_qr(url).svg_inline(omitsize=True, light="#fff", border=3, svgclass="qr")
    return mark_safe(svg.replace("<svg", '<svg role="img" aria-label="QR code"', 1))  # noqa: S308
