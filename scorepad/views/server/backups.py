"""Backing up from the server's page: now, as a download, and to another folder."""

import sqlite3
import tempfile
from contextlib import ExitStack

from django.conf import settings
from django.contrib import messages
from django.db import DatabaseError
from django.http import FileResponse, HttpRequest, HttpResponse
from django.http.response import HttpResponseBase
from django.shortcuts import redirect
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from scorepad.backups import listing
from scorepad.backups.making import CopyError, make_copy
from scorepad.backups.zips import write_backup
from scorepad.forms.server import BackupsFolderForm
from scorepad.server.chores import backups
from scorepad.views.server.gate import unlocked_only
from scorepad.views.server.page import render_page


@unlocked_only
@require_POST
def back_up_now(request: HttpRequest) -> HttpResponse:
    try:
        make_copy()
    except CopyError as error:
        backups.failure = str(error)  # The page shows it.
    else:
        backups.failure = ""
        messages.success(request, _("The backup is made."))
    return redirect("server")


@unlocked_only
@require_POST
def download(request: HttpRequest) -> HttpResponseBase:
    try:
        with ExitStack() as on_failure:
            file = on_failure.enter_context(tempfile.TemporaryFile(dir=settings.DATA_DIR))
            write_backup(file)
            on_failure.pop_all()  # The response closes it.
    except (OSError, DatabaseError, sqlite3.Error) as error:
        words = _("The download could not be made: %(cause)s.")
        messages.error(request, words % {"cause": getattr(error, "strerror", None) or error})
        return redirect("server")
    file.seek(0)
    name = f"tallynight-backup-{timezone.now():%Y-%m-%d}.zip"
    return FileResponse(file, as_attachment=True, filename=name)


@unlocked_only
@require_POST
def choose_folder(request: HttpRequest) -> HttpResponse:
    """A folder is taken only once a copy has been made there."""
    if settings.BACKUPS_DIR:
        return redirect("server")
    form = BackupsFolderForm(request.POST)
    if form.is_valid():
        folder = form.cleaned_data["folder"]
        try:
            make_copy(folder)
        except CopyError as error:
            form.add_error(None, str(error))
        else:
            listing.choose_folder(folder)
            backups.failure = ""
            words = _("Backups now go to %(folder)s, and the first one is made.")
            messages.success(request, words % {"folder": folder})
            return redirect("server")
    return render_page(request, folder_form=form)
