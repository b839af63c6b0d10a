from django.contrib import messages
from django.contrib.sessions.backends.base import SessionBase, UpdateError
from django.db import transaction
from django.db.models import OuterRef, QuerySet, Subquery
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST, require_safe

from journal import access
from journal.models import Game, Group, Night, Play
from journal.models.fields import match_key
from journal.night_cards import night_cards
from journal.views.common import form_data, get_or_post
from scorepad import starting
from scorepad.forms.lineup import Lineup
from scorepad.models import Pad
from scorepad.models.pads import ScoresWouldBeLostError
from scorepad.rules.sheets import built_in_sheets

_RECENT_GAMES = 6
_LONGEST_NAME = 200


@require_safe
def home(request: HttpRequest) -> HttpResponse:
    if not access.memberships(request).exists():
        return redirect("account")
    group = access.group(request)
    tonight = group.night_date()
    _stay_signed_in(request.session, str(tonight))
    latest_play = Subquery(
        Play.objects.filter(game=OuterRef("pk")).order_by("-pk").values("pk")[:1]
    )
    games = list(group.games.select_related("cover").order_by(latest_play.desc(nulls_last=True)))
    names, ids = {game.name_key for game in games}, {game.bgg_id for game in games} - {None}
    for sheet in [*(own.sheet for own in group.ownsheets.kept()), *built_in_sheets().values()]:
        if match_key(sheet.name) not in names and sheet.bgg_id not in ids:
            names.add(match_key(sheet.name))
            games.append(Game(**sheet.model_dump(include={"name", "min_players", "max_players"})))
    context = {
        "unfinished": _unfinished(group),
        "recent_games": games[:_RECENT_GAMES],
        "games": games,
        "latest": night_cards(group, list(group.nights.worth_listing()[:1])),
        "tonight": tonight,
        "group": group,
    }
    return render(request, "scorepad/home.html", context)


@get_or_post
def new_play(request: HttpRequest) -> HttpResponse:
    name = request.GET.get("game", "").strip()
    if not name or len(name) > _LONGEST_NAME or "\0" in name:
        messages.error(request, f"Type the game's name, in {_LONGEST_NAME} characters or fewer.")
        return redirect("home")
    night = access.find(request, Night, request.GET["night"]) if request.GET.get("night") else None
    # For someone in several journals, the link may lead to another than the one in view.
    linked = night or access.own(request, Game.objects.all()).filter(uid=name).first()
    group = linked.group if linked else access.group(request)
    lineup = Lineup(form_data(request), starting.game_called(group, name))
    if not lineup.is_ready():
        under_way = _unfinished(group).filter(game=lineup.game.pk)
        return render(
            request,
            "scorepad/lineup.html",
            {"lineup": lineup, "under_way": under_way, "night": night},
        )
    with transaction.atomic():
        group.lock()  # Or two phones could each add the same new game or player.
        game = starting.game_called(group, name)
        pad = starting.start_play(game, lineup.teams(), lineup.win_rule, lineup.is_coop, night)
    _mention_unusual_count(request, game, pad.play)
    return redirect(pad)


@get_or_post
def change_lineup(request: HttpRequest, uid: str) -> HttpResponse:
    play = access.find(request, Play.objects.with_results(), uid)
    lineup = Lineup(form_data(request), play.game, play)
    if lineup.is_ready():
        try:
            with transaction.atomic():
                pad = Pad.of(play)
                pad.rearrange(lineup.teams(), lineup.win_rule, lineup.is_coop)
        except ScoresWouldBeLostError as error:
            lineup.error = str(error)
        else:
            return redirect(pad)
    return render(request, "scorepad/lineup.html", {"lineup": lineup})


@require_POST
def rematch(request: HttpRequest, uid: str) -> HttpResponse:
    return redirect(starting.rematch(access.find(request, Play.objects.with_results(), uid)))


def _unfinished(group: Group) -> QuerySet[Play]:
    plays = group.plays.uncounted().kept().filter(finished_at=None)
    return plays.with_results().select_related("night__group").newest_first()


def _mention_unusual_count(request: HttpRequest, game: Game, play: Play) -> None:
    count = len(play.seats())
    if not game.suits(count):
        messages.info(request, f"{game} is for {game.player_range}. Scoring for {count} anyway.")


def _stay_signed_in(session: SessionBase, today: str) -> None:
    """Saving the session renews its cookie. On a full disk, that can wait for another visit."""
    if session.get("seen") != today:
        session["seen"] = today
        try:
            session.save()
        except UpdateError:
            session.modified = False
