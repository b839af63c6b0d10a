import datetime

from django.contrib import messages
from django.db.models import Count, Exists, OuterRef, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from journal import _offers, access, merging
from journal.charts.columns import histogram
from journal.charts.lines import score_lines
from journal.forms.filters import PeriodForm
from journal.forms.people import GameForm, PickForm
from journal.models import Game, Play
from journal.models.changes import ChangeError
from journal.stats._details import DetailsTally
from journal.stats.games import GameTally
from journal.stats.groups import GroupTally
from journal.stats.history import history_of
from journal.views.changes import announce, attempt
from journal.views.common import (
    _refuse_if_merged,
    first_page,
    form_data,
    get_or_post,
    offer_undo,
    pages_wanted,
    redirect_in_journal,
)

_PHOTOS_SHOWN = 9


@require_safe
def game_list(request: HttpRequest) -> HttpResponse:
    group = access.group(request)
    summary = history_of(group).summarise(GroupTally)
    plays = dict(summary.most_played)
    games = [
        (game, plays.get(game, 0), summary.last_played.get(game))
        for game in group.games.filter(deleted_at=None).select_related("cover").order_by("name_key")
    ]
    games.sort(key=lambda row: row[2] or datetime.date.min, reverse=True)
    return render(request, "journal/games/list.html", {"games": games})


@require_safe
def game_detail(request: HttpRequest, uid: str) -> HttpResponse:
    game = access.find(request, Game.objects.select_related("group", "cover"), uid)
    if game.uid != uid:
        return redirect(game)
    period = PeriodForm(request.GET, game.group)
    plays = game.plays.finished().filter(night__group=game.group, night__date__range=period.span)
    listed = plays.with_results().select_related("scenario").newest_first()
    if before := request.GET.get("before"):
        listed = listed.before(access.find(request, Play, before))
    page, last = first_page(listed, pages_wanted(request))
    summary = period.history.summarise(GameTally, game.pk, span=period.span)
    photos = game.group.photos.kept().filter(Exists(plays.filter(pk=OuterRef("play"))))
    # The group's few are found by their index, where the game's many would each be read.
    uncounted = game.group.plays.uncounted().finished().filter(night__date__range=period.span)
    context = {
        "game": game,
        "period": period,
        "summary": summary,
        "details": period.history.summarise(DetailsTally, game.pk, span=period.span),
        "campaigns": _offers.campaigns(game),
        "bases": _bases_of(game),
        "lines": score_lines(summary),
        "spread": histogram(summary),
        "photos": photos.order_by("-play__night__date", "pk")[:_PHOTOS_SHOWN],
        "plays": page,
        "last": last,
        "uncounted": sum(pk == game.pk for pk in uncounted.values_list("game", flat=True)),
    }
    return render(request, "journal/games/detail.html", context)


@get_or_post
def game_edit(request: HttpRequest, uid: str) -> HttpResponse:
    game = access.find(request, Game, uid)
    if refusal := _refuse_if_merged(request, game, uid):
        return refusal
    form = GameForm(form_data(request), instance=game)
    if form.is_valid():
        announce(request, form.apply())
        return redirect(game)
    context = {
        "form": form,
        "object": game,
        "merge": PickForm(None, _others(game), "The same game as"),
        "has_plays": game.plays.kept().exists() or game.expanded_plays.kept().exists(),
    }
    return render(request, "journal/games/edit.html", context)


@require_POST
def game_merge(request: HttpRequest, uid: str) -> HttpResponse:
    game = access.find(request, Game, uid)
    if refusal := _refuse_if_merged(request, game, uid):
        return refusal
    form = PickForm(request.POST, _others(game))
    return redirect(attempt(request, form, lambda other: merging.merge_games(game, other)) or game)


@require_POST
def game_delete(request: HttpRequest, uid: str) -> HttpResponse:
    game = access.find(request, Game, uid)
    if refusal := _refuse_if_merged(request, game, uid):
        return refusal
    try:
        game.discard()
    except ChangeError as error:
        messages.error(request, str(error))
        return redirect(game)
    undo_url = reverse("game_restore", args=[game.uid])
    offer_undo(request, _("Deleted %(game)s.") % {"game": game}, undo_url)
    return redirect_in_journal(request, "games")


@require_POST
def game_restore(request: HttpRequest, uid: str) -> HttpResponse:
    game = access.find(request, Game, uid)
    game.restore()
    return redirect(game)


def _bases_of(expansion: Game) -> QuerySet[Game]:
    plays = expansion.expanded_plays.kept()
    return Game.objects.filter(plays__in=plays).annotate(uses=Count("plays")).order_by("-uses")


def _others(game: Game) -> QuerySet[Game]:
    return game.group.games.filter(deleted_at=None).exclude(pk=game.pk)
