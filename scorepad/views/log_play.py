"""Log a play, which enters or corrects a result without a pad."""

import datetime
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import ngettext

from journal import access
from journal.models import Campaign, Group, Play
from journal.plays import campaigns
from journal.views.common import form_data, get_or_post
from scorepad.forms.log.form import LoggedPlay, locked
from scorepad.forms.log.outcome import LoggingError
from scorepad.models.pads import ScoresWouldBeLostError
from scorepad.pads.starting import game_called
from scorepad.scoring.results import UnreadableSumError


@get_or_post
def log_play(request: HttpRequest) -> HttpResponse:
    group = access.group(request)
    initial, like = _starting_point(request, group)

    def read_form() -> LoggedPlay:
        return LoggedPlay(form_data(request), group, initial=initial, like=like)

    logged, plays = _save_if_ready(request, group, read_form)
    if not plays:
        return _show(request, logged)
    last = plays[-1]
    wants_another = "another" in request.POST
    if wants_another or len(plays) > 1:
        words = ngettext(
            "Logged a play of %(game)s.", "Logged %(count)s plays of %(game)s.", len(plays)
        )
        messages.success(request, words % {"count": len(plays), "game": last.game})
    if wants_another:
        return redirect(reverse("log_play", query={"after": last.uid, "journal": group.uid}))
    return redirect(last)


@get_or_post
def correct_play(request: HttpRequest, uid: str) -> HttpResponse:
    group = access.find(request, Play, uid).group

    def read_form() -> LoggedPlay:
        return LoggedPlay(form_data(request), group, group.plays.with_facts().get(uid=uid))

    logged, plays = _save_if_ready(request, group, read_form, uid)
    return redirect(plays[0]) if plays else _show(request, logged)


def _save_if_ready(
    request: HttpRequest, group: Group, read_form: Callable[[], LoggedPlay], play_uid: str = ""
) -> tuple[LoggedPlay, list[Play]]:
    """Returns the form, and any plays that it saved.

    The form is read only once the locks are held, so that nobody can change what it is about.
    """
    if request.method != "POST" or "redraw" in request.POST:
        return read_form(), []
    try:
        with locked(group, play_uid):
            logged = read_form()
            member = access.membership_in(request, group.uid)
            author = access.Visitor(request.user.get_username(), member.user)
            plays = logged.save(author) if logged.is_ready() else []
            return logged, plays
    except (LoggingError, ScoresWouldBeLostError, UnreadableSumError) as error:
        logged = read_form()  # The first one may hold records that were rolled back.
        logged.lineup.error = str(error)
        if isinstance(error, LoggingError):
            logged.doubt = error.doubts
        return logged, []


def _starting_point(request: HttpRequest, group: Group) -> tuple[dict[str, Any], Play | None]:
    """Returns the answers that the address suggests, and a play to copy the people from."""
    query = request.GET
    initial: dict[str, Any] = {}
    like = None
    if query.get("after"):
        like = access.find(request, group.plays.with_facts(), query["after"])
        initial = {"day": like.night.date, "game": like.game.uid, "follows_another": True}
    elif query.get("campaign"):
        campaign = access.find(request, Campaign.objects.filter(group=group), query["campaign"])
        initial = {"game": campaign.game.uid}
        like = campaigns.latest_play(campaign)
    if game := query.get("game", "").replace("\0", "")[:200].strip():
        found = game_called(group, game)
        initial["game"] = found.uid if found.pk else found.name
    with suppress(ValueError):
        initial["day"] = datetime.date.fromisoformat(query.get("day", ""))
    return initial, like


def _show(request: HttpRequest, logged: LoggedPlay) -> HttpResponse:
    context = {
        "logged": logged,
        "play": logged.play,
        "form": logged.form,
        "lineup": logged.lineup,
        "facts": logged.facts,
    }
    return render(request, "scorepad/start/log.html", context)
