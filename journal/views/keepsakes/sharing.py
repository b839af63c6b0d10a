"""Letting people with no account see one night: as guests at its tables, or in a recap."""

from typing import cast

from django.contrib.auth.decorators import login_not_required
from django.http import FileResponse, Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_safe

from journal import access
from journal.addresses import nearby_url, shareable_url
from journal.keepsakes.pictures import subjects
from journal.middleware.languages import in_preview_language, with_preview_language
from journal.models import Link, Night, Place, User
from journal.nights.parts import Part, parts_of
from journal.views.accounts import link_spent
from journal.views.common import get_or_post
from journal.views.keepsakes.photos import send_photo
from journal.views.keepsakes.pictures import page_context


@get_or_post
def night_share(request: HttpRequest, uid: str) -> HttpResponse:
    """The page that makes and revokes a night's guest link and recap link."""
    night = access.find(request, Night.objects.with_plays(), uid)
    if request.method == "POST":
        _make_or_revoke_recap(request, night, None)
        if request.POST.get("make") == Link.Kind.GUEST:
            Link.for_guests(night)
        elif request.POST.get("revoke") == Link.Kind.GUEST:
            night.links.filter(kind=Link.Kind.GUEST).revoke()
        return redirect("night_share", uid)
    guest_links = night.links.filter(kind=Link.Kind.GUEST)
    guest_link = guest_links.admitting().last()
    context = {
        "night": night,
        "recap_url": _recap_url(request, night, None),
        "guest_url": guest_link and nearby_url(request, guest_link.path),
        "has_guests": guest_links.usable().exists(),
    }
    picture_path = reverse("night_picture_file", args=[night.uid])
    content = subjects.of_night(night, for_member=True)
    context |= page_context(content, picture_path, night.get_absolute_url())
    return render(request, "journal/nights/share.html", context)


@get_or_post
def night_part_share(request: HttpRequest, uid: str, place: str) -> HttpResponse:
    """The picture of a night's plays at one place, and the recap link that shows only them."""
    night = access.find(request, Night.objects.with_plays(), uid)
    part = access.part_of(night, place, for_member=True)
    if request.method == "POST":
        _make_or_revoke_recap(request, night, part.place)
        return redirect("night_part_share", uid, place)
    picture_path = reverse("night_part_picture_file", args=[night.uid, place])
    content = subjects.of_night(part, for_member=True)
    context = {"part": part, "recap_url": _recap_url(request, night, part.place)}
    context |= page_context(content, picture_path, night.get_absolute_url())
    return render(request, "journal/nights/share_part.html", context)


def _make_or_revoke_recap(request: HttpRequest, night: Night, place: Place | None) -> None:
    if request.POST.get("revoke") == Link.Kind.RECAP:
        night.links.filter(kind=Link.Kind.RECAP, place=place).revoke()
    elif request.POST.get("make") == Link.Kind.RECAP:
        Link.for_recap(night, cast(User, request.user), place)


def _recap_url(request: HttpRequest, night: Night, place: Place | None) -> str:
    recap = night.links.admitting().filter(kind=Link.Kind.RECAP, place=place).last()
    return with_preview_language(shareable_url(request, recap.path)) if recap else ""


@login_not_required
@require_safe
def recap_link(request: HttpRequest, token: str) -> HttpResponse:
    recap = access.link(Link.Kind.RECAP, token)
    if not (recap and (subject := access.recap_subject(recap))):
        return link_spent(request)
    with in_preview_language(request):
        preview = subjects.of_night(subject, for_member=False)
        url = with_preview_language(shareable_url(request, reverse("recap_picture", args=[token])))
    context: dict[str, object] = {"shared_link": recap, "preview": preview, "preview_url": url}
    if isinstance(subject, Part):
        return render(request, "journal/nights/recap_part.html", context | {"part": subject})
    context |= {"night": subject, "parts": parts_of(subject)}
    return render(request, "journal/nights/recap.html", context)


@login_not_required
@require_safe
def recap_photo(request: HttpRequest, token: str, uid: str, size: str) -> FileResponse:
    recap = access.link(Link.Kind.RECAP, token)
    if not recap:
        raise Http404
    return send_photo(access.recap_photo(recap, uid), size)
