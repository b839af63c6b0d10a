"""The home page, and starting a play or changing its line-up."""

import datetime

from django.contrib import messages
from django.contrib.sessions.backends.base import SessionBase, UpdateError
from django.db import transaction
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from django.views.decorators.http import require_POST, require_safe

from journal import access
from journal.forms.facts import FactsForm, facts_of, usual_expansions
from journal.forms.fields.scenarios import scenarios_text
from journal.models import Campaign, Game, Group, Night, Play
from journal.models.fields import is_uid, new_uid
from journal.nights.cards import night_cards
from journal.nights.planning import voted_for_tonight
from journal.plays import campaigns
from journal.search import recent_names
from journal.search.game_names import other_names
from journal.views.common import form_data, get_or_post, redirect_in_journal
from journal.views.finders import Found, answer, game_entries
from scorepad.forms.lineup.form import Lineup
from scorepad.forms.lineup.suggestions import Suggestion, games_of_sheets, games_to_offer
from scorepad.models import Pad
from scorepad.models.pads import ScoresWouldBeLostError
from scorepad.pads import starting
from scorepad.server.chores import backups

_RECENT_GAMES = 6
_LONGEST_NAME = 200


@require_safe
def home(request: HttpRequest) -> HttpResponse:
    if not access.memberships(request).exists():
        return redirect("account")
    member = access.membership(request)
    group = member.group
    tonight = group.night_date()
    _stay_signed_in(request.session, str(tonight))
    voted = voted_for_tonight(group)
    recent = [game for game in games_to_offer(group, _RECENT_GAMES) if game not in voted]
    context = {
        "unfinished": list(_unfinished(group)),
        "recent_games": [*voted, *recent][:_RECENT_GAMES],
        "latest": night_cards(list(group.nights.worth_listing().begun_by(tonight)[:1])),
        "planned": group.nights.all().planned_after(tonight)[:1],
        "tonight": tonight,
        "yesterday": tonight - datetime.timedelta(days=1),
        "group": group,
        "has_backup_failed": member.is_owner and bool(backups.failure),
    }
    return render(request, "scorepad/start/home.html", context)


@require_safe
def find_game(request: HttpRequest) -> HttpResponse:
    group = access.group(request)
    unplayed = (
        Found(game.name, game.name, game.colour, other_names=other_names(game))
        for game in games_of_sheets(group)
    )
    return answer(request, [*game_entries(recent_names.games(group)), *unplayed])


@get_or_post
def new_play(request: HttpRequest) -> HttpResponse:
    name = request.GET.get("game", "").strip()
    if not name or len(name) > _LONGEST_NAME or "\0" in name:
        words = _("Type the game's name, in %(most)s characters or fewer.")
        messages.error(request, words % {"most": _LONGEST_NAME})
        return redirect_in_journal(request, "home")
    night = access.find(request, Night, request.GET["night"]) if request.GET.get("night") else None
    group = _group_of_link(request, name, night)
    game = starting.game_called(group, name)
    # The form names its play in advance, so that after Back it leads to that play again.
    uid = request.GET.get("start", "")
    if is_uid(uid) and _unfinished(group).filter(uid=uid, game=game.pk or 0).exists():
        return _change_lineup(request, uid, {"start": uid})
    if not is_uid(uid) or Play.objects.filter(uid=uid).exists():
        uid = new_uid()
    campaign = None
    if wanted := request.GET.get("campaign"):
        campaign = access.find(request, Campaign.objects.filter(group=group), wanted)
    like = campaigns.latest_play(campaign) if campaign else None
    suggestion = Suggestion(game, None, night or _tonight(group), like)
    lineup = Lineup(form_data(request), suggestion)
    facts = FactsForm(form_data(request), game, _likely_facts(suggestion), is_new=True)
    if not (lineup.is_ready() and facts.is_ready()):
        context = {
            "lineup": lineup,
            "facts": facts,
            "fact_rows": facts.rows(suggestion.places.likely),
            "under_way": list(_unfinished(group).filter(game=game.pk or 0)),
            "night": night,
            "start": uid,
            "previously": campaign and campaigns.previously(campaign),
        }
        return render(request, "scorepad/start/lineup.html", context)
    with transaction.atomic():
        group.lock()  # Otherwise two phones could each add the same new game or player.
        game = starting.game_called(group, name)
        uid = "" if Play.objects.filter(uid=uid).exists() else uid
        pad = starting.start_play(game, lineup.teams(), lineup.win_rule, lineup.is_coop, night, uid)
        lineup.save_details()
        facts.apply(pad.play)
    _mention_unusual_count(request, game, pad.play)
    return redirect(pad)


