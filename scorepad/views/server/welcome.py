"""The page that leads on from setting up, and helps a phone to connect."""

from urllib.parse import urlsplit

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from journal import access
from journal.addresses import THIS_COMPUTER, nearby_url
from journal.models import Link
from journal.views.accounts import PHONE_LINK
from journal.views.common import redirect_in_journal
from scorepad.server.addresses import adapter_names
from scorepad.server.network import network


@require_safe
def welcome(request: HttpRequest) -> HttpResponse:
    own = access.membership(request)
    links = Link.objects.filter(pk=request.session.get(PHONE_LINK, 0), user=own.user_id)
    link = links.usable().first()
    origin = nearby_url(request, "")
    names = adapter_names()
    urls = network.urls()
    if origin not in urls or not access.is_host(request):  # Perhaps it is behind a proxy.
        urls = []
    context = {
        "own": own,
        "origin": origin,
        "code_url": origin + (link.path if link else "/"),
        "signs_in": bool(link),
        "has_connected": links.exclude(spent_at=None).exists(),
        "is_out_of_reach": urlsplit(origin).hostname in THIS_COMPUTER,
        "others": [(url, names.get(urlsplit(url).hostname or "")) for url in urls if url != origin],
    }
    return render(request, "scorepad/server/welcome.html", context)


@require_POST
def choose_address(request: HttpRequest) -> HttpResponse:
    if not access.is_host(request):
        raise Http404
    if (url := request.POST.get("address", "")) in network.urls():
        network.choose(url)
        words = _("Codes and links now use %(address)s. Scan this one again.")
        messages.success(request, words % {"address": url})
    else:
        messages.error(request, _("This computer no longer has that address."))
    return redirect_in_journal(request, "welcome")
