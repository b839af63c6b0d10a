from typing import Any
from urllib.parse import urlencode

import tomli_w
from django.contrib import messages
from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.http import content_disposition_header
from django.utils.text import slugify
from django.views.decorators.http import require_POST, require_safe

from journal import access
from journal.addresses import shareable_url
from journal.models import Game, WinRule
from journal.models.fields import match_key
from journal.views.common import form_data, get_or_post, offer_undo, redirect_in_journal
from scorepad.forms.sheets import SheetForm, save_sheet, uploaded_sheet
from scorepad.models import OwnSheet
from scorepad.paper import PLAIN_PAPERS, PaperForm
from scorepad.rules.rows import explain_row
from scorepad.rules.sheets import Sheet, SheetError, built_in_sheets


@login_not_required
@require_safe
def sheet_list(request: HttpRequest) -> HttpResponse:
    words = match_key(request.GET.get("q", "")).split()
    group, _ = access.viewed(request)
    own = list(group.ownsheets.all()) if group else []
    shelves = {
        "Your own": [each.sheet for each in own if not each.deleted_at],
        "Games": built_in_sheets().values(),
        "For any game": PLAIN_PAPERS.values(),
    }
    found = {
        title: matching
        for title, sheets in shelves.items()
        if (matching := [s for s in sheets if all(word in match_key(s.name) for word in words)])
    }
    deleted = [each for each in own if each.deleted_at]
    return render(request, "scorepad/sheets/list.html", {"shelves": found, "deleted": deleted})


@login_not_required
@require_safe
def sheet_guide(request: HttpRequest, key: str) -> HttpResponse:
    if key in PLAIN_PAPERS:
        return redirect("sheet_print", key)
    sheet, game = _sheet_and_game(request, key)
    rows = [(row, explain_row(row)) for row in sheet.rows]
    context = {"sheet": sheet, "rows": rows, "game": game, "is_own": key not in built_in_sheets()}
    return render(request, "scorepad/sheets/guide.html", context)


@login_not_required
@require_safe
def sheet_print(request: HttpRequest, key: str) -> HttpResponse:
    (sheet, game), is_plain = _sheet_and_game(request, key), key in PLAIN_PAPERS
    form = PaperForm(request.GET, sheet)
    pad = "/" if is_plain else f"{reverse('new_play')}?{urlencode({'game': game})}"
    context = {
        "sheet": sheet,
        "form": form,
        "is_plain": is_plain,
        "url": shareable_url(request, pad),
    }
    return render(request, "scorepad/sheets/print.html", {**context, **form.layout()})


@login_not_required
@require_safe
def sheet_download(request: HttpRequest, key: str) -> HttpResponse:
    sheet = _sheet(request, key)
    data = {name: value for name, value in sheet.as_data().items() if name != "key"}
    disposition = content_disposition_header(True, f"{slugify(sheet.name) or 'sheet'}.toml")
    headers = {"Content-Disposition": disposition}
    return HttpResponse(tomli_w.dumps(data), "application/toml; charset=utf-8", headers=headers)


@get_or_post
def sheet_add(request: HttpRequest) -> HttpResponse:
    copied = request.GET.get("copy")
    if copied:
        return _edit(request, _sheet(request, copied), None)
    name = request.GET.get("name", "").replace("\0", "")
    game = Game.find(access.group(request), name)
    rule: Any = "lowest" if game and game.win_rule == WinRule.LOWEST else "highest"
    return _edit(
        request, Sheet.model_construct(format=1, key="new", name=name, win_rule=rule), None
    )


@get_or_post
def sheet_edit(request: HttpRequest, uid: str) -> HttpResponse:
    own = access.find(request, OwnSheet.objects.kept(), uid)
    return _edit(request, own.sheet, own)


@require_POST
def sheet_upload(request: HttpRequest) -> HttpResponse:
    try:
        return redirect(
            save_sheet(uploaded_sheet(request.FILES.get("file")), access.group(request))
        )
    except SheetError as error:
        messages.error(request, str(error))
        return redirect_in_journal(request, "sheets")


@require_POST
def sheet_delete(request: HttpRequest, uid: str) -> HttpResponse:
    own = access.find(request, OwnSheet, uid)
    own.discard()
    offer_undo(request, f"Deleted the sheet for {own}.", reverse("sheet_restore", args=[uid]))
    return redirect_in_journal(request, "sheets")


@require_POST
def sheet_restore(request: HttpRequest, uid: str) -> HttpResponse:
    own = access.find(request, OwnSheet, uid)
    try:
        own.deleted_at = None
        return redirect(save_sheet(own.sheet, own.group, own))
    except SheetError as error:
        messages.error(request, str(error))
        return redirect_in_journal(request, "sheets")


def _sheet(request: HttpRequest, key: str) -> Sheet:
    return _sheet_and_game(request, key)[0]


def _sheet_and_game(request: HttpRequest, key: str) -> tuple[Sheet, str]:
    """With the name or id by which a link starts its game."""
    if known := built_in_sheets().get(key) or PLAIN_PAPERS.get(key):
        return known, known.name
    own = access.find(request, OwnSheet.objects.kept(), key)
    return own.sheet, own.game.uid if own.game else own.name


def _edit(request: HttpRequest, base: Sheet, own: OwnSheet | None) -> HttpResponse:
    form = SheetForm(form_data(request), base, own.game.survivor() if own and own.game else None)
    if form.is_valid():
        try:
            return redirect(
                save_sheet(form.sheet(), own.group if own else access.group(request), own)
            )
        except SheetError as error:
            form.add_error(None, str(error))
    return render(request, "scorepad/sheets/edit.html", {"form": form, "own": own})
