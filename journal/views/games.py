"""The list of games, a game's page, and editing, merging and deleting a game."""

from collections import Counter

from django.contrib import messages
from django.db import transaction
from django.db.models import QuerySet, prefetch_related_objects
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from journal import access
from journal.charts.columns import histogram
from journal.charts.lines import score_lines
from journal.corrections import merging
from journal.filters.filter import Filter
from journal.filters.nights import FoundNights
from journal.forms.games import GameForm
from journal.forms.picking import PickForm
from journal.forms.shelf_filters import ShelfForm
from journal.keepsakes import albums
from journal.models import Game
from journal.models.changes import ChangeError
from journal.shelf.boxes import box_of
from journal.shelf.costs import costs_of
from journal.shelf.covers import without_covers
from journal.stats.games.details import DetailsTally
from journal.stats.games.summary import GameTally
from journal.views.changes import announce_change, change_with_pick
from journal.views.common import (
    form_data,
    get_or_post,
    offer_undo,
    pages_wanted,
    redirect_if_merged,
    redirect_in_journal,
    rows_to_skip,
)
from journal.views.filtering import page_of_plays, redirect_with_filter, takes_a_filter
from journal.views.game_tables import campaigns_table, part_tables, players_table, sheet_rows
from journal.views.tables import render_with_tables

_BOXES_A_PAGE = 24
_PHOTOS_SHOWN = 6
_PLAYS_SHOWN = 4


@require_safe
def game_list(request: HttpRequest) -> HttpResponse:
    member = access.membership(request)
    form = ShelfForm(request.GET, member.group)
    found = form.boxes()
    start = rows_to_skip(request)
    end = start + _BOXES_A_PAGE * pages_wanted(request)
    prefetch_related_objects([box.game for box in found[start:end]], "cover")
    context = {
        "form": form,
        "count": len(found),
        "has_covers_to_fetch": member.is_owner and without_covers(member.group).exists(),
        "boxes": found[start:end],
        "after": end if end < len(found) else None,
    }
    return render(request, "journal/games/list.html", context)


@require_safe
@takes_a_filter
def game_detail(request: HttpRequest, uid: str) -> HttpResponse:
    game = access.find(request, Game.objects.select_related("group", "cover"), uid)
    if game.uid != uid:
        return redirect_with_filter(request, game)
    chosen = Filter.read(game.group, request.GET).without("game")
    of_the_game = chosen.about("game", game)
    history, among = chosen.history, of_the_game.selection
    page, last = page_of_plays(request, of_the_game, _PLAYS_SHOWN)
    summary = history.summarise(GameTally, among=among)
    details = history.summarise(DetailsTally, among=among)
    photos = FoundNights(of_the_game).photos_among(albums.photos_of(game.group, chosen.span))
    parts = [(part, part_tables(part)) for part in details.parts]
    tables = {"players": players_table(summary), "campaigns": campaigns_table(game)}
    for part, tables_of_part in parts:
        for name, table in tables_of_part.items():
            tables[f"{part.contest}-{name}"] = table
    box = box_of(game, history)
    context = {
        "game": game,
        "box": box,
        "costs": costs_of([box]),
        "filter": chosen,
        "among": of_the_game,
        "summary": summary,
        "sheet_rows": sheet_rows(game, summary),
        "details": details,
        "parts": parts,
        "bases": _bases_of(game, chosen),
        "lines": score_lines(summary),
        "spread": histogram(summary),
        "photos": photos.order_by("-date", "pk")[:_PHOTOS_SHOWN],
        "plays": page,
        "last": last,
        "uncounted": of_the_game.kept_out,
    }
    return render_with_tables(request, "journal/games/detail.html", context, game, tables)


@get_or_post
def game_edit(request: HttpRequest, uid: str) -> HttpResponse:
    game = access.find(request, Game, uid)
    if moved := redirect_if_merged(request, game, uid):
        return moved
    form = GameForm(form_data(request), instance=game)
    if form.is_bound:
        with transaction.atomic():
            # Without the lock, two people could each make one game the other's expansion.
            game.group.lock()
            if form.is_valid():
                announce_change(request, form.apply())
                return redirect(game)
    context = {
        "form": form,
        "object": game,
        "merge": PickForm(None, _others(game), _("The same game as")).besides(game),
        "has_plays": game.plays.kept().exists() or game.expanded_plays.kept().exists(),
    }
    return render(request, "journal/games/edit.html", context)


@require_POST
def game_merge(request: HttpRequest, uid: str) -> HttpResponse:
    game = access.find(request, Game, uid)
    if moved := redirect_if_merged(request, game, uid):
        return moved
    form = PickForm(request.POST, _others(game))
    into = change_with_pick(request, form, lambda other: merging.merge_games(game, other))
    return redirect(into or game)


@require_POST
def game_delete(request: HttpRequest, uid: str) -> HttpResponse:
    game = access.find(request, Game, uid)
    if moved := redirect_if_merged(request, game, uid):
        return moved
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


def _bases_of(expansion: Game, chosen: Filter) -> list[tuple[Game, int]]:
    """The games that it was played with as an expansion, and how often, the most frequent first."""
    if not expansion.expanded_plays.exists():  # This spares most games a pass over every play.
        return []
    plays = [play for play in chosen.plays if play.in_stats and expansion in play.facts.expansions]
    return Counter(play.game for play in plays).most_common()


def _others(game: Game) -> QuerySet[Game]:
    return game.group.games.filter(deleted_at=None).exclude(pk=game.pk)
