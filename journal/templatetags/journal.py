import datetime
from collections.abc import Sequence
from typing import Any, Protocol

import segno
from django import template
from django.urls import reverse
from django.utils import timezone
from django.utils.formats import date_format
from django.utils.html import format_html
from django.utils.safestring import SafeString, mark_safe
from django.utils.timesince import timesince
from django.utils.translation import gettext as _

from journal import access, images, wording
from journal._locales import written
from journal.models import Departure, Photo
from journal.stats.highlights import highlight

register = template.Library()
_HOLDERS_NAMED = 3
register.filter(wording.points)
register.filter(wording.headline)
register.filter(wording.remark)
register.filter(highlight)


@register.filter
def day(date: datetime.date) -> str:
    """For example "Friday 18 December", with the year unless it is this one."""
    return written(date, "full, no year" if _is_this_year(date) else "full")


@register.filter
def short_day(date: datetime.date) -> str:
    return written(date, "short, no year" if _is_this_year(date) else "short")


def _is_this_year(date: datetime.date) -> bool:
    return date.year == timezone.now().year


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


@register.inclusion_tag("journal/accounts/_lost_access.html", takes_context=True)
def lost_access(context: template.RequestContext) -> dict[str, Any]:
    """What became of the journals that the visitor was in."""
    request = getattr(context, "request", None)
    if request is None or not hasattr(request, "user"):
        return {}
    departures = Departure.objects.filter(user=request.user.pk, was_removed=True)
    if context["in_view"].group:  # With somewhere else to be, it is soon old news.
        departures = departures.filter(at__gt=timezone.now() - datetime.timedelta(days=30))
    return {
        "departures": departures.select_related("group"),
        "deleted": access.deleted_memberships(request),
        "has_lapsed_pass": not request.user.is_authenticated and access.has_lapsed_pass(request),
    }


@register.filter(name="first_few")
def _first_few(holders: Sequence[object]) -> str:
    """Those who share an award, with a count in place of all past the third."""
    names = [date_format(h, "j F") if isinstance(h, datetime.date) else str(h) for h in holders]
    if len(names) > _HOLDERS_NAMED:
        others = len(names) - _HOLDERS_NAMED + 1
        names[-others:] = [_("%(count)s more") % {"count": others}]
    return wording.join_names(names)


@register.simple_tag
def qr_code(url: str) -> SafeString:
    svg = segno.make_qr(url).svg_inline(omitsize=True, light="#fff", border=3, svgclass="qr")
    return mark_safe(svg.replace("<svg", '<svg role="img" aria-label="QR code"', 1))  # noqa: S308
