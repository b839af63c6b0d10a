"""The jobs that import, undo an import and export, and the page that waits for one."""

import codecs
from collections.abc import Callable
from contextlib import ExitStack
from typing import IO, NamedTuple

from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import render

from journal.models import Group, Player
from scorepad.forms.imports import Answers
from scorepad.models import Import
from scorepad.models.reports import counts_in
from scorepad.system.jobs import Job, JobError
from scorepad.transfer.exporting.archive import write_archive
from scorepad.transfer.exporting.bgstats_file import write_bgstats
from scorepad.transfer.exporting.games_csv import write_games
from scorepad.transfer.exporting.plays_csv import write_csv
from scorepad.transfer.formats.reading import TransferError
from scorepad.transfer.planning.plan import make_plan
from scorepad.transfer.planning.saved_answers import to_remember
from scorepad.transfer.readers.detect import read_files
from scorepad.transfer.writing.busy_imports import finish_killed_imports
from scorepad.transfer.writing.transactions import one_import_at_a_time
from scorepad.transfer.writing.undoing import undo
from scorepad.transfer.writing.writer import carry_out

# Anything smaller is done sooner than a process could start.
MANY_PLAYS = 500
MANY_PHOTOS = 20


class _Export(NamedTuple):
    write: Callable[..., object]
    file_ending: str
    takes_plays: bool = False  # If so, `write` also takes the ids of the plays to write.
    takes_owner: bool = False  # If so, a file of every play is one person's, and has their shelf.


EXPORTS = {
    "csv": _Export(write_csv, ".csv", takes_plays=True),
    "bgstats": _Export(write_bgstats, "-bgstats.json", takes_plays=True, takes_owner=True),
    "games": _Export(write_games, "-games.csv"),
    "archive": _Export(write_archive, ".zip"),
}


def is_served(request: HttpRequest) -> bool:
    """Says whether the server is `tallynight serve`, which can give a job a process.

    Under another WSGI server, Python may be no program that can be run.
    """
    return bool(request.META.get("tallynight.is_served"))


def waiting_page(request: HttpRequest, job: Job, title: str) -> HttpResponse:
    return render(request, "scorepad/transfer/waiting.html", {"job": job, "title": title})


def wait_for_busy_imports(request: HttpRequest, group: Group) -> Job | None:
    """Returns a job to show while any import is half written or half undone.

    Until then, no preview or report would be true.
    """
    if not group.imports.filter(is_busy=True).exists():
        return None
    job = Job.find(f"{group.uid}-recovery")
    if not is_served(request):
        run_recovery(job)
        return None
    job.start(run_recovery, in_background=True)
    # If the last try failed, the page says why, and does not ask again by itself.
    return job if job.state == "failed" else Job(job.key, state="running")


def run_recovery(job: Job) -> None:
    """Waits for any import that is alive, and finishes any that was killed."""
    with one_import_at_a_time():
        finish_killed_imports()


def run_import(job: Job, uid: str, fields: str) -> None:
    """`fields` is the preview's form, as a query string."""
    source = Import.objects.get(uid=uid)
    answers = Answers(QueryDict(fields), source.group)
    try:
        with one_import_at_a_time(), ExitStack() as files:
            finish_killed_imports()  # Or a killed import's plays would count as here already.
            source.refresh_from_db()
            if source.finished_at:  # A second tap has lost to the first.
                return
            uploads = [files.enter_context(file) for file in source.open_uploads()]
            readings = read_files(uploads, answers.options)
            plan = make_plan(
                source.group,
                readings,
                answers.player_names,
                answers.game_names,
                answers.play_choices,
            )
            job.total = plan.size
            source.answers = to_remember(readings, answers.options)
            carry_out(plan, source, job.advance)
    except TransferError as error:
        raise JobError(error) from error
    source.remove_uploads()


def run_undo(job: Job, uid: str) -> int:
    """Returns how many plays went to Deleted."""
    source = Import.objects.get(uid=uid)
    job.total = counts_in(source.report).plays
    return undo(source, job.advance)


def run_export(job: Job, group: int, kind: str, owner: int | None = None) -> None:
    with job.output.open("wb") as file:
        write_export(
            Group.objects.get(pk=group),
            kind,
            file,
            owner=Player.objects.filter(pk=owner or 0).first(),
        )


def write_export(
    group: Group,
    kind: str,
    file: IO[bytes],
    play_ids: list[int] | None = None,
    owner: Player | None = None,
) -> None:
    export = EXPORTS[kind]
    if export.file_ending.endswith(".csv"):
        file.write(codecs.BOM_UTF8)  # Without it, Excel garbles accents.
    if play_ids is not None:
        export.write(group, file, play_ids)
    elif export.takes_owner:
        export.write(group, file, owner=owner)
    else:
        export.write(group, file)
