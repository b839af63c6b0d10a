"""The page that takes files in, and the downloads that take a journal out."""

import codecs
import tempfile

from django.http import FileResponse, Http404, HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.utils.text import slugify
from django.views.decorators.http import require_safe

from journal import access
from journal.views.common import get_or_post
from scorepad.forms.imports import Answers
from scorepad.models import Import
from scorepad.transfer.archive import write_archive
from scorepad.transfer.csv_export import write_csv
from scorepad.transfer.files import read_files
from scorepad.transfer.reading import TransferError

_IMPORTS_SHOWN = 30


@get_or_post
def transfer(request: HttpRequest) -> HttpResponse:
    group, problem = access.group(request), ""
    if request.method == "POST":
        try:
            if not (files := request.FILES.getlist("files")):
                raise TransferError("Choose a file first.")
            read_files(files, Answers(QueryDict(), group).options)
            return redirect(Import.upload(group, files))
        except TransferError as error:
            problem = str(error)
    context = {"group": group, "problem": problem, "imports": group.imports.all()[:_IMPORTS_SHOWN]}
    return render(request, "scorepad/transfer/index.html", context)


@require_safe
def export(request: HttpRequest, kind: str) -> FileResponse:
    group = access.group(request)
    if kind not in ("csv", "archive"):
        raise Http404
    file = tempfile.TemporaryFile()  # noqa: SIM115 (the response closes it)
    if kind == "csv":
        file.write(codecs.BOM_UTF8)  # Without it, Excel garbles accents.
        write_csv(group, file)
    else:
        write_archive(group, file)
    file.seek(0)
    name = f"{slugify(group.name) or 'tallynight'}-{group.night_date()}"
    return FileResponse(
        file, as_attachment=True, filename=f"{name}.{'csv' if kind == 'csv' else 'zip'}"
    )
