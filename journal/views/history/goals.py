"""The pages of challenges and seasons."""

import datetime
from typing import cast

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from journal import access
from journal.filters import stored
from journal.filters.filter import Filter, refuse_other_names
from journal.forms.goals import ChallengeForm, SeasonForm
from journal.goals.challenges import progress_of
from journal.goals.seasons import contests_of, leaders_of, table_of
from journal.models import Challenge, Season
from journal.models.goals import Goal
from journal.stats.history.cache import history_of
from journal.stats.history.selection import ALL_TIME, Span
from journal.views.common import form_data, get_or_post, offer_undo, redirect_in_journal
from journal.views.filtering import takes_a_filter
from journal.views.history.play_list import OF_A_LIST, page_of
from journal.views.tables import Order, Table, render_with_tables

_SEASON_LENGTH = datetime.timedelta(days=90)
_MOST_PLAYS_IN_A_ROW = 25


@require_safe
def goal_list(request: HttpRequest) -> HttpResponse:
    group = access.group(request)
    history = history_of(group)
    latest_first = {"latest": Order(_("Latest first"))}
    tables = {
        "challenges": Table(
            template="journal/goals/_challenges.html",
            rows=list(stored.with_conditions(group.challenges.filter(deleted_at=None))),
            orders=latest_first,
            per_page=15,
            detail=lambda challenge: (challenge, progress_of(challenge, history)),
        ),
        "seasons": Table(
            template="journal/goals/_seasons.html",
            rows=list(stored.with_conditions(group.seasons.filter(deleted_at=None))),
            orders=latest_first,
            per_page=15,
            detail=lambda season: (season, leaders_of(table_of(season, history))),
        ),
    }
    title = _("Challenges and seasons")
    return render_with_tables(request, "journal/goals/list.html", {}, title, tables)


@require_safe
def challenge_detail(request: HttpRequest, uid: str) -> HttpResponse:
    goal = access.find(request, Challenge, uid)
    progress = progress_of(goal, history_of(goal.group))
    has_rows = goal.kind != Challenge.Kind.PLAYS and 1 < progress.each <= _MOST_PLAYS_IN_A_ROW
    table = Table(
        template="journal/goals/_lines.html",
        rows=[line for line in progress.lines if line.game or has_rows],
        name_of=lambda line: line.game or "",
        orders={"plays": Order(_("Most plays"))},
        few=20,
    )
    context = {"goal": goal, "progress": progress, "has_rows": has_rows}
    return render_with_tables(
        request, "journal/goals/challenge.html", context, goal, {"games": table}
    )


@require_safe
def season_detail(request: HttpRequest, uid: str) -> HttpResponse:
    goal = access.find(request, Season, uid)
    rows = table_of(goal, history_of(goal.group))
    table = Table(
        template="journal/goals/_league.html",
        rows=rows,
        name_of=lambda row: row.player.name,
        orders={
            "points": Order(_("Most points")),
            "average": Order(_("Best average"), lambda row: -row.average),
            "wins": Order(_("Most wins"), lambda row: -row.wins),
        },
        few=12,
    )
    games = list(goal.listed_games().filter(deleted_at=None).order_by("pk"))
    context = {"goal": goal, "leaders": leaders_of(rows), "games": games}
    return render_with_tables(request, "journal/goals/season.html", context, goal, {"table": table})


@require_safe
@takes_a_filter
def goal_plays(request: HttpRequest, uid: str, model: type[Goal]) -> HttpResponse:
    """The plays that it counted, which the address's filter can narrow to one game or person."""
    goal = access.find(request, model, uid)
    refuse_other_names(request.GET, allowed=OF_A_LIST)
    chosen = Filter.read(goal.group, request.GET)
    if isinstance(goal, Challenge):
        progress = progress_of(goal, chosen.history)
        plays = progress.plays if chosen.has("game") else progress.counted
    else:
        plays = contests_of(cast(Season, goal), chosen.history)
    context = page_of(request, chosen.within(play.id for play in plays))
    return render(request, "journal/goals/plays.html", {**context, "goal": goal})


@get_or_post
@takes_a_filter
def challenge_add(request: HttpRequest) -> HttpResponse:
    group = access.group(request)
    # In December, a new challenge runs to the end of the next year.
    year = (group.night_date() + datetime.timedelta(days=31)).year
    start = min(datetime.date(year, 1, 1), group.night_date())
    goal = Challenge(group=group, game_count=10, play_count=10)
    return _add(request, goal, Span(start, datetime.date(year, 12, 31)), _("A new challenge"))


@get_or_post
@takes_a_filter
def season_add(request: HttpRequest) -> HttpResponse:
    group = access.group(request)
    today = group.night_date()
    usual = Span(today, today + _SEASON_LENGTH)
    return _add(request, Season(group=group), usual, _("A new season"))


@get_or_post
def goal_edit(request: HttpRequest, uid: str, model: type[Goal]) -> HttpResponse:
    goal = access.find(request, model, uid)
    return _edit(request, goal, stored.filter_of(goal), str(goal))


@require_POST
def goal_delete(request: HttpRequest, uid: str, model: type[Goal]) -> HttpResponse:
    goal = access.find(request, model, uid)
    goal.discard()
    undo_url = reverse(f"{model._meta.model_name}_restore", args=[uid])
    offer_undo(request, _("Deleted %(name)s.") % {"name": goal}, undo_url)
    return redirect_in_journal(request, "challenges")


@require_POST
def goal_restore(request: HttpRequest, uid: str, model: type[Goal]) -> HttpResponse:
    goal = access.find(request, model, uid)
    goal.restore()
    return redirect(goal)


def _add(request: HttpRequest, goal: Goal, usual: Span, title: str) -> HttpResponse:
    """The form starts from the address's filter, and takes whichever dates that gives."""
    chosen = Filter.read(goal.group, request.GET)
    goal.starts_on = chosen.span.start if chosen.has("start") else usual.start
    goal.ends_on = chosen.span.end if chosen.has("end") else usual.end
    return _edit(request, goal, chosen.during(ALL_TIME), title)


def _edit(request: HttpRequest, goal: Goal, chosen: Filter, title: str) -> HttpResponse:
    data = form_data(request)
    form = (
        ChallengeForm(data, goal, chosen)
        if isinstance(goal, Challenge)
        else SeasonForm(data, cast(Season, goal), chosen)
    )
    if form.is_valid():
        return redirect(form.save())
    return render(request, "journal/goals/edit.html", {"form": form, "goal": goal, "title": title})
