"""The way from a QR code on one phone to a column on another."""

from django.contrib.auth.decorators import login_not_required
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST, require_safe

from journal import access, passes
from journal.addresses import nearby_url
from journal.models import Link, Night, Play
from journal.templatetags.journal import qr_code
from journal.traffic import Traffic, carries
from journal.views.accounts import link_spent
from journal.views.common import get_or_post
from scorepad.pads import table
from scorepad.scoring.results import version_of_result


@require_POST
def pad_invite(request: HttpRequest, uid: str) -> HttpResponse:
    play = access.find(request, Play, uid)
    url = nearby_url(request, f"{Link.for_guests(play.night).path}?play={play.uid}")
    return JsonResponse({"url": url, "code": qr_code(url)})


@login_not_required
@get_or_post
def guest_link(request: HttpRequest, token: str) -> HttpResponse:
    link = access.link(Link.Kind.GUEST, token)
    if not link:
        return link_spent(request)
    night = Night.objects.with_plays().get(links=link)
    plays = sorted(night.plays.all(), key=lambda play: play.uid != request.GET.get("play"))
    under_way = [play for play in plays if not play.finished_at]
    if request.method != "POST":
        tables = [(play, table.people_in(play), table.claimed_people(play)) for play in under_way]
        return render(request, "scorepad/guests/join.html", {"night": night, "tables": tables})
    # The game may have ended while the page was open. They are then led on from it.
    for play in plays:
        for person in table.people_in(play):
            if person.key == request.POST.get("side"):
                passes.admit_guest(request, link, person.stored_name)
                table.claim(link, passes.device_of(request), person)
                return redirect("pad", play.uid)
    passes.admit_guest(request, link, "")
    return redirect(night)


@carries(Traffic.LIVE_STATE)
@access.guests_too
@require_safe
def next_game(request: HttpRequest, uid: str) -> HttpResponse:
    """What an open page must know: the game that follows a play, and its result's version."""
    play = get_object_or_404(Play.objects.with_results(), uid=uid)
    if play.deleted_at:  # Guests may no longer see it, but they are still at the table.
        _night, visitor = access.visit(request, Night, play.night.uid)
        answer = {}
    else:
        _play, visitor = access.visit(request, Play, uid)
        answer = {"result": version_of_result(play)}
    following = table.game_after(play, visitor)
    if following and _may_open(request, following):
        answer["url"] = reverse("pad", args=[following.uid])
        if not table.is_scored_beside(play, following):  # A table view leaves without asking.
            answer["table"] = reverse("table_view", args=[following.uid])
    return JsonResponse(answer)


def _may_open(request: HttpRequest, play: Play) -> bool:
    """A play that was moved to another night brings its guests to no other play there."""
    try:
        access.visit(request, Play, play.uid)
    except Http404:
        return False
    return True
