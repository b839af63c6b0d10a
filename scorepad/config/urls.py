"""The root of all addresses, and the pages for errors."""

from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.templatetags.static import static
from django.urls import include, path, re_path

from scorepad.api.gate import gate
from scorepad.views import faults


@login_not_required
def _favicon(request: HttpRequest) -> HttpResponse:
    return redirect(static("img/favicon.ico"))


urlpatterns = [
    path("", include("scorepad.urls")),
    path("", include("journal.urls")),
    path("favicon.ico", _favicon, name="favicon"),
    path("health/", faults.health, name="health"),
    re_path(r"^api/", gate, name="api"),
]

handler400 = faults.bad_request
handler500 = faults.server_error
