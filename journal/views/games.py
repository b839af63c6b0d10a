from django.db.models import Count, F, Max, Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from journal import access
from journal.forms.records import GameForm
from journal.models import Game, Play
from journal.stats.games import summarise_game
from journal.stats.results import load_results
from journal.views.common import edit, first_page, form_data, get_or_post


@require_safe
def game_list(request: HttpRequest) -> HttpResponse:
    counted = Q(plays__deleted_at=None, plays__finished_at__isnull=False, plays__in_stats=True)
    games = access.group(request).games.annotate(
        play_count=Count("plays", filter=counted),
        last_played=Max("plays__night__date", filter=counted),
    )
    games = games.order_by(F("last_played").desc(nulls_last=True), "name_key")
    return render(request, "journal/games/list.html", {"games": games})


@require_safe
def game_detail(request: HttpRequest, uid: str) -> HttpResponse:
    game = access.find(request, Game, uid)
    plays = game.plays.finished().with_results().newest_first()
    if before := request.GET.get("before"):
        plays = plays.before(access.find(request, Play, before))
    page, last = first_page(plays)
    summary = summarise_game(load_results(game.group, game=game))
    context = {"game": game, "summary": summary, "plays": page, "last": last}
    return render(request, "journal/games/detail.html", context)


@get_or_post
def game_edit(request: HttpRequest, uid: str) -> HttpResponse:
    form = GameForm(form_data(request), instance=access.find(request, Game, uid))
    return edit(request, form, "journal/edit.html")
