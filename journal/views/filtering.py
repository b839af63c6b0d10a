"""What the views share that take a filter from their address."""

from collections.abc import Callable, Sequence
from functools import wraps
from itertools import islice
from typing import Any

from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect, render

from journal import access
from journal.filters.answers import Answer, answer_to
from journal.filters.conditions import FilterError
from journal.filters.filter import Filter
from journal.models import Game, Label, Play, Player
from journal.views.common import first_page, page_size, pages_wanted

_View = Callable[..., HttpResponseBase]


def takes_a_filter(view: _View) -> _View:
    """Answers a filter that cannot be read with the reason, and a way on without that part."""

    @wraps(view)
    def guarded(request: HttpRequest, **arguments: Any) -> HttpResponseBase:
        try:
            return view(request, **arguments)
        except FilterError as error:
            return _refusal(request, error)

    return guarded


def _refusal(request: HttpRequest, error: FilterError) -> HttpResponse:
    rest = request.GET.copy()
    if error.name not in rest:
        for name in rest.keys() - {"journal"}:
            del rest[name]
    others = [text for text in rest.getlist(error.name) if text.split() != error.text.split()]
    rest.setlist(error.name, others if error.text else [])
    context = {"problem": str(error), "rest": f"{request.path}?{rest.urlencode()}"}
    return render(request, "journal/history/refused.html", context, status=400)


def redirect_with_filter(request: HttpRequest, record: Game | Label | Player) -> HttpResponse:
    """Leads from a merged record's address to its survivor's page, under the same filter."""
    query = request.GET.urlencode()
    return redirect(f"{record.get_absolute_url()}?{query}" if query else record)


def reader_of(request: HttpRequest) -> Player | None:
    """The player whom the History calls "you"."""
    return access.membership(request).player


def answer_for(request: HttpRequest, chosen: Filter) -> Answer | None:
    """There is none if nothing was asked, or nothing was found."""
    return answer_to(chosen, reader_of(request)) if chosen and chosen.plays else None


def page_of_plays(
    request: HttpRequest, chosen: Filter, first_size: int | None = None
) -> tuple[Sequence[Play], Play | None]:
    """The newest plays that match, with their results, and the play that the page ends at."""
    place = None
    if before := request.GET.get("before"):
        shown = access.find(request, Play, before)
        place, first_size = (shown.night.date, shown.position), None
    pages = pages_wanted(request)
    ids = [play.id for play in islice(chosen.plays_before(place), page_size(pages, first_size) + 1)]
    plays = Play.objects.filter(pk__in=ids).with_results().prefetch_related("scenarios")
    return first_page(plays.newest_first(), pages, first_size)
