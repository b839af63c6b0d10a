from django.contrib.auth.decorators import login_not_required
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from scorepad.rules.sheets import built_in_sheets


@login_not_required
@require_safe
def sheet_print(request: HttpRequest, key: str) -> HttpResponse:
    sheet = built_in_sheets().get(key)
    if sheet is None:
        raise Http404
    context = {"sheet": sheet, "players": range(sheet.max_players or 4)}
    return render(request, "scorepad/sheets/print.html", context)
