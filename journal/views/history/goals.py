"""The pages of challenges and seasons."""

import datetime
from typing import cast

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from journal import access
from journal.forms.goals import ChallengeForm, SeasonForm
from journal.models import Challenge, Season
from journal.models.goals import Goal
from journal.stats.group.challenges import progress_of
from journal.stats.group.seasons import leaders_of, table_of
from journal.stats.history.cache import history_of
from journal.views.common import form_data, get_or_post, offer_undo, redirect_in_journal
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
            rows=list(group.challenges.filter(deleted_at=None).select_related("player")),
            orders=latest_first,
            per_page=15,
            detail=lambda challenge: (challenge, progress_of(challenge, history)),
        ),
        "seasons": Table(
            template="journal/goals/_seasons.html",
            rows=list(group.seasons.filter(deleted_at=None)),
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
    context = {"goal": goal, "leaders": leaders_of(rows), "games": list(goal.kept_games())}
    return render_with_tables(request, "journal/goals/season.html", context, goal, {"table": table})


@get_or_post
def challenge_add(request: HttpRequest) -> HttpResponse:
    group = access.group(request)
    # In December, a new challenge runs to the end of the next year.
    year = (group.night_date() + datetime.timedelta(days=31)).year
    goal = Challenge(group=group, game_count=10, play_count=10)
    goal.starts_on = min(datetime.date(year, 1, 1), group.night_date())
    goal.ends_on = datetime.date(year, 12, 31)
    return _edit(request, goal, _("A new challenge"))


@get_or_post
def season_add(request: HttpRequest) -> HttpResponse:
    group = access.group(request)
    today = group.night_date()
    goal = Season(group=group, starts_on=today, ends_on=today + _SEASON_LENGTH)
    return _edit(request, goal, _("A new season"))


@get_or_post
def goal_edit(request: HttpRequest, uid: str, model: type[Goal]) -> HttpResponse:
    goal = access.find(request, model, uid)
    return _edit(request, goal, str(goal))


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


def _edit(request: HttpRequest, goal: Goal, title: str) -> HttpResponse:
    data = form_data(request)
    form = (
        ChallengeForm(data, goal)
        if isinstance(goal, Challenge)
        else SeasonForm(data, cast(Season, goal))
    )
    if form.is_valid():
        return redirect(form.save())
    return render(request, "journal/goals/edit.html", {"form": form, "goal": goal, "title": title})
