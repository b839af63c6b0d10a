"""The server's page, what is new in this release, and starting with the computer."""

from typing import Any
from urllib.parse import urlsplit

from django.conf import settings
from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from journal import host_choices
from journal.addresses import public_origin
from journal.views.common import get_or_post
from scorepad.backups import places
from scorepad.forms.server import BackupsFolderForm, PublicAddressForm
from scorepad.server import autostart
from scorepad.server.chores import backups
from scorepad.server.local_name import local_name
from scorepad.server.network import network
from scorepad.server.release_notes import release_notes
from scorepad.server.running import this_server, version
from scorepad.views.server.gate import ask_for_password, is_unlocked, unlocked_only


@get_or_post
def server(request: HttpRequest) -> HttpResponse:
    if not is_unlocked(request):
        return ask_for_password(request)
    return redirect("server") if request.method == "POST" else render_page(request)


def render_page(request: HttpRequest, **refused_forms: Any) -> HttpResponse:
    public_url = settings.PUBLIC_URL or host_choices.PUBLIC_URL.read()
    context = {
        "status": backups.status(),
        "places": places.places(),
        "folder_form": BackupsFolderForm(),
        "is_folder_fixed": bool(settings.BACKUPS_DIR),
        "address_form": PublicAddressForm(initial={"public_url": public_url}),
        "is_address_fixed": bool(settings.PUBLIC_URL),
        "public_url": public_url,
        "public_host": public_url.partition("://")[2] or "games.example",
        "is_checked": bool(public_origin()),
        "port": urlsplit(network.home_url()).port or request.get_port(),
        "home_url": network.home_url(),
        "local_name": local_name,
        "offers_autostart": _offers_autostart(),
        "is_autostart_on": _offers_autostart() and autostart.is_on(),
        "version": version(),
    }
    return render(request, "scorepad/server/page.html", context | refused_forms)


@unlocked_only
@require_safe
def news(request: HttpRequest) -> HttpResponse:
    context = {"version": version(), "notes": release_notes(), "back": reverse("server")}
    return render(request, "scorepad/server/news.html", context)


@unlocked_only
@require_POST
def choose_autostart(request: HttpRequest) -> HttpResponse:
    if not _offers_autostart():
        raise Http404
    try:
        if "on" in request.POST:
            autostart.turn_on(this_server.launch_flags or [])
            messages.success(request, _("Tallynight now starts when you sign in to this computer."))
        else:
            autostart.turn_off()
            messages.success(request, _("Tallynight no longer starts with this computer."))
    except OSError as error:
        words = _("Cannot write to %(folder)s: %(cause)s.")
        messages.error(request, words % {"folder": error.filename, "cause": error.strerror})
    return redirect("server")


def _offers_autostart() -> bool:
    """A server that was started in another way has its own means of starting."""
    return this_server.launch_flags is not None and autostart.is_possible()
