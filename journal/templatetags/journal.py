"""The tags and filters for dates, names, avatars, photos and QR codes."""

import datetime
from collections.abc import Sequence
from typing import Any, Protocol

import segno
from django import template
from django.template.defaultfilters import stringfilter
from django.urls import reverse
from django.utils import timezone
from django.utils.html import format_html
from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import gettext as _
from django.utils.translation import ngettext, ngettext_lazy

from journal import access, passes
from journal.images import preparing
from journal.language import isolation, wording
from journal.language.locales import written
from journal.language.rounding import roughly
from journal.models import Departure, Photo
from journal.plays.outcomes import headline, remark
from journal.stats.games.highlights import highlight

register = template.Library()
_HOLDERS_NAMED = 3
_AGO: dict[str, Any] = {
    "year": ngettext_lazy("%(num)d year ago", "%(num)d years ago", "num"),
    "month": ngettext_lazy("%(num)d month ago", "%(num)d months ago", "num"),
    "week": ngettext_lazy("%(num)d week ago", "%(num)d weeks ago", "num"),
    "day": ngettext_lazy("%(num)d day ago", "%(num)d days ago", "num"),
    "hour": ngettext_lazy("%(num)d hour ago", "%(num)d hours ago", "num"),
    "minute": ngettext_lazy("%(num)d minute ago", "%(num)d minutes ago", "num"),
}
_RECENT_REMOVAL = datetime.timedelta(days=30)

register.filter(wording.points)
register.filter(headline)
register.filter(remark)
register.filter(highlight)


@register.filter
@stringfilter
def isolated(text: str) -> str:
    return isolation.isolated(text)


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
    elapsed = timezone.now() - moment
    if elapsed < datetime.timedelta(minutes=1):
        return _("just now")
    unit, count = roughly(elapsed)
    return str(_AGO[unit] % {"num": count}).replace(f"{count} ", f"{count}\N{NO-BREAK SPACE}")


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
def trophy(label: str = "") -> SafeString:
    markup = '<span class="trophy" role="img" aria-label="{}"></span>'
    return format_html(markup, label or _("Winner"))


@register.simple_tag
def most_photo_bytes() -> int:
    return preparing.MOST_BYTES


@register.simple_tag(takes_context=True)
def photo_url(context: template.Context, photo: Photo, size: str) -> str:
    """A shared link's reader has no session, so its token goes in the address of each picture."""
    if link := context.get("shared_link"):
        return reverse(f"{link.kind}_photo", args=[link.token, photo.uid, size])
    return reverse("photo_file", args=[photo.uid, size])


@register.inclusion_tag("journal/accounts/_lost_access.html", takes_context=True)
def lost_access(context: template.RequestContext) -> dict[str, Any]:
    """What became of the journals that the visitor was in."""
    request = getattr(context, "request", None)
    if request is None or not hasattr(request, "user"):
        return {}
    departures = Departure.objects.filter(user=request.user.pk, was_removed=True)
    if context["in_view"].group:  # Someone who has another journal need not be told for long.
        departures = departures.filter(at__gt=timezone.now() - _RECENT_REMOVAL)
    return {
        "departures": departures.select_related("group"),
        "deleted": access.deleted_memberships(request),
        "has_lapsed_pass": not request.user.is_authenticated and passes.has_lapsed_pass(request),
    }


@register.filter
def first_few(holders: Sequence[object]) -> str:
    return wording.join_names(few_names(holders))


def few_names(holders: Sequence[object]) -> list[str]:
    """The names or dates that share an award. Of more than three, two are named."""
    names = [
        written(holder, "long, no year") if isinstance(holder, datetime.date) else str(holder)
        for holder in holders
    ]
    if len(names) > _HOLDERS_NAMED:
        others = len(names) - _HOLDERS_NAMED + 1
        names[-others:] = [ngettext("%(count)s more", "%(count)s more", others) % {"count": others}]
    return names


@register.simple_tag
def qr_code(url: str) -> SafeString:
    svg = segno.make_qr(url).svg_inline(omitsize=True, light="#fff", border=3, svgclass="qr")
    start = format_html('<svg role="img" aria-label="{}"', _("QR code"))
    return mark_safe(svg.replace("<svg", start, 1))  # noqa: S308