@get_or_post
def change_lineup(request: HttpRequest, uid: str) -> HttpResponse:
    return _change_lineup(request, uid, {})


@require_POST
def rematch(request: HttpRequest, uid: str) -> HttpResponse:
    return redirect(starting.rematch(access.find(request, Play.objects.with_results(), uid)))


def _group_of_link(request: HttpRequest, game: str, night: Night | None) -> Group:
    """For someone in several journals, a link may lead to another than the one in view."""
    linked = night or access.own(request, Game._base_manager.all()).filter(uid=game).first()
    if linked:
        return access.membership_in(request, linked.group.uid).group
    return access.group(request)


def _change_lineup(request: HttpRequest, uid: str, context: dict[str, object]) -> HttpResponse:
    play = access.find(request, Play.objects.with_facts(), uid)
    lineup = Lineup(form_data(request), Suggestion(play.game, play, play.night))
    facts = FactsForm(form_data(request), play.game, facts_of(play), is_new=False)
    if lineup.is_ready() and facts.is_ready():
        try:
            return redirect(_rearrange(request, Pad.of(play), facts))
        except ScoresWouldBeLostError as error:
            lineup.error = str(error)
    rows = facts.rows(lineup.suggestion.places.likely)
    context = {"lineup": lineup, "facts": facts, "fact_rows": rows, **context}
    return render(request, "scorepad/start/lineup.html", context)


@transaction.atomic
def _rearrange(request: HttpRequest, pad: Pad, facts: FactsForm) -> Pad:
    """Reads the line-up again under the locks, and applies it to the play as it then is."""
    Pad.objects.select_for_update().get(pk=pad.pk)
    before = Play.objects.with_results().get(pk=pad.play_id)
    before.group.lock()
    play = Play.objects.with_results().get(pk=before.pk)
    lineup = Lineup(request.POST, Suggestion(play.game, play, play.night))
    teams = lineup.teams() if lineup.is_ready() else []
    if not teams:
        raise ScoresWouldBeLostError(_("The players changed meanwhile. Check them, and save."))
    pad.rearrange(teams, lineup.win_rule, lineup.is_coop)
    lineup.save_details()
    facts.apply(pad.play)
    _mention_reassigned_columns(request, before)
    return pad


def _mention_reassigned_columns(request: HttpRequest, before: Play) -> None:
    after = {side.pk: side for side in Play.objects.with_results().get(pk=before.pk).sides.all()}
    for side in before.sides.all():
        if side.pk in after and set(side.seats.all()).isdisjoint(after[side.pk].seats.all()):
            words = _("The column of %(before)s now belongs to %(after)s.")
            messages.info(request, words % {"before": side, "after": after[side.pk]})


def _tonight(group: Group) -> Night | None:
    return group.nights.kept().filter(date=group.night_date()).first()


def _likely_facts(suggestion: Suggestion) -> dict[str, object]:
    game, like = suggestion.game, suggestion.like
    return {
        "place": suggestion.place,
        "scenario": scenarios_text(campaigns.scenarios_to_retry(like)) if like else "",
        "campaign": like.campaign.name if like and like.campaign else "",
        "expansions": list(like.expansions.all()) if like else usual_expansions(game),
    }


def _unfinished(group: Group) -> QuerySet[Play]:
    plays = group.plays.uncounted().kept().filter(finished_at=None)
    return plays.with_results().select_related("night__group").newest_first()


def _mention_unusual_count(request: HttpRequest, game: Game, play: Play) -> None:
    count = len(play.seats())
    if game.suits(count):
        return
    fewest, most = game.min_players or 1, game.max_players
    if not most:
        usual = f"{fewest}+"
    elif most in (1, fewest):
        usual = str(most)
    else:
        usual = f"{fewest}–{most}"
    words = ngettext(
        "%(game)s is for %(range)s player. Scoring for %(seated)s anyway.",
        "%(game)s is for %(range)s players. Scoring for %(seated)s anyway.",
        most or fewest,
    )
    messages.info(request, words % {"game": game, "range": usual, "seated": count})


def _stay_signed_in(session: SessionBase, today: str) -> None:
    """Saving the session renews its cookie. On a full disk, that can wait for another visit."""
    if session.get("seen") != today:
        session["seen"] = today
        try:
            session.save()
        except UpdateError:
            session.modified = False
