from typing import Any, cast

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.views.decorators.gzip import gzip_page
from django.views.decorators.http import require_POST, require_safe

from journal import access
from journal.models import Play, User
from scorepad.forms.results import EditForm
from scorepad.headings import headings
from scorepad.models import Pad
from scorepad.results import UnreadableSumError
from scorepad.rules.cells import MOST_ROUNDS


@require_safe
@gzip_page
def pad_detail(request: HttpRequest, uid: str) -> HttpResponse:
    context = pad_context(Pad.of(access.find(request, Play.objects.with_results(), uid)))
    return render(request, "scorepad/pad/pad.html", context)


@require_safe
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


def pad_context(pad: Pad) -> dict[str, Any]:
    """What a page that edits the pad needs. `setup` is for its scripts."""
    play, columns = pad.play, headings(pad.play)
    setup = {
        "sides": [column._asdict() for column in columns],
        "rows": [row.model_dump() for row in pad.sheet.rows],
        "rowsExpected": pad.sheet.rows_in_play.get(len(columns)),
        "mostRounds": MOST_ROUNDS,
        "winRule": play.win_rule,
        "hasOpponents": play.has_opponents,
        "state": _state(pad),
    }
    return {"play": play, "sheet": pad.sheet, "columns": columns, "setup": setup}


def _state(pad: Pad, since: int | None = None) -> dict[str, Any]:
    """The cells written after revision `since` (without it, all), and what follows from them."""
    cells = list(pad.cells.values_list("key", "text", "version"))
    calculation = pad.calculate({key: text for key, text, _ in cells})
    return {
        "revision": pad.revision,
        "isOpen": pad.is_open,
        "isDeleted": pad.play.deleted_at is not None,
        "cells": {
            key: {"text": text, "version": version}
            for key, text, version in cells
            if since is None or version > since
        },
        "calculation": {
            name: getattr(calculation, name)
            for name in ("values", "provisional", "wanted", "problem")
        },
    }
