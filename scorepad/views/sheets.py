"""The pages for sheets: the list, a guide, blank paper, the editor, and files."""

from itertools import chain
from typing import Any
from urllib.parse import urlencode

import tomli_w
from django.contrib import messages
from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse, JsonResponse, QueryDict
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.http import content_disposition_header
from django.utils.text import slugify
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from journal import access
from journal.addresses import shareable_url
from journal.language.locales import sort_key
from journal.models import Game, WinRule
from journal.search.game_names import other_names
from journal.search.names import matching
from journal.views.common import form_data, get_or_post, offer_undo, redirect_in_journal
from scorepad.forms.sheets.editor import SheetForm, save_sheet
from scorepad.forms.sheets.files import file_data, save_upload, uploaded_sheet
from scorepad.models import OwnSheet
from scorepad.pads.formula_programs import program_of
from scorepad.pads.own_rows import rows_from_history
from scorepad.paper.blanks import PLAIN_PAPERS, PaperForm, shown_paper
from scorepad.rules.rows import explain_row
from scorepad.rules.sheets import PLAIN, Sheet, SheetError, built_in_sheets
from scorepad.translation.formula_names import editable
from scorepad.translation.local_names import featured_first, local_name
from scorepad.translation.shown_sheets import shown


@login_not_required
@require_safe
def sheet_list(request: HttpRequest) -> HttpResponse:
    query = request.GET.get("q", "")
    group = access.viewed(request)[0]
    own = sorted(group.ownsheets.all(), key=sort_key) if group else []
    built_in = featured_first(built_in_sheets().values())
    sheets_by_kind = {
        "own": [each.sheet for each in own if not each.deleted_at],
        "built-in": [sheet.model_copy(update={"name": local_name(sheet)}) for sheet in built_in],
        "plain": [shown_paper(sheet) for sheet in PLAIN_PAPERS.values()],
    }
    found = {}
    for kind, sheets in sheets_by_kind.items():
        if matches := matching(sheets, query, lambda sheet: sheet.name, other_names):
            found[kind] = matches
    deleted = [each for each in own if each.deleted_at]
    may_erase = deleted and access.memberships(request).filter(group=group, is_owner=True).exists()
    context = {"shelves": found, "deleted": deleted, "may_erase": may_erase}
    return render(request, "scorepad/sheets/list.html", context)


@login_not_required
@require_safe
def sheet_guide(request: HttpRequest, key: str) -> HttpResponse:
    if key in PLAIN_PAPERS:
        return redirect("sheet_print", key)
    stored, game = _sheet_and_game(request, key)
    sheet = shown(stored)
    rows = [(row, explain_row(row)) for row in sheet.rows]
    context = {
        "sheet": sheet,
        "rows": rows,
        "formulas": [row for row in editable(sheet)["rows"] if row.get("formula")],
        "game": game,
        "is_own": key not in built_in_sheets(),
    }
    return render(request, "scorepad/sheets/guide.html", context)


@login_not_required
@require_safe
def sheet_print(request: HttpRequest, key: str) -> HttpResponse:
    sheet, game = _sheet_and_game(request, key)
    is_plain = key in PLAIN_PAPERS
    form = PaperForm(request.GET, sheet)
    start_path = "/" if is_plain else f"{reverse('new_play')}?{urlencode({'game': game})}"
    context = {
        "sheet": form.sheet,
        "form": form,
        "is_plain": is_plain,
        "url": shareable_url(request, start_path),
    }
    return render(request, "scorepad/sheets/print.html", {**context, **form.layout()})


@login_not_required
@require_safe
def sheet_download(request: HttpRequest, key: str) -> HttpResponse:
    sheet = _sheet(request, key)
    data = file_data(sheet)
    disposition = content_disposition_header(True, f"{slugify(sheet.name) or 'sheet'}.toml")
    headers = {"Content-Disposition": disposition}
    return HttpResponse(tomli_w.dumps(data), "application/toml; charset=utf-8", headers=headers)


