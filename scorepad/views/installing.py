"""The icon on a phone's home screen: how to add it, and what a browser needs for it."""

import re
from urllib.parse import urlencode

from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.templatetags.static import static
from django.urls import reverse
from django.views.decorators.http import require_safe

from journal.views.devices import icon_ticket

_APPLE = re.compile("iPhone|iPad|Macintosh")  # An iPad says that it is a Mac.


@require_safe
def add_icon(request: HttpRequest) -> HttpResponse:
    """Only Apple's icons have cookies of their own, so only they need a ticket to sign in."""
    is_apple = bool(_APPLE.search(request.headers.get("User-Agent", "")))
    ticket = icon_ticket(request) if is_apple else ""
    return render(request, "scorepad/away/icon.html", {"is_apple": is_apple, "ticket": ticket})


@login_not_required
@require_safe
def manifest(request: HttpRequest) -> HttpResponse:
    icons = [
        {"src": static(f"img/icon-{size}.png"), "sizes": f"{size}x{size}", "type": "image/png"}
        for size in (192, 512)
    ]
    content = {
        "name": "Tallynight",
        "id": "/",  # An app that was installed to start there is the same app.
        "scope": "/",
        "start_url": _start_url(request.GET.get("ticket", "")),
        "display": "standalone",
        "background_color": "#faf6ec",
        "theme_color": "#faf6ec",
        "icons": icons,
    }
    return JsonResponse(content, content_type="application/manifest+json")


@login_not_required
@require_safe
def service_worker(request: HttpRequest) -> HttpResponse:
    # It is not a static file, since its address must never change, and must be above its pages.
    return render(request, "scorepad/pad/service-worker.js", content_type="text/javascript")


def _start_url(ticket: str) -> str:
    """After the #, the ticket goes to no server, and the page is still the one that is kept."""
    return reverse("icon_start", fragment=urlencode({"ticket": ticket}) if ticket else None)
