"""One import, from its preview to its report."""

import datetime
from contextlib import ExitStack
from dataclasses import replace
from typing import Any
from urllib.parse import urlencode

from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe
from django_htmx.http import HttpResponseClientRedirect

from journal import access
from journal.views.common import get_or_post, redirect_in_journal
from scorepad.forms.imports import Answers
from scorepad.models import Import
from scorepad.models.reports import Report, counts_in
from scorepad.system.jobs import Job
from scorepad.transfer.formats.decoding import ENCODINGS, names_as_read
from scorepad.transfer.formats.reading import TransferError
from scorepad.transfer.planning import previews
from scorepad.transfer.planning.known_plays.differences import KINDS
from scorepad.transfer.planning.plan import Plan, make_plan
from scorepad.transfer.planning.saved_answers import remembered, remembered_encoding
from scorepad.transfer.planning.wins import count_wins
from scorepad.transfer.readers.detect import read_files
from scorepad.transfer.writing.writer import fits_one_transaction
from scorepad.views.import_offers import offers
from scorepad.views.jobs import (
    MANY_PHOTOS,
    MANY_PLAYS,
    is_served,
    run_import,
    run_undo,
    wait_for_busy_imports,
    waiting_page,
)


@get_or_post
def import_detail(request: HttpRequest, uid: str) -> HttpResponse:
    """Shows the preview, the progress or the report. A post answers, or starts the import."""
    source = access.find(request, Import, uid)
    job = Job.find(source.uid)
    if not job.is_under_way and (other := wait_for_busy_imports(request, source.group)):
        if request.method == "POST":
            return _back_to(request, source)
        return waiting_page(request, other, _("Unfinished import"))
    source.refresh_from_db()  # It may have ended since it was found.
    # A post brings new answers, so the last try's problem is out of date.
    problem = "" if request.method == "POST" else job.problem
    context: dict[str, Any] = {"source": source, "problem": problem}
    if not (source.finished_at or job.is_under_way):
        _preview_or_import(request, source, context)
        source.refresh_from_db()  # A second tap on Import may have lost to the first.
    job = Job.find(source.uid)
    if not (source.finished_at or job.is_under_way):
        return render(request, "scorepad/transfer/preview.html", context)
    if request.method == "POST":
        return _back_to(request, source)
    is_undo = job.function.endswith("undo")
    if job.is_under_way:
        return waiting_page(request, job, _("Undoing the import") if is_undo else _("Importing"))
    if is_undo:
        context |= {"undo_problem": job.problem, "restorable": job.result}
    context |= _report_context(source.outcome) | offers(request, source)
    return render(request, "scorepad/transfer/report.html", context)


@require_safe
def import_progress(request: HttpRequest, uid: str) -> HttpResponse:
    source = access.find(request, Import, uid)
    job = Job.find(source.uid)
    context = {"source": source, "done": job.done, "total": job.total}
    return render(request, "scorepad/transfer/_progress.html", context)


@require_POST
def import_cancel(request: HttpRequest, uid: str) -> HttpResponse:
    source = access.find(request, Import, uid)
    if source.is_busy or Job.find(source.uid).is_under_way:
        return redirect(source)
    source.cancel()
    return redirect_in_journal(request, "transfer")


@require_POST
def import_undo(request: HttpRequest, uid: str) -> HttpResponse:
    source = access.find(request, Import, uid)
    if source.undone_at:  # A second tap would overwrite the first one's result.
        return redirect(source)
    added = counts_in(source.report)
    is_long = max(added.plays, added.games) > MANY_PLAYS
    job = Job.find(source.uid)
    job.start(run_undo, in_background=is_long and is_served(request), uid=source.uid)
    return redirect(source)


def _back_to(request: HttpRequest, source: Import) -> HttpResponse:
    if "HX-Request" in request.headers:
        return HttpResponseClientRedirect(source.get_absolute_url())
    return redirect(source)


def _preview_or_import(request: HttpRequest, source: Import, context: dict[str, Any]) -> None:
    plan = None
    try:
        with ExitStack() as files:
            plan = _preview(request, source, files, context)
    except TransferError as error:
        context["problem"] = str(error)
    except FileNotFoundError:
        context["problem"] = _("The server no longer has these files. Upload them again.")
    if plan and "go" in request.POST:
        is_long = not fits_one_transaction(plan) or len(plan.photos) > MANY_PHOTOS
        Job.find(source.uid).start(
            run_import,
            in_background=is_long and is_served(request),
            uid=source.uid,
            fields=_answers_sent(request, source).urlencode(),
        )
        context["problem"] = Job.find(source.uid).problem


def _answers_sent(request: HttpRequest, source: Import) -> QueryDict:
    sent = request.POST.copy()
    importer = access.membership_in(request, source.group.uid).player
    sent["importer"] = importer.name if importer else ""
    return sent


def _preview(
    request: HttpRequest, source: Import, files: ExitStack, context: dict[str, Any]
) -> Plan | None:
    """Fills `context` as far as it gets, so that a refusal can be shown beside the rest.

    Returns the plan, unless a question is still open.
    """
    group = source.group
    uploads = [files.enter_context(file) for file in source.open_uploads()]
    sent = _answers_sent(request, source)
    answers = Answers(sent, group)
    # If an answer spoils the reading, it can still be changed.
    context["settings"] = list(answers.settings([]))
    readings = read_files(uploads, answers.options)
    if request.method != "POST" and (encoding := remembered_encoding(group, readings)):
        sent["encoding"] = encoding
        answers = Answers(sent, group)
        context["settings"] = list(answers.settings([]))
        context["remembered_encoding"] = ENCODINGS[encoding]
        context["names_as_read"] = names_as_read(readings, encoding)
        readings = read_files(uploads, answers.options)
    if request.method != "POST" and (fields := remembered(group, readings)):
        answers = Answers(QueryDict(urlencode(sent.dict() | fields)), group)
        readings = read_files(uploads, answers.options)
        context["is_remembered"] = True
    questions = answers.questions(readings)
    asked = {question.name for question in questions}
    drafts = [replace(each, log=each.draft) if each.questions else each for each in readings]
    plan = make_plan(group, drafts, answers.player_names, answers.game_names, answers.play_choices)
    context |= {
        "readings": readings,
        "questions": questions,
        "is_undated": "date" in asked,
        "settings": [
            setting for setting in answers.settings(readings) if setting.name not in asked
        ],
        "columns": list(answers.columns(readings)),
        "excerpts": list(previews.excerpts(plan, readings)),
    }
    if questions:
        return None
    context |= {
        **_report_context(plan.report),
        "wins": count_wins(plan),
        "differences": [previews.differences(plan, kind, answers.play_choices) for kind in KINDS],
        "samples": [] if context["excerpts"] else previews.samples(plan),
        "people": previews.choices(
            plan.matches.players, answers.player_names, previews.MOST_PEOPLE
        ),
        "games": previews.choices(plan.matches.games, answers.game_names, previews.MOST_GAMES),
    }
    return plan


def _report_context(report: Report) -> dict[str, Any]:
    gone = [(game, datetime.date.fromisoformat(date)) for game, date in report.gone]
    return {"report": report, "gone": gone}
