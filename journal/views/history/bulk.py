"""The page that previews a change to many plays, and carries it out."""

from collections.abc import Collection
from typing import Any, NamedTuple

from django.contrib import messages
from django.db import transaction
from django.http import Http404, HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.http import urlencode
from django.utils.translation import gettext as _

from journal import access
from journal.corrections.bulk import applying
from journal.corrections.bulk.picks import PICK_NAMES, Picks, read_ids, written_ids
from journal.filters.filter import Filter, refuse_other_names
from journal.filters.names import READERS, TAGS
from journal.forms.bulk import FORMS, ActionForm
from journal.language.folding import match_key
from journal.language.locales import whole_number
from journal.models import Group, Play
from journal.views.changes import announce_change, say_plays_were_left
from journal.views.common import get_or_post
from journal.views.filtering import takes_a_filter

_OF_THE_LIST = (*READERS, "journal", "sort")
_OF_THE_SELECTION = (*_OF_THE_LIST, *PICK_NAMES)
_MOST_LISTED = 10
_MOST_OFFERS = 6


class _Sample(NamedTuple):
    """The newest few of some plays."""

    plays: list[Play]
    total: int

    @property
    def more(self) -> int:
        return self.total - len(self.plays)


@get_or_post
@takes_a_filter
def change_plays(request: HttpRequest, action: str) -> HttpResponse:
    if action not in FORMS:
        raise Http404
    if request.method == "POST":
        return _carry_out(request, FORMS[action])
    return _ask_and_preview(request, FORMS[action])


def _ask_and_preview(request: HttpRequest, form_class: type[ActionForm]) -> HttpResponse:
    group = access.group(request)
    seen = applying.latest_revision(group)
    chosen = Filter.read(group, request.GET)
    play_ids = Picks.read(request.GET).among(chosen)
    back = _address("select_plays", request.GET, _OF_THE_SELECTION)
    if problem := _problem_with(play_ids):
        messages.error(request, problem)
        return redirect(back)
    form = form_class(request.GET, group, play_ids)
    refuse_other_names(request.GET, allowed=(*_OF_THE_SELECTION, *form.asked))
    selection = _only(request.GET, _OF_THE_SELECTION)
    context = {
        "form": form,
        "offers": form.offers()[:_MOST_OFFERS],
        "count": len(play_ids),
        "back": back,
        "question": f"{request.path}?{urlencode(selection)}",
        "selection": selection,
        "seen": seen,
        **(_preview(form, play_ids) if form.is_valid() else {}),
    }
    return render(request, "journal/bulk/change.html", context)


def _problem_with(play_ids: Collection[int]) -> str:
    if len(play_ids) > applying.MOST_PLAYS:
        words = _("At most %(count)s plays can be changed at once. Narrow the filter.")
        return words % {"count": whole_number(applying.MOST_PLAYS)}
    return "" if play_ids else _("Select some plays first.")


def _preview(form: ActionForm, play_ids: list[int]) -> dict[str, Any]:
    action = form.action()
    plan = applying.plan(form.group, action, play_ids)
    plays = applying.plays_with(plan.play_ids)
    return {
        "sentences": list(action.foretell(plays, len(plan.play_ids))) if plan.play_ids else [],
        "changing": _sample(plan.play_ids),
        "skipped": [(_sample(each.play_ids), each.why) for each in plan.skipped],
        "play_ids": written_ids(plan.play_ids),
    }


def _sample(play_ids: set[int]) -> _Sample:
    plays = applying.plays_with(play_ids).select_related("game", "night").newest_first()
    return _Sample(list(plays[:_MOST_LISTED]), len(play_ids))


def _carry_out(request: HttpRequest, form_class: type[ActionForm]) -> HttpResponse:
    """The answers are in the address, as they were previewed, and the post names the plays."""
    group = access.group(request)
    play_ids = read_ids(request.POST.get("plays", "")) or frozenset()
    seen = request.POST.get("seen", "")[:18]
    if not seen.isdecimal() or _problem_with(play_ids):
        messages.error(request, _("The selection cannot be read. Select the plays again."))
        return redirect(_address("select_plays", request.GET, _OF_THE_LIST))
    change = None
    with transaction.atomic():
        applying.lock(group, play_ids)  # What the form names could be merged during the wait.
        form = form_class(request.GET, group, play_ids)
        if form.is_valid():
            change = applying.carry_out(group, form.action(), play_ids, int(seen))
    announce_change(request, change, _only(request.GET, _OF_THE_LIST))
    say_plays_were_left(request, len(play_ids) - (len(change.play_ids) if change else 0))
    return redirect(_address("plays", _without_lost_tags(request.GET, group), _OF_THE_LIST))


def _without_lost_tags(query: QueryDict, group: Group) -> QueryDict:
    """A tag is gone once it is taken off its last play, and the list would refuse it."""
    query = query.copy()
    if "tag" in query:
        known = TAGS.every(group)
        query.setlist("tag", [tag for tag in query.getlist("tag") if match_key(tag) in known])
    return query


def _only(query: QueryDict, names: Collection[str]) -> list[tuple[str, str]]:
    return [(name, text) for name, texts in query.lists() if name in names for text in texts]


def _address(route: str, query: QueryDict, names: Collection[str]) -> str:
    """The route's address, with this much of the query."""
    kept = urlencode(_only(query, names))
    return f"{reverse(route)}?{kept}" if kept else reverse(route)
