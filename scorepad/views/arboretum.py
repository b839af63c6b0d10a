"""Arboretum's own pages: the card picker, and how a table scored."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST, require_safe

from journal import access
from journal.models import Play
from scorepad.arboretum.reports import report_on
from scorepad.models import Pad
from scorepad.rules.arboretum.cards import VALUES
from scorepad.rules.cells import Layout, layout_cell
from scorepad.views.pads import pad_context


@access.guests_too
@require_safe
def card_picker(request: HttpRequest, uid: str) -> HttpResponse:
    pad, visitor = _arboretum_pad(request, uid)
    context = {**pad_context(pad, visitor), "values": VALUES}
    return render(request, "scorepad/arboretum/picker.html", context)


@access.guests_too
@require_safe
def how_it_scored(request: HttpRequest, uid: str) -> HttpResponse:
    pad, visitor = _arboretum_pad(request, uid)
    context = {"play": pad.play, "visitor": visitor, "report": report_on(pad)}
    return render(request, "scorepad/arboretum/how.html", context)


@access.guests_too
@require_POST
def use_cards(request: HttpRequest, uid: str) -> HttpResponse:
    """Stops typed values from overruling the cards. Typed totals stay on the pad, unused."""
    pad, visitor = _arboretum_pad(request, uid)
    cells = pad.texts()
    calculation = pad.calculate(cells)
    row_prefixes = tuple(f"{side}:row." for side in calculation.findings)
    tiebreaks = {key for key in calculation.values if ":tiebreak." in key}
    blanks = {key: "" for key in cells if key.startswith(row_prefixes) or key in tiebreaks}
    layouts = {layout_cell(side): Layout.ROWS for side in calculation.findings}
    pad.amend({**blanks, **layouts}, visitor)
    return redirect(pad.play)


def _arboretum_pad(request: HttpRequest, uid: str) -> tuple[Pad, access.Visitor]:
    play, visitor = access.visit(request, Play.objects.with_results(), uid)
    pad = Pad.of(play)
    if pad.sheet.calculator != "arboretum" or not pad.play.has_points:
        raise Http404
    return pad, visitor
