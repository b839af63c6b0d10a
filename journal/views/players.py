"""The list of players, a player's page, and adding, editing and merging players."""

from django.contrib import messages
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from journal import access
from journal.corrections import merging
from journal.corrections.lookalikes import lookalikes
from journal.filters import comparisons
from journal.filters.filter import Filter
from journal.filters.nights import FoundNights
from journal.forms.picking import PickForm
from journal.forms.players import NewPlayerForm, PlayerForm
from journal.goals.seasons import titles_of
from journal.language.locales import sort_key
from journal.models import Player
from journal.shelf.favourites import shelf_of
from journal.stats.history.cache import history_of
from journal.stats.history.selection import ALL_TIME, Span
from journal.stats.players.details import TastesTally
from journal.stats.players.summary import PlayerSummary, PlayerTally
from journal.stats.tallies.standings import Standing, StandingsTally
from journal.views.changes import announce_change, change_with_pick
from journal.views.common import form_data, get_or_post, redirect_if_merged, redirect_in_journal
from journal.views.filtering import reader_of, redirect_with_filter, takes_a_filter
from journal.views.tables import Order, Table, render_with_tables


@require_safe
def player_list(request: HttpRequest) -> HttpResponse:
    group = access.group(request)
    found = {standing.player: standing for standing in history_of(group).summarise(StandingsTally)}
    players = sorted(group.players.all(), key=sort_key)
    rows = [found.get(player) or Standing(player) for player in players if not player.is_bot]
    rows.sort(key=lambda standing: (bool(standing.player.archived_at), -standing.plays))
    table = Table(
        rows=rows,
        name_of=lambda standing: standing.player.name,
        orders={
            "plays": Order(_("Most plays")),
            "wins": Order(_("Most wins"), lambda standing: -standing.wins),
        },
        few=12,
    )
    context = {
        "table": table.open(request),
        "bots": [player for player in players if player.is_bot],
        "lookalikes": lookalikes(group, players),
    }
    return render(request, "journal/players/list.html", context)


@require_POST
def player_add(request: HttpRequest) -> HttpResponse:
    form = NewPlayerForm(request.POST)
    if form.is_valid():
        Player.add(access.group(request), " ".join(form.cleaned_data["name"].split()))
    else:
        messages.error(request, _("Type a name, in 60 characters or fewer."))
    return redirect_in_journal(request, "players")


@require_safe
@takes_a_filter
def player_detail(request: HttpRequest, uid: str) -> HttpResponse:
    player = access.find(request, Player, uid)
    if player.uid != uid:
        return redirect_with_filter(request, player)
    chosen = Filter.read(player.group, request.GET)
    theirs = chosen.about("player", player)
    if chosen.has("only"):  # "Nobody else" must not shut out the person whose page it is.
        chosen = theirs
    history, among = chosen.history, chosen.selection
    summary = history.summarise(PlayerTally, player.pk, among=among)
    year = max(summary.dates).year if summary.dates else None
    is_you = player == reader_of(request)
    context = {
        "player": player,
        "is_you": is_you,
        "filter": chosen,
        "among": theirs,
        "firsts": _first_plays(theirs, player, year),
        "before": comparisons.before(theirs, summary.standing.plays),
        "year": year,
        "summary": summary,
        "tastes": history.summarise(TastesTally, player.pk, among=among),
        "nights": FoundNights(theirs).count(),
        "shelf": shelf_of(player),
        "titles": titles_of(player, history),
        "may_be_the_visitor": _may_be_the_visitor(request, player),
    }
    title, tables = _("You") if is_you else player, _tables_of(summary)
    return render_with_tables(request, "journal/players/detail.html", context, title, tables)


@get_or_post
def player_edit(request: HttpRequest, uid: str) -> HttpResponse:
    player = access.find(request, Player, uid)
    if moved := redirect_if_merged(request, player, uid):
        return moved
    form = PlayerForm(form_data(request), instance=player)
    if form.is_valid():
        announce_change(request, form.apply())
        return redirect(player)
    merge = PickForm(None, _others(player), _("The same person as")).besides(player)
    context = {
        "form": form,
        "object": player,
        "merge": merge,
        "is_unclaimed": _is_unclaimed(player),
    }
    return render(request, "journal/players/edit.html", context)


@require_POST
def player_merge(request: HttpRequest, uid: str) -> HttpResponse:
    player = access.find(request, Player, uid)
    if moved := redirect_if_merged(request, player, uid):
        return moved
    form = PickForm(request.POST, _others(player))
    into = change_with_pick(request, form, lambda other: merging.merge_players(player, other))
    return redirect(into or player)


@require_POST
def player_distinguish(request: HttpRequest, uid: str) -> HttpResponse:
    """Turns down the suggestion that two players are one person."""
    player = access.find(request, Player, uid)
    form = PickForm(request.POST, _others(player))
    if form.is_valid():
        player.distinct_from.add(form.cleaned_data["other"])
    return redirect_in_journal(request, "players")


def _first_plays(theirs: Filter, player: Player, year: int | None) -> Filter:
    """Over all time every game was new once, so then only their latest year counts."""
    if year and theirs.span == ALL_TIME:
        theirs = theirs.during(Span.of_year(year))
    return theirs.about("new_to", player)


def _tables_of(summary: PlayerSummary) -> dict[str, Table]:
    return {
        "company": Table(
            template="journal/players/_company.html",
            rows=summary.company,
            name_of=lambda row: row.player.name,
            orders={"plays": Order(_("Most plays"))},
            few=3,
        ),
        "played": Table(
            template="journal/players/_most_played.html",
            rows=summary.most_played,
            name_of=lambda row: row.game,
            orders={"plays": Order(_("Most plays"))},
            few=3,
        ),
        "games": Table(
            template="journal/players/_games.html",
            rows=summary.games,
            name_of=lambda row: row.game,
            orders={
                "best": Order(_("Best first")),
                "plays": Order(_("Most plays"), lambda row: -row.standing.plays),
                "wins": Order(_("Most wins"), lambda row: -row.standing.wins),
            },
            few=10,
        ),
        "rivals": Table(
            template="journal/players/_rivals.html",
            rows=summary.rivalries,
            name_of=lambda row: row.opponent.name,
            orders={
                "plays": Order(_("Most plays")),
                "ahead": Order(_("Most often beaten"), lambda row: -row.ahead),
                "behind": Order(_("Most often ahead"), lambda row: -row.behind),
            },
            few=8,
        ),
    }


def _is_unclaimed(player: Player) -> bool:
    return Player.unclaimed(player.group).contains(player)


def _may_be_the_visitor(request: HttpRequest, player: Player) -> bool:
    """Whether to offer the visitor this player's history as their own."""
    own = access.memberships(request).get(group=player.group_id).player
    if own is None:
        return _is_unclaimed(player)
    if own == player:
        return False
    return bool(lookalikes(player.group, [own, player])) and _is_unclaimed(player)


def _others(player: Player) -> QuerySet[Player]:
    return player.group.players.exclude(pk=player.pk)
