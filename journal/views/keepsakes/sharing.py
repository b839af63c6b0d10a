"""Letting people with no account see one night: as guests at its tables, or in a recap."""

from typing import cast

from django.contrib.auth.decorators import login_not_required
from django.http import FileResponse, Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_safe

from journal import access
from journal.addresses import shareable_url
from journal.keepsakes.pictures import subjects
from journal.middleware.languages import in_preview_language, with_preview_language
from journal.models import Link, Night, User
from journal.views.accounts import link_spent
from journal.views.common import get_or_post
from journal.views.keepsakes.photos import send_photo
from journal.views.keepsakes.pictures import page_context


@get_or_post
def night_share(request: HttpRequest, uid: str) -> HttpResponse:
    """The page that makes and revokes a night's guest link and recap link."""
    night = access.find(request, Night.objects.with_plays(), uid)
    if request.method == "POST":
        if kind := request.POST.get("revoke"):
            night.links.filter(kind=kind).revoke()
        elif request.POST.get("make") == Link.Kind.RECAP:
            Link.for_recap(night, cast(User, request.user))
        elif request.POST.get("make") == Link.Kind.GUEST:
            Link.for_guests(night)
        return redirect("night_share", uid)
    urls = {link.kind: shareable_url(request, link.path) for link in night.links.admitting()}
    if recap := urls.get(Link.Kind.RECAP):
        urls[Link.Kind.RECAP] = with_preview_language(recap)
    has_guests = night.links.usable().filter(kind=Link.Kind.GUEST).exists()
    context = {"night": night, "urls": urls, "has_guests": has_guests}
    picture_path = reverse("night_picture_file", args=[night.uid])
    content = subjects.of_night(night, for_member=True)
    context |= page_context(content, picture_path, night.get_absolute_url())
    return render(request, "journal/nights/share.html", context)


@login_not_required
@require_safe
def recap_link(request: HttpRequest, token: str) -> HttpResponse:
    recap = access.link(Link.Kind.RECAP, token)
    if not recap:
        return link_spent(request)
    night = Night.objects.with_plays().get(links=recap)
    with in_preview_language(request):
        preview = subjects.of_night(night, for_member=False)
        url = with_preview_language(shareable_url(request, reverse("recap_picture", args=[token])))
    context = {"night": night, "shared_link": recap, "preview": preview, "preview_url": url}
    return render(request, "journal/nights/recap.html", context)


@login_not_required
@require_safe
def recap_photo(request: HttpRequest, token: str, uid: str, size: str) -> FileResponse:
    recap = access.link(Link.Kind.RECAP, token)
    if not recap:
        raise Http404
    return send_photo(access.recap_photo(recap, uid), size)
