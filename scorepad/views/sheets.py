from django.contrib.auth.decorators import login_not_required
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from scorepad.rules.sheets import Sheet, built_in_sheets


@login_not_required
@require_safe
def sheet_guide(request: HttpRequest, key: str) -> HttpResponse:
    return render(request, "scorepad/sheets/guide.html", {"sheet": _built_in(key)})


@login_not_required
@require_safe
def sheet_print(request: HttpRequest, key: str) -> HttpResponse:
    sheet = _built_in(key)
    context = {"sheet": sheet, "players": range(sheet.max_players or 4)}
    return render(request, "scorepad/sheets/print.html", context)


def _built_in(key: str) -> Sheet:
    if key not in built_in_sheets():
        raise Http404
    return built_in_sheets()[key]