@get_or_post
def sheet_add(request: HttpRequest) -> HttpResponse:
    copied = request.GET.get("copy")
    if copied:
        return _edit(request, _copy_of(_sheet(request, copied)), None)
    name = request.GET.get("name", "").replace("\0", "")
    game = Game.find(access.group(request), name)
    rule: Any = "lowest" if game and game.win_rule == WinRule.LOWEST else "highest"
    rows = tuple(rows_from_history(game)) if game else ()
    # It is not validated, since it may have no name yet.
    base = Sheet.model_construct(format=2, key="new", name=name, win_rule=rule, rows=rows)
    return _edit(request, base, None)


@get_or_post
def sheet_edit(request: HttpRequest, uid: str) -> HttpResponse:
    own = access.find(request, OwnSheet.objects.kept(), uid)
    return _edit(request, own.sheet, own)


@require_POST
def sheet_upload(request: HttpRequest) -> HttpResponse:
    try:
        sheet = uploaded_sheet(request.FILES.get("file"))
        own, has_replaced = save_upload(sheet, access.group(request))
    except SheetError as error:
        messages.error(request, str(error))
        return redirect_in_journal(request, "sheets")
    if has_replaced:
        words = _("The file is now the sheet for %(game)s. The one before waits under Deleted.")
        messages.success(request, words % {"game": own})
    return redirect(own)


@require_POST
def sheet_delete(request: HttpRequest, uid: str) -> HttpResponse:
    own = access.find(request, OwnSheet, uid)
    own.discard()
    words = _("Deleted the sheet for %(game)s.") % {"game": own}
    offer_undo(request, words, reverse("sheet_restore", args=[uid]))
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
    sheet, _game = _sheet_and_game(request, key)
    return sheet


def _sheet_and_game(request: HttpRequest, key: str) -> tuple[Sheet, str]:
    """Returns the sheet, and the name or id by which a link starts its game."""
    if known := built_in_sheets().get(key) or PLAIN_PAPERS.get(key):
        return known, local_name(known)
    own = access.find(request, OwnSheet.objects.kept(), key)
    return own.sheet, own.game.uid if own.game else own.name


def _copy_of(sheet: Sheet) -> Sheet:
    """A copy of a built-in sheet starts in the reader's language, and is never translated again."""
    if sheet.key not in built_in_sheets():
        return sheet
    if sheet.rows_name == PLAIN.rows_name:  # The default stays English, so that it is translated.
        return shown(sheet).model_copy(update={"rows_name": sheet.rows_name})
    return shown(sheet)


def _edit(request: HttpRequest, base: Sheet, own: OwnSheet | None) -> HttpResponse:
    group = own.group if own else access.group(request)
    if "try" in request.POST:
        return _trial(request.POST, base)
    game = own.game.survivor() if own and own.game else None
    form = SheetForm(form_data(request), base, game, group)
    if form.is_valid():
        try:
            return redirect(save_sheet(form.sheet(), group, own))
        except SheetError as error:
            form.add_error(None, str(error))
    return render(request, "scorepad/sheets/edit.html", {"form": form, "own": own})


def _trial(sent: QueryDict, base: Sheet) -> JsonResponse:
    """Answers the editor's live pad with the sheet as it would be, or its mistakes by field id."""
    data = sent.copy()
    data["name"] = base.name or "?"  # A sheet can be tried before it has a name.
    form = SheetForm(data, base)
    problem = ""
    try:
        if form.is_valid():
            draft, sheet = form.draft()
            ids = {key: part.prefix for key, part in draft.forms_by_key.items()}
            rows = [{"id": ids.get(row.key, row.key), "label": row.label} for row in sheet.rows]
            trial = {"program": program_of(sheet), "rows": rows, "hasRounds": sheet.has_rounds}
            return JsonResponse({"trial": trial, "problems": {}})
    except SheetError as error:
        problem = str(error)
    fields = chain(form, *form.rows, *form.tiebreaks, *form.checks)
    problems = {field.auto_id: field.errors[0] for field in fields if field.errors}
    return JsonResponse({"problems": problems or {"trial": problem}})
