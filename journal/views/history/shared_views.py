"""A kept view as the holder of its link sees it. No filter is read from the address here."""

from typing import Any

from django.contrib.auth.decorators import login_not_required
from django.http import FileResponse, Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.http import require_safe

from journal import access
from journal.charts.spreads import month_columns, weekday_columns
from journal.filters.answers import records_in
from journal.keepsakes.shared_views import SharedView
from journal.models import Link
from journal.stats.group.places import PlacesTally
from journal.stats.group.ratings import LeaderboardTally
from journal.stats.group.summary import GroupTally
from journal.views.accounts import link_spent
from journal.views.common import pages_wanted, rows_to_skip
from journal.views.history.stats import board_table, games_table
from journal.views.keepsakes.photos import send_photo
from journal.views.tables import render_with_tables

_PLAYS_A_PAGE = 24


@login_not_required
@require_safe
def view_link(request: HttpRequest, token: str) -> HttpResponse:
    if not (link := access.link(Link.Kind.VIEW, token)):
        return link_spent(request)
    shared = SharedView(link)
    history, among = shared.filter.history, shared.filter.selection
    summary = history.summarise(GroupTally, among=among)
    nights = summary.plays_by_night
    context = {
        **_context_of(shared),
        "summary": summary,
        "kept_out": shared.filter.kept_out,
        "lines": records_in(shared.filter, None),
        "place_stats": history.summarise(PlacesTally, among=among),
        "months": month_columns(nights),
        "weekdays": weekday_columns(nights),
        "latest": shared.filter.plays[-1].date if shared.filter.plays else None,
    }
    tables = {
        "board": board_table(history.summarise(LeaderboardTally, among=among)),
        "games": games_table(summary),
    }
    return render_with_tables(
        request, "journal/views/shared/stats.html", context, shared.view, tables
    )


@login_not_required
@require_safe
def view_plays(request: HttpRequest, token: str) -> HttpResponse:
    if not (link := access.link(Link.Kind.VIEW, token)):
        return link_spent(request)
    shared = SharedView(link)
    start = rows_to_skip(request)
    end = start + _PLAYS_A_PAGE * pages_wanted(request)
    context = {
        **_context_of(shared),
        "nights": shared.nights(start, end),
        "after": end if end < len(shared.filter.plays) else None,
    }
    return render(request, "journal/views/shared/plays.html", context)


@login_not_required
@require_safe
def view_photo(request: HttpRequest, token: str, uid: str, size: str) -> FileResponse:
    if not (link := access.link(Link.Kind.VIEW, token)):
        raise Http404
    shared = SharedView(link)
    photo = get_object_or_404(shared.view.group.photos, uid=uid)
    if not shared.shows(photo):
        raise Http404
    return send_photo(photo, size)


def _context_of(shared: SharedView) -> dict[str, Any]:
    """Templates get no filter, so no figure is a link, and no condition can be put into words."""
    plays = shared.filter.plays
    return {
        "shared_link": shared.link,
        "name": str(shared.view),
        "totals": {
            "plays": len(plays),
            "nights": len({play.date for play in plays}),
            "games": len({play.game.id for play in plays}),
        },
        "filter": None,
        "among": None,
    }
