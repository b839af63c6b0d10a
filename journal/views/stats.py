from django.db.models import Max, Q
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from journal import access
from journal.charts.calendar import calendar
from journal.charts.columns import plays_by_month
from journal.forms.filters import PeriodForm
from journal.stats.groups import neglected, summarise_group
from journal.stats.ratings import PLAYS_TO_RANK, leaderboard
from journal.stats.results import load_results
from journal.stats.years import review_year

_YEAR_PHOTOS = 6


@require_safe
def group_stats(request: HttpRequest) -> HttpResponse:
    group = access.group(request)
    period = PeriodForm(request.GET, group)
    results = load_results(group, among=group.plays.filter(period.covering("night__date")))
    until_then = group.plays.counted().filter(night__date__lte=period.last_day).order_by()
    last_played = until_then.values_list("game").annotate(Max("night__date"))
    games = group.games.in_bulk()
    context = {
        "period": period,
        "board": leaderboard(results),
        "plays_to_rank": PLAYS_TO_RANK,
        "summary": summarise_group(results),
        "calendar": calendar(results, period.last_day),
        "neglected": neglected({games[pk]: date for pk, date in last_played}, period.last_day),
        "years": group.years(),
    }
    return render(request, "journal/stats/group.html", context)


@require_safe
def year_in_review(request: HttpRequest, year: int) -> HttpResponse:
    group = access.group(request)
    if not 1900 <= year <= group.night_date().year:
        raise Http404
    review = review_year(
        load_results(group, among=group.plays.filter(night__date__year__lte=year)), year
    )
    of_the_year = Q(night__date__year=year) | Q(play__night__date__year=year, play__deleted_at=None)
    photos = list(group.photos.kept().filter(of_the_year))
    context = {
        "year": year,
        "years": group.years(),
        "review": review,
        "months": plays_by_month(review.results),
        "photos": photos[:: max(1, len(photos) // _YEAR_PHOTOS)][:_YEAR_PHOTOS],
    }
    return render(request, "journal/stats/year.html", context)
