"""Who may use the server's page: the host, for a while after giving their password again."""

import time
from collections.abc import Callable
from functools import wraps
from typing import Any

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.http.response import HttpResponseBase
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from journal.forms.accounts import CurrentPasswordForm
from journal.views.common import form_data
from scorepad.server.host import has_server_page

_View = Callable[..., HttpResponseBase]
_UNLOCKED_UNTIL = "server_unlocked_until"  # This is a key of the session.
_UNLOCKED_SECONDS = 15 * 60


def is_unlocked(request: HttpRequest) -> bool:
    """Raises Http404 for anyone but the host."""
    if not has_server_page(request):
        raise Http404
    return bool(time.time() < request.session.get(_UNLOCKED_UNTIL, 0))


def ask_for_password(request: HttpRequest) -> HttpResponse:
    form = CurrentPasswordForm(form_data(request), request)
    if not form.is_valid():
        return render(request, "scorepad/server/password.html", {"form": form})
    request.session[_UNLOCKED_UNTIL] = time.time() + _UNLOCKED_SECONDS
    return redirect("server")


def unlocked_only(view: _View) -> _View:
    @wraps(view)
    def guarded(request: HttpRequest, **arguments: Any) -> HttpResponseBase:
        if is_unlocked(request):
            return view(request, **arguments)
        if request.method == "POST":
            messages.error(request, _("Nothing was changed. Give your password, and try again."))
        return redirect("server")

    return guarded
