"""The History's list of plays, selecting from it, and the offers of its field."""

from decimal import Decimal
from itertools import islice
from typing import Any, NamedTuple

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.http import require_safe

from journal import access
from journal.corrections.bulk.picks import PICK_NAMES, Picks, written_ids
from journal.filters import offers, orders
from journal.filters.conditions import not_a_value
from journal.filters.filter import Filter, refuse_other_names
from journal.forms.bulk import FORMS
from journal.models import Play
from journal.plays.lines import Run, lines_of
from journal.stats.history.results import PlayResult
from journal.views.common import pages_wanted, rows_to_skip
from journal.views.filtering import answer_for, reader_of, takes_a_filter

_ROWS_A_PAGE = 30
OF_A_LIST = ("journal", "sort", "after", "pages")
PAGES = ("nights", "plays", "stats")


class _Row(NamedTuple):
    play: PlayResult  # It is the first of its run.
    run: Run
    play_ids: str
    people: list[str]
    score: Decimal | None
    minutes: int | None


@require_safe
@takes_a_filter
def play_list(request: HttpRequest) -> HttpResponse:
    refuse_other_names(request.GET, allowed=OF_A_LIST)
    chosen = Filter.read(access.group(request), request.GET)
    context = {**page_of(request, chosen), "answer": answer_for(request, chosen)}
    return render(request, "journal/history/plays.html", context)


@require_safe
@takes_a_filter
def select_plays(request: HttpRequest) -> HttpResponse:
    """The page's script ticks the rows, and keeps the selection in the address."""
    refuse_other_names(request.GET, allowed=(*OF_A_LIST, *PICK_NAMES))
    chosen = Filter.read(access.group(request), request.GET)
    context = {
        **page_of(request, chosen),
        "picks": Picks.read(request.GET).within(chosen),
        "actions": [(key, form.title, form.icon) for key, form in FORMS.items()],
    }
    return render(request, "journal/bulk/select.html", context)


def page_of(request: HttpRequest, chosen: Filter) -> dict[str, Any]:
    order = _order_wanted(request)
    start = rows_to_skip(request)
    end = start + _ROWS_A_PAGE * pages_wanted(request)
    found = list(islice(orders.rows_in_order(chosen, order), start, end + 1))
    return {
        "filter": chosen,
        "rows": _rows(chosen, found[: end - start]),
        "after": end if len(found) > end - start else None,
        "order": order,
    }


@require_safe
@takes_a_filter
def offer_list(request: HttpRequest) -> HttpResponse:
    """The field's text comes as `q`, and `for` names the page that the offers lead to."""
    if request.GET.get("for", PAGES[0]) not in PAGES:
        raise Http404
    query = request.GET.copy()
    typed = " ".join(query.get("q", "").split())
    query.pop("q", None)
    chosen = Filter.read(access.group(request), query)
    context = {
        "filter": chosen,
        "offers_lead_to": reverse(query.get("for", PAGES[0])),
        "typed": typed,
        "offers": offers.offers_for(chosen, typed, reader_of(request)) if typed else [],
        "common": [] if typed else offers.common_offers(chosen, reader_of(request)),
    }
    return render(request, "journal/history/_offers.html", context)


def _order_wanted(request: HttpRequest) -> str:
    order = request.GET.get("sort") or orders.ORDERS[0]
    if order.removeprefix("-") not in orders.ORDERS:
        raise not_a_value("sort", order, orders.ORDERS)
    return order


def _rows(chosen: Filter, runs: list[list[PlayResult]]) -> list[_Row]:
    lines = lines_of(Play.objects.filter(pk__in=[play.id for run in runs for play in run]))
    scorer = orders.scorer_in(chosen)
    rows = []
    for plays in runs:
        run = Run([lines[play.id] for play in plays if play.id in lines])
        if not run.lines:  # An import was undone while this page was being made.
            continue
        names = [name for line in run.lines for side in line.sides.values() for name in side.names]
        lengths = [play.minutes for play in plays if play.minutes]
        row = _Row(
            play=plays[0],
            run=run,
            play_ids=written_ids(play.id for play in plays),
            people=[*dict.fromkeys(names)],
            score=orders.score_of(plays[0], scorer) if len(plays) == 1 else None,
            minutes=sum(lengths) if len(lengths) == len(plays) else None,
        )
        rows.append(row)
    return rows
