"""Settling a result after the finish: by a tiebreak, or by hand."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from journal import access
from journal.models import Play
from scorepad.forms.results import TiebreakForm, WinnersForm
from scorepad.models import Pad
from scorepad.models.sheets import sheet_for
from scorepad.reopening import pad_contents
from scorepad.results import verdict_on
from scorepad.rules.cells import Calculation


def tiebreak_forms(play: Play, data: QueryDict | None = None) -> list[TiebreakForm]:
    """A form for each tiebreak that the play has reached. `data` fills the one that sent it."""
    calculation = Calculation()
    if pad := Pad.objects.filter(play=play).first():
        sheet, cells = pad.sheet, pad.texts()
        calculation = pad.calculate(cells)
        cells = dict(calculation.under(cells))
    else:
        sheet, cells = pad_contents(play, sheet_for(play.game))
    sent = data.get("tiebreak") if data else None
    return [
        TiebreakForm(data if q.tiebreak.key == sent else None, play, q, cells, calculation.values)
        for q in verdict_on(play, play.sides.all(), sheet, cells).questions
    ]


@access.guests_too
@require_POST
def break_tie(request: HttpRequest, uid: str) -> HttpResponse:
    play, visitor = access.visit(request, Play.objects.with_results().with_photos(), uid)
    forms = tiebreak_forms(play, request.POST)
    form = next((form for form in forms if form.is_bound), None)
    if form is None:
        messages.info(request, "The result has changed, and there is no tie to settle.")
    elif not form.is_valid():
        return render(
            request,
            "journal/plays/detail.html",
            {"play": play, "visitor": visitor, "tiebreaks": forms},
        )
    else:
        Pad.of(play).amend(form.cells(), visitor)
    return redirect(play)


@access.guests_too
@require_POST
def pick_winners(request: HttpRequest, uid: str) -> HttpResponse:
    play, visitor = access.visit(request, Play.objects.with_results(), uid)
    form = WinnersForm(request.POST, play=play)
    if form.is_valid():
        Pad.of(play).amend(form.cells(), visitor)
    else:
        messages.error(request, "The players have changed. Pick the winner again.")
    return redirect(play)
