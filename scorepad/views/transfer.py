"""The page that takes files in, and the downloads that take a journal out."""

import tempfile
from typing import IO

from django.http import FileResponse, Http404, HttpRequest, HttpResponse, QueryDict
from django.http.response import HttpResponseBase
from django.shortcuts import redirect, render
from django.utils.text import slugify
from django.utils.translation import gettext as _
from django.utils.translation import pgettext
from django.views.decorators.http import require_safe

from journal import access
from journal.corrections.bulk.picks import PICK_NAMES, Picks
from journal.filters.conditions import FilterError
from journal.filters.filter import Filter, refuse_other_names
from journal.language.sentences import Sentence
from journal.models import Group
from journal.views.common import get_or_post
from journal.views.filtering import takes_a_filter
from scorepad.forms.imports import Answers
from scorepad.models import Import
from scorepad.models.reports import counts_in
from scorepad.system.jobs import Job
from scorepad.transfer.formats.reading import TransferError
from scorepad.transfer.readers.detect import read_files
from scorepad.transfer.writing.busy_imports import killed_imports
from scorepad.views.jobs import (
    EXPORTS,
    MANY_PHOTOS,
    MANY_PLAYS,
    is_served,
    run_export,
    waiting_page,
    write_export,
)

_IMPORTS_SHOWN = 30


@get_or_post
def transfer(request: HttpRequest) -> HttpResponse:
    group, problem = access.group(request), ""
    if request.method == "POST":
        try:
            if not (files := request.FILES.getlist("files")):
                raise TransferError(Sentence("Choose a file first."))
            read_files(files, Answers(QueryDict(), group).options)
            return redirect(Import.upload(group, files))
        except TransferError as error:
            problem = str(error)
    killed = killed_imports()
    imports = [(each, counts_in(each.report)) for each in group.imports.all()[:_IMPORTS_SHOWN]]
    context = {"group": group, "problem": problem, "imports": imports, "killed": killed}
    is_large = group.plays.count() > MANY_PLAYS or group.photos.count() > MANY_PHOTOS
    context["is_long"] = is_large and is_served(request)
    return render(request, "scorepad/transfer/index.html", context)


@require_safe
@takes_a_filter
def export(request: HttpRequest, kind: str) -> FileResponse:
    group = access.group(request)
    if kind not in EXPORTS:
        raise Http404
    play_ids = None
    if request.GET.keys() - {"journal"}:
        refuse_other_names(request.GET, allowed=["journal", *PICK_NAMES])
        chosen = Filter.read(group, request.GET)
        if chosen or request.GET.keys() & PICK_NAMES:
            play_ids = Picks.read(request.GET).among(chosen)
    if play_ids is not None and not EXPORTS[kind].takes_plays:
        raise FilterError(_("Only a file of plays can be filtered."))
    file = tempfile.TemporaryFile()  # noqa: SIM115 (the response closes it)
    write_export(group, kind, file, play_ids, access.membership_in(request, group.uid).player)
    file.seek(0)
    return _download(group, kind, file)


@get_or_post
def export_later(request: HttpRequest, kind: str) -> HttpResponseBase:
    """Makes the same file as `export` in a job, for a journal that is too large to wait for."""
    group = access.group(request)
    if kind not in EXPORTS:
        raise Http404
    owner = (
        access.membership_in(request, group.uid).player_id if EXPORTS[kind].takes_owner else None
    )
    job = Job.find(f"{group.uid}-{kind}-{owner}" if owner else f"{group.uid}-{kind}")
    if request.method == "POST":
        job.start(run_export, in_background=True, group=group.pk, kind=kind, owner=owner)
        return redirect(f"{request.path}?journal={group.uid}")
    if job.state == "done" and "download" in request.GET and job.output.exists():
        return _download(group, kind, job.output.open("rb"))
    return waiting_page(request, job, pgettext("noun", "Export"))


def _download(group: Group, kind: str, file: IO[bytes]) -> FileResponse:
    name = f"{slugify(group.name) or 'tallynight'}-{group.night_date()}"
    return FileResponse(file, as_attachment=True, filename=name + EXPORTS[kind].file_ending)
