"""An account's devices: listing them, ending them, and passing a sign-in on to another."""

from typing import cast

from django.contrib import messages
from django.contrib.auth.decorators import login_not_required
from django.contrib.sessions.models import Session
from django.core import signing
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.crypto import get_random_string
from django.utils.translation import gettext as _
from django.views.decorators.http import require_GET, require_POST

from journal import passes
from journal.addresses import lasting_origin
from journal.devices import Device, devices_of
from journal.models import User
from journal.views.accounts import sign_in
from journal.views.common import get_or_post

_MOVE_SALT = "journal.move"
_MOVE_SECONDS = 120
_ICON_SALT = "journal.icon"
_ICON_SECONDS = 3600
_ICON_NONCE = "icon_nonce"  # This is a key of the session, which is stored.


@get_or_post
def device_list(request: HttpRequest) -> HttpResponse:
    devices, own = devices_of(cast(User, request.user)), passes.device_of(request)
    others = [device for device in devices if device.id != own]
    if request.method != "POST":
        context = {"devices": sorted(devices, key=lambda device: device.id != own), "own": own}
        return render(request, "journal/accounts/devices.html", context)
    is_for_all = request.POST.get("device") == "others"
    for device in others:
        if is_for_all or device.id == request.POST.get("device"):
            device.session.delete()
    words = (
        _("Every other device is signed out.") if is_for_all else _("That device is signed out.")
    )
    messages.success(request, words)
    return redirect("devices")


@require_POST
def move_out(request: HttpRequest) -> HttpResponse:
    """Gives the address at which this browser trades its sign-in for one at the server's name."""
    if not (origin := lasting_origin(request)):
        raise Http404
    ticket = signing.dumps([request.user.pk, passes.device_of(request)], salt=_MOVE_SALT)
    return JsonResponse({"url": origin + reverse("move_in", query={"ticket": ticket})})


@login_not_required
@require_GET
def move_in(request: HttpRequest) -> HttpResponse:
    """The old sign-in ends here, so a ticket works once and an old bookmark gives nothing away."""
    found = None if request.is_secure() else _holder_of(request, _MOVE_SALT, _MOVE_SECONDS)
    if not found:
        return redirect("home")
    user, device, _details = found
    response = sign_in(request, user, "home")
    request.session.update(device.session.get_decoded())  # It has their journal and guest passes.
    device.session.delete()
    words = _("This phone now uses the address that lasts. Bookmark it in place of the old one.")
    messages.success(request, words)
    return response


def icon_ticket(request: HttpRequest) -> str:
    """Gives a ticket with which an icon on the home screen signs in, once, as this browser has."""
    nonce = request.session.setdefault(_ICON_NONCE, get_random_string(12))
    return signing.dumps([request.user.pk, passes.device_of(request), nonce], salt=_ICON_SALT)


@login_not_required
@require_GET
def sign_icon_in(request: HttpRequest) -> HttpResponse:
    """With a ticket that is used or too old, the home page asks for the password instead."""
    home = reverse("home", fragment="away")
    if not (found := _holder_of(request, _ICON_SALT, _ICON_SECONDS)):
        return redirect(home)
    user, device, details = found
    stored = device.session.get_decoded()
    if details != [stored.pop(_ICON_NONCE, None)] or device.uses_https != request.is_secure():
        return redirect(home)
    # Of two requests with one ticket, only the first finds the session as it was.
    unspent = Session.objects.filter(pk=device.session.pk, session_data=device.session.session_data)
    if not unspent.update(session_data=Session.objects.encode(stored)):
        return redirect(home)
    if request.user.is_authenticated:
        return redirect(home)
    response = sign_in(request, user, home)
    request.session.update(stored)  # It has their journal.
    return response


def _holder_of(
    request: HttpRequest, salt: str, seconds: int
) -> tuple[User, Device, list[str]] | None:
    """Who made the request's ticket, if they are still signed in, and what else it says."""
    try:
        ticket = request.GET.get("ticket", "")
        user_id, device_id, *details = signing.loads(ticket, salt=salt, max_age=seconds)
    except signing.BadSignature:
        return None
    user = User.objects.filter(pk=user_id).first()
    for device in devices_of(user) if user else []:
        if user and device.id == device_id:
            return user, device, details
    return None
