"""The stats of a whole journal, and its year in review."""

import re
from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_safe

from journal import access
from journal.charts.calendar import calendar
from journal.charts.spreads import month_columns, weekday_columns
from journal.filters import comparisons
from journal.filters.conditions import Condition, FilterError
from journal.filters.filter import Filter
from journal.filters.names import READERS
from journal.filters.nights import FoundNights
from journal.goals.challenges import progress_of, running_on
from journal.keepsakes import albums
from journal.keepsakes.reviews import new_games_in, review_of
from journal.models import Copy
from journal.models.nights import EARLIEST_DATE
from journal.stats.group.places import PlacesTally
from journal.stats.group.ratings import LeaderboardTally, Rated
from journal.stats.group.summary import GroupSummary, GroupTally, neglected
from journal.stats.group.years import YearReview
from journal.stats.history.selection import ALL_TIME, Span
from journal.views.filtering import answer_for, reader_of, takes_a_filter
from journal.views.tables import Order, Table, render_with_tables

_YEAR_PHOTOS = 6
_CHALLENGES_SHOWN = 2
_WAITS = (6, 12, 24)  # A game gathers dust after so many months. The first is the usual wait.


@require_safe
@takes_a_filter
def group_stats(request: HttpRequest) -> HttpResponse:
    group = access.group(request)
    chosen = Filter.read(group, request.GET)
    history, among = chosen.history, chosen.selection
    summary = history.summarise(GroupTally, among=among)
    until_then = history.summarise(GroupTally, among=among.until_its_end())
    firsts = comparisons.first_plays(chosen) if chosen else None  # With no filter, all are new.
    wait = _wait_wanted(request)
    running = running_on(group, group.night_date()).order_by("ends_on", "pk")
    challenges = [] if chosen else running[:_CHALLENGES_SHOWN]
    tables = {
        "board": board_table(history.summarise(LeaderboardTally, among=among)),
        "games": games_table(summary),
        "dust": Table(
            template="journal/stats/_dust.html",
            rows=neglected(until_then.last_played, chosen.last_day, wait),
            name_of=lambda row: row.game,
            orders={
                "longest": Order(_("Longest wait")),
                "latest": Order(_("Last played"), lambda row: -row.last_played.toordinal()),
            },
        ),
    }
    context = {
        "filter": chosen,
        "among": chosen,
        # For a period alone, the figures below say it all.
        "answer": None
        if summary.plays and chosen.has_only("start", "end")
        else answer_for(request, chosen),
        "challenges": [(each, progress_of(each, history)) for each in challenges],
        "summary": summary,
        "place_stats": history.summarise(PlacesTally, among=among),
        "firsts": firsts,
        "before": comparisons.before(chosen, summary.plays),
        "months": month_columns(summary.plays_by_night),
        "weekdays": weekday_columns(summary.plays_by_night),
        "until_then": chosen.during(Span(end=chosen.span.end)),
        "wait": wait,
        "waits": _WAITS,
        "shelf_owner": _only_owner(chosen),
        "owned_by": [each.words for each in chosen.conditions if each.name == "owner"],
        "owners": [] if chosen.has("owner") else _owners(request, chosen),
        "calendar": calendar(summary.plays_by_night, chosen.last_day),
        "year": next((year for year in history.years() if year <= chosen.span.end.year), None),
    }
    return render_with_tables(request, "journal/stats/group.html", context, _("Stats"), tables)


def _wait_wanted(request: HttpRequest) -> int:
    text = request.GET.get("wait", "").strip() or str(_WAITS[0])
    if not re.fullmatch("[0-9]{1,3}", text):
        raise FilterError(gettext("Give the wait as a number of months, such as 12."), "wait")
    return int(text)


def _only_owner(chosen: Filter) -> str | None:
    """The id of the person whose shelf the filter keeps to, if there is exactly one."""
    texts = [text for name, text in chosen.pairs if name == "owner"]
    return texts[0] if len(texts) == 1 and texts != ["anyone"] else None


def _owners(request: HttpRequest, chosen: Filter) -> list[Condition]:
    """The shelves that the dust can keep to: the reader's own, and everyone's."""
    copies = Copy.objects.filter(group=chosen.group, status=Copy.Status.OWNED, deleted_at=None)
    owner_ids = set(copies.order_by().values_list("player", flat=True).distinct())
    you = reader_of(request)
    texts = [you.uid] if you and you.pk in owner_ids else []
    if len(owner_ids) > len(texts):
        texts.append("anyone")
    return [READERS["owner"].read(chosen.group, "owner", text) for text in texts]


@require_safe
@takes_a_filter
def year_in_review(request: HttpRequest, year: int) -> HttpResponse:
    of_the_year = filter_in_year(request, year)
    group, review = of_the_year.group, review_of(of_the_year)
    photos = FoundNights(of_the_year).photos_among(albums.photos_of(group, of_the_year.span))
    you = reader_of(request)
    context = {
        **review_context(review, of_the_year),
        "filter": of_the_year.during(ALL_TIME),
        "among": of_the_year,
        "year": year,
        "years": of_the_year.history.years(),
        "is_yours": you and of_the_year.values("player") == {you.pk},
        "photos": albums.best_of(photos, _YEAR_PHOTOS),
    }
    tables = {
        "games": games_table(review.summary),
        "people": Table(
            template="journal/stats/_people.html",
            rows=sorted(review.standings, key=lambda standing: -standing.plays),
            name_of=lambda standing: standing.player.name,
            orders={"plays": Order(_("Most plays"))},
        ),
    }
    title = gettext("%(year)s in review") % {"year": year}
    return render_with_tables(request, "journal/stats/year.html", context, title, tables)


def filter_in_year(request: HttpRequest, year: int) -> Filter:
    """The address's filter, with the year as its period. A year that can have no plays is a 404."""
    group = access.group(request)
    if not EARLIEST_DATE.year <= year <= group.night_date().year:
        raise Http404
    return Filter.read(group, request.GET).during(Span.of_year(year))


def review_context(review: YearReview, chosen: Filter) -> dict[str, Any]:
    """The context that `journal/stats/_review.html` needs."""
    return {
        "review": review,
        "new_games": new_games_in(chosen, review),
        "new_to": comparisons.new_to(chosen),
        "champions": [standing.player for standing in review.champions],
        "place_stats": chosen.history.summarise(PlacesTally, among=chosen.selection),
        "months": month_columns(review.summary.plays_by_night),
    }


def board_table(rows: list[Rated]) -> Table:
    return Table(
        template="journal/stats/_leaderboard.html",
        rows=rows,
        name_of=lambda row: row.standing.player.name,
        orders={
            "rating": Order(_("Best first")),
            "wins": Order(_("Most wins"), lambda row: -row.standing.wins),
            "plays": Order(_("Most plays"), lambda row: -row.standing.contests),
        },
        few=8,
    )


def games_table(summary: GroupSummary) -> Table:
    return Table(
        template="journal/stats/_games.html",
        rows=summary.most_played,
        name_of=lambda row: row[0],
        orders={"plays": Order(_("Most plays"))},
    )
