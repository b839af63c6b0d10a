"""One import, from its preview to its report."""

from contextlib import ExitStack
from typing import Any

from django.contrib import messages
from django.core.cache import cache
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.template.defaultfilters import pluralize
from django.views.decorators.http import require_POST, require_safe
from django_htmx.http import HttpResponseClientRedirect

from journal import access
from journal.views.common import get_or_post, redirect_in_journal
from scorepad.forms.imports import Answers
from scorepad.models import Import
from scorepad.transfer import previews
from scorepad.transfer.files import read_files
from scorepad.transfer.planning import Plan
from scorepad.transfer.reading import TransferError
from scorepad.transfer.undoing import undo
from scorepad.transfer.writing import carry_out


@get_or_post
def import_detail(request: HttpRequest, uid: str) -> HttpResponse:
    source = access.find(request, Import, uid)
    context: dict[str, Any] = {"source": source}
    if not source.finished_at:
        try:
            with ExitStack() as files:
                _preview_or_import(request, source, files, context)
        except TransferError as error:
            context["problem"] = str(error)
        except FileNotFoundError:
            context["problem"] = "The server no longer has these files. Upload them again."
        source.refresh_from_db()  # A second tap on Import may have lost to the first.
    if not source.finished_at:
        return render(request, "scorepad/transfer/preview.html", context)
    if request.method == "POST":
        is_htmx = "HX-Request" in request.headers
        return (
            HttpResponseClientRedirect(source.get_absolute_url()) if is_htmx else redirect(source)
        )
    return render(request, "scorepad/transfer/report.html", context)


@require_safe
def import_progress(request: HttpRequest, uid: str) -> HttpResponse:
    source = access.find(request, Import, uid)
    done, total = cache.get(_progress_key(source), (0, 0))
    context = {"source": source, "done": done, "total": total}
    return render(request, "scorepad/transfer/_progress.html", context)


@require_POST
def import_cancel(request: HttpRequest, uid: str) -> HttpResponse:
    access.find(request, Import, uid).cancel()
    return redirect_in_journal(request, "transfer")


@require_POST
def import_undo(request: HttpRequest, uid: str) -> HttpResponse:
    source = access.find(request, Import, uid)
    if count := undo(source):
        plays = f"{count:,} play{pluralize(count)} that had been changed since"
        messages.info(request, f"{plays} can be restored from Deleted, in the journal.")
    return redirect(source)


def _preview_or_import(
    request: HttpRequest, source: Import, files: ExitStack, context: dict[str, Any]
) -> None:
    """Fills `context` as far as it gets, so that a refusal can be shown beside the rest."""
    answers = Answers(request.POST, source.group)
    readings = read_files([files.enter_context(f) for f in source.open_uploads()], answers.options)
    questions = [question for reading in readings for question in reading.questions]
    context |= {
        "readings": readings,
        "settings": list(answers.settings(readings)),
        "columns": list(answers.columns(readings)),
        "column_questions": [q.text for q in questions if q.option == "column"],
    }
    if questions:
        return
    plan = Plan(source.group, readings, answers.player_names, answers.game_names)
    context |= {
        "report": plan.report,
        "samples": previews.samples(plan),
        "people": previews.choices(plan.players, answers.player_names, previews.MOST_PEOPLE),
        "games": previews.choices(plan.games, answers.game_names, previews.MOST_GAMES),
    }
    if "go" in request.POST:
        _import(plan, source)


def _import(plan: Plan, source: Import) -> None:
    done, total = 0, len(plan.plays) + len(plan.photos)

    def advance(count: int) -> None:
        nonlocal done
        done += count
        cache.set(_progress_key(source), (done, total))

    carry_out(plan, source, advance)
    source.remove_uploads()


def _progress_key(source: Import) -> str:
    return f"import-progress-{source.uid}"
