from collections import Counter
from typing import Any, NamedTuple, cast

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.gzip import gzip_page
from django.views.decorators.http import require_POST, require_safe

from journal import access
from journal.models import Play, User
from scorepad.forms.results import EditForm
from scorepad.models import Pad
from scorepad.results import UnreadableSumError
from scorepad.rules.cells import MOST_ROUNDS


class _Column(NamedTuple):
    key: str
    name: str
    colour: str


@require_safe
@never_cache
@gzip_page
def pad_detail(request: HttpRequest, uid: str) -> HttpResponse:
    play = access.find(request, Play.objects.with_results(), uid)
    pad = Pad.of(play)
    columns = _columns(play)
    setup = {
        "sides": [column._asdict() for column in columns],
        "rows": [row.model_dump() for row in pad.sheet.rows],
        "rowsExpected": pad.sheet.rows_in_play.get(len(columns)),
        "mostRounds": MOST_ROUNDS,
        "winRule": play.win_rule,
        "hasOpponents": play.has_opponents,
        "state": _state(pad),
    }
    context = {"play": play, "pad": pad, "sheet": pad.sheet, "columns": columns, "setup": setup}
    return render(request, "scorepad/pad/pad.html", context)


@require_safe
@never_cache
def pad_state(request: HttpRequest, uid: str) -> HttpResponse:
    return JsonResponse(_state(Pad.of(access.find(request, Play, uid))))


@require_POST
def pad_edit(request: HttpRequest, uid: str) -> HttpResponse:
    pad = Pad.of(access.find(request, Play.objects.select_related("pad"), uid))
    form = EditForm(request.POST)
    if not form.is_valid():
        field, errors = next(iter(form.errors.items()))
        return JsonResponse({"outcome": "refused", "message": f"{field}: {errors[0]}"}, status=400)
    since = form.cleaned_data.pop("since")
    edit = pad.write(**form.cleaned_data, author=cast(User, request.user))
    answer = {"outcome": edit.outcome, "message": edit.message, "version": edit.version}
    return JsonResponse({**answer, "state": _state(pad, since)})


@require_POST
def pad_finish(request: HttpRequest, uid: str) -> HttpResponse:
    play = access.find(request, Play, uid)
    try:
        Pad.of(play).finish()
    except UnreadableSumError as error:
        return JsonResponse({"message": str(error)}, status=400)
    return JsonResponse({"url": play.get_absolute_url()})


@require_POST
def pad_reopen(request: HttpRequest, uid: str) -> HttpResponse:
    pad = Pad.of(access.find(request, Play, uid))
    pad.reopen()
    if request.get_preferred_type(["text/html", "application/json"]) == "application/json":
        return JsonResponse(_state(pad))
    return redirect(pad)


def _state(pad: Pad, since: int | None = None) -> dict[str, Any]:
    """The cells written after revision `since`; without it, all of them."""
    cells = pad.cells.all() if since is None else pad.cells.filter(version__gt=since)
    return {
        "revision": pad.revision,
        "isOpen": pad.is_open,
        "cells": {
            key: {"text": text, "version": version}
            for key, text, version in cells.values_list("key", "text", "version")
        },
    }


def _columns(play: Play) -> list[_Column]:
    """The sides, with numbers where two would have the same name: Guest 1, Guest 2."""
    sides = play.sides.all()
    names = ["Everyone" if play.is_coop and len(sides) == 1 else str(side) for side in sides]
    seen: Counter[str] = Counter()
    columns = []
    for side, name in zip(sides, names, strict=True):
        seen[name] += 1
        unique = name if names.count(name) == 1 else f"{name} {seen[name]}"
        columns.append(_Column(side.key, unique, side.colour))
    return columns
