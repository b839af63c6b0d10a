"""The pad's page, and the requests that its scripts make."""

from typing import Any

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.template.loader import render_to_string
from django.views.decorators.http import require_POST, require_safe

from journal import access
from journal.access import Visitor
from journal.models import Play, Side
from journal.traffic import Traffic, carries
from scorepad.forms.results import EditForm
from scorepad.models import OwnSheet, Pad
from scorepad.pads import history, state, table
from scorepad.pads.headings import headings
from scorepad.pads.own_rows import (
    add_rows,
    named_row,
    remove_row,
    rows_from_history,
    takes_new_rows,
)
from scorepad.pads.script_setup import setup_of
from scorepad.rules.sheets import SheetError, built_in_sheets
from scorepad.scoring.results import UnreadableSumError
from scorepad.translation.shown_sheets import shown


@access.guests_too
@require_safe
def pad_detail(request: HttpRequest, uid: str) -> HttpResponse:
    play, visitor = access.visit(request, Play.objects.with_results(), uid)
    if not play.sides.all():  # An imported play may not say who played.
        return redirect("lineup", uid) if visitor.is_member else redirect(play)
    return render(request, "scorepad/pad/pad.html", pad_context(Pad.of(play), visitor))


@carries(Traffic.LIVE_STATE)
@access.guests_too
@require_safe
def pad_state(request: HttpRequest, uid: str) -> HttpResponse:
    pad, _ = _visit_pad(request, uid)
    since = request.GET.get("since", "")[:10]
    return JsonResponse(state.pad_state(pad, int(since) if since.isdecimal() else None))


@carries(Traffic.CELL_EDIT)
@access.guests_too
@require_POST
def pad_edit(request: HttpRequest, uid: str) -> HttpResponse:
    pad, visitor = _visit_pad(request, uid)
    form = EditForm(request.POST)
    if not form.is_valid():
        field, errors = next(iter(form.errors.items()))
        return JsonResponse({"outcome": "refused", "message": f"{field}: {errors[0]}"}, status=400)
    since = form.cleaned_data.pop("since")
    edit = pad.write(**form.cleaned_data, author=visitor)
    answer = {"outcome": edit.outcome, "message": edit.message, "version": edit.version}
    return JsonResponse({**answer, "state": state.pad_state(pad, since)})


@access.guests_too
@require_safe
def pad_history(request: HttpRequest, uid: str) -> HttpResponse:
    return JsonResponse({"entries": history.pad_history(_visit_pad(request, uid)[0])})


@access.guests_too
@require_POST
def pad_finish(request: HttpRequest, uid: str) -> HttpResponse:
    pad, _ = _visit_pad(request, uid)
    try:
        pad.finish()
    except UnreadableSumError as error:
        return JsonResponse({"message": str(error)}, status=400)
    return JsonResponse({"url": pad.play.get_absolute_url()})


@access.guests_too
@require_POST
def pad_reopen(request: HttpRequest, uid: str) -> HttpResponse:
    pad, visitor = _visit_pad(request, uid)
    pad.reopen(visitor)
    if request.get_preferred_type(["text/html", "application/json"]) == "application/json":
        return JsonResponse(state.pad_state(pad))
    return redirect(pad)


@require_POST
def pad_add_rows(request: HttpRequest, uid: str) -> HttpResponse:
    access.find(request, Play, uid)  # They become the group's sheet, so a guest adds none.
    pad, visitor = _visit_pad(request, uid)
    try:
        if "remove" in request.POST:
            remove_row(pad, request.POST["remove"], visitor)
        elif "history" in request.POST:
            add_rows(pad, rows_from_history(pad.play.game), visitor)
        else:
            add_rows(pad, [named_row(request.POST.get("label", ""))], visitor)
    except SheetError as error:
        return JsonResponse({"message": str(error)}, status=400)
    rows = render_to_string("scorepad/pad/_added_rows.html", {"sheet": pad.sheet})
    return JsonResponse({"rows": rows, "state": state.pad_state(pad)})


def pad_context(pad: Pad, visitor: Visitor) -> dict[str, Any]:
    """What a page that edits the pad needs. `setup` is for its scripts."""
    play, columns, sheet = pad.play, headings(pad.play), shown(pad.sheet)
    setup = {
        "sides": [column._asdict() for column in columns],
        "ownSide": table.own_side(play, visitor),
        "hostSide": _side_of(play, visitor),
        "isMember": visitor.is_member,
        "device": visitor.device,
        "visitorName": visitor.name,
        "authorNames": table.author_names(play),
        **setup_of(sheet),
        "rowsExpected": pad.sheet.rows_in_play.get(len(columns)),
        "winRule": play.win_rule,
        "wasFinished": bool(play.finished_at),
        "hasOpponents": play.has_opponents,
        "state": state.pad_state(pad),
    }
    takes_rows = visitor.is_member and play.has_points and takes_new_rows(pad.sheet)
    return {
        "play": play,
        "visitor": visitor,
        "sheet": sheet,
        "has_guide": pad.sheet.key in built_in_sheets()
        or (visitor.is_member and OwnSheet.objects.kept().filter(uid=pad.sheet.key).exists()),
        "takes_new_rows": takes_rows,
        "rows_of_old": rows_from_history(play.game) if takes_rows and not pad.sheet.rows else [],
        "columns": columns,
        "setup": setup,
    }


def _side_of(play: Play, visitor: Visitor) -> str | None:
    if visitor.user is None:
        return None
    theirs = Side.objects.filter(play=play, seats__player__membership__user=visitor.user)
    return theirs.values_list("key", flat=True).first()


def _visit_pad(request: HttpRequest, uid: str) -> tuple[Pad, Visitor]:
    play, visitor = access.visit(request, Play.objects.select_related("pad"), uid)
    return Pad.of(play), visitor
