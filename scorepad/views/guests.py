"""The way from a QR code on one phone to a column on another."""

from contextlib import suppress

from django.contrib.auth.decorators import login_not_required
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST, require_safe

from journal import access
from journal.addresses import shareable_url
from journal.models import Link, Night, Play
from journal.templatetags.journal import qr_code
from journal.views.accounts import link_spent
from journal.views.common import get_or_post
from scorepad.headings import _stored_names, _tapped_side, headings


@require_POST
def pad_invite(request: HttpRequest, uid: str) -> HttpResponse:
    play = access.find(request, Play, uid)
    url = shareable_url(request, f"{Link.for_guests(play.night).path}?play={play.uid}")
    return JsonResponse({"url": url, "code": qr_code(url)})


@login_not_required
@get_or_post
def guest_link(request: HttpRequest, token: str) -> HttpResponse:
    link = access.link(Link.Kind.GUEST, token)
    if not link:
        return link_spent(request)
    night = Night.objects.with_plays().get(links=link)
    plays = sorted(night.plays.all(), key=lambda play: play.uid != request.GET.get("play"))
    tables = [(play, headings(play)) for play in plays if not play.finished_at]
    if request.method != "POST":
        return render(request, "scorepad/join.html", {"night": night, "tables": tables})
    for play, columns in tables:
        for column in columns:
            if column.key == request.POST.get("side"):
                access.admit_guest(request, link, _stored_names(play)[column.key], column.key)
                return redirect("pad", play.uid)
    access.admit_guest(request, link, "")
    return redirect(night)


@access.guests_too
@require_safe
def next_game(request: HttpRequest, uid: str) -> HttpResponse:
    """The pad that follows a play, at which the visitor has a column or, if watching, any."""
    play, visitor = access.visit(request, Play, uid)
    later = play.night.plays.kept().filter(finished_at=None, position__gt=play.position)
    for other in later.with_results():
        with suppress(Http404):  # A play that was moved brings its guests to no other.
            access.visit(request, Play, other.uid)
            if not visitor.seat_name or _tapped_side(other, visitor):
                return JsonResponse({"url": reverse("pad", args=[other.uid])})
    return JsonResponse({})
