"""An account's devices: listing them, ending them, and moving one to the server's name."""

from typing import cast

from django.contrib import messages
from django.contrib.auth.decorators import login_not_required
from django.core import signing
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.urls import reverse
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
    found = None if request.is_secure() else _holder_of(request.GET.get("ticket", ""))
    if not found:
        return redirect("home")
    user, device = found
    response = sign_in(request, user, "home")
    request.session.update(device.session.get_decoded())  # It has their journal and guest passes.
    device.session.delete()
    words = _("This phone now uses the address that lasts. Bookmark it in place of the old one.")
    messages.success(request, words)
    return response


def _holder_of(ticket: str) -> tuple[User, Device] | None:
    try:
        user_id, device_id = signing.loads(ticket, salt=_MOVE_SALT, max_age=_MOVE_SECONDS)
    except signing.BadSignature:
        return None
    user = User.objects.filter(pk=user_id).first()
    for device in devices_of(user) if user else []:
        if user and device.id == device_id:
            return user, device
    return None
