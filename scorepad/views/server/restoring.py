"""Restoring from a page: choosing a backup, seeing what it holds, and waiting for the restart.

The host comes from the server's page, and a newcomer from the set-up page, with its token.
"""

import datetime
from pathlib import Path
from typing import Any

from django.conf import settings
from django.contrib import messages
from django.contrib.auth.decorators import login_not_required
from django.core.files.uploadedfile import UploadedFile
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe
from django_htmx.http import HttpResponseClientRefresh

from journal import access
from journal.addresses import nearby_url
from journal.models import User
from journal.models.fields import new_uid
from journal.views.accounts import link_spent
from journal.views.common import form_data, get_or_post
from scorepad.backups import keys, listing
from scorepad.backups.checking import BackupError
from scorepad.backups.contents import Contents
from scorepad.backups.opening import copy_with_its_log, database_if_data_folder, open_backup
from scorepad.backups.restoring import is_server_empty
from scorepad.forms.server import BackupChoiceForm
from scorepad.server.restoring import JOB_PREFIX, run_restore
from scorepad.server.running import this_server
from scorepad.server.upload_check import SETUP_TOKEN
from scorepad.system.jobs import Job
from scorepad.views.server.gate import unlocked_only

_CHOSEN = "backup_to_restore"  # Under this key, the session has the backup that is being previewed.


@unlocked_only
@get_or_post
def restore(request: HttpRequest) -> HttpResponse:
    return _restore(request, back=reverse("server"))


@login_not_required
@get_or_post
def restore_at_setup(request: HttpRequest, token: str) -> HttpResponse:
    if not (link := access.setup_link(token)):
        return link_spent(request)
    request.session[SETUP_TOKEN] = token
    return _restore(request, back=link.path)


@login_not_required  # The restored journal may not know the visitor. Its key is a secret.
@require_safe
def outcome(request: HttpRequest, key: str) -> HttpResponse:
    job = Job.find(JOB_PREFIX + key[:64])
    if not job.state:
        raise Http404
    if "HX-Request" not in request.headers:
        context = {
            "job": job,
            "elsewhere": _where_to_go_afterwards(request),
            "folder": listing.backups_folder(),
        }
        return render(request, "scorepad/server/restoring.html", context)
    if not job.is_under_way:
        return HttpResponseClientRefresh()
    this_server.restart_after(job)  # Only now is the page that waits for it known to have loaded.
    return HttpResponse(status=204)


def _where_to_go_afterwards(request: HttpRequest) -> str:
    """It is empty unless this page is at the name that the server is about to give up."""
    is_at_the_name = request.get_host().startswith(settings.IDENTITY.name)
    renames = request.session.get(_CHOSEN, {}).get("renames")
    return nearby_url(request, request.path) if is_at_the_name and renames else ""


def _restore(request: HttpRequest, back: str) -> HttpResponse:
    if not this_server.can_restart:
        return render(request, "scorepad/server/restore.html", {"back": back})
    if key := request.GET.get("chosen"):
        return _confirm(request, key)
    form = BackupChoiceForm(form_data(request), request.FILES or None)
    folder = None
    if form.is_valid():
        given = form.cleaned_data
        source = given["copy"] or given["file"] or given["path"]
        if isinstance(source, Path):
            source = database_if_data_folder(source)
        if isinstance(source, Path) and source.is_dir():
            folder = source
        elif chosen := _take_in(source, form):
            request.session[_CHOSEN] = chosen
            return redirect(f"{request.path}?chosen={chosen['key']}")
    copies = listing.copies_to_offer(folder)
    if folder and not copies:
        form.add_error("path", _("There is no copy in %(folder)s.") % {"folder": folder})
    context = {"back": back, "form": form, "copies": copies}
    return render(request, "scorepad/server/restore.html", context)


def _take_in(source: Path | UploadedFile, form: BackupChoiceForm) -> dict[str, Any] | None:
    """Checks the backup, and returns what the preview needs. A refusal goes to the form."""
    key = new_uid()
    file, taken_from = Job(JOB_PREFIX + key).output, None
    file.parent.mkdir(exist_ok=True)
    try:
        if not isinstance(source, Path):
            with file.open("wb") as stored:
                stored.writelines(source.chunks())
        elif source.suffix == ".sqlite3":
            # The next automatic copy may displace this one before the answer comes.
            copy_with_its_log(source, file)
            taken_from = source
        else:
            file = source
        with open_backup(file, taken_from) as backup:
            made_at = backup.made_at or listing.time_in(source.name or "")
            identity = keys.identity_in(backup.keys)
            return {
                "key": key,
                "file": str(file),
                "taken_from": str(taken_from or ""),
                "made_at": made_at and made_at.isoformat(),
                "contents": backup.contents(),
                "lost_photos": backup.count_lost_photos(),
                "renames": bool(identity and identity.name != settings.IDENTITY.name),
            }
    except BackupError as error:
        form.add_error(None, str(error))
    except OSError as error:
        form.add_error(None, _("The file cannot be used: %(cause)s.") % {"cause": error.strerror})
    Job(JOB_PREFIX + key).output.unlink(missing_ok=True)
    return None


def _confirm(request: HttpRequest, key: str) -> HttpResponse:
    chosen = request.session.get(_CHOSEN, {})
    job = Job.find(JOB_PREFIX + chosen.get("key", ""))
    if key != chosen.get("key") or job.state in ("done", "failed"):
        messages.error(request, _("That choice is out of date. Choose the backup again."))
        return redirect(request.path)
    if request.method != "POST":
        context = {
            **chosen,
            "made_at": chosen["made_at"] and datetime.datetime.fromisoformat(chosen["made_at"]),
            "contents": Contents(*chosen["contents"]),
            "back": request.path,
            "is_server_empty": is_server_empty(),
        }
        return render(request, "scorepad/server/preview.html", context)
    if not job.is_under_way:
        source = {"file": chosen["file"], "taken_from": chosen["taken_from"]}
        job.prepare(run_restore, **source, is_at_setup=not User.objects.exists())
    return redirect("restore_outcome", key)
