"""Uploading, serving, captioning and deleting photos."""

from django.http import FileResponse, Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.cache import patch_cache_control
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from journal import access
from journal.forms.records import PhotoForm
from journal.images.preparing import ImageError
from journal.language.sentences import worded
from journal.models import Game, Night, Photo, Play, Side
from journal.views.common import form_data, get_or_post, offer_undo

A_YEAR = 365 * 24 * 60 * 60


@access.guests_too
@require_POST
def night_photo_add(request: HttpRequest, uid: str) -> HttpResponse:
    night, _visitor = access.visit(request, Night, uid)
    return add_photo(request, night)


@access.guests_too
@require_POST
def play_photo_add(request: HttpRequest, uid: str) -> HttpResponse:
    play, _visitor = access.visit(request, Play, uid)
    return add_photo(request, play, play.sides.filter(key=request.GET.get("side")).first())


@require_POST
def game_photo_add(request: HttpRequest, uid: str) -> HttpResponse:
    return add_photo(request, access.find(request, Game, uid))


@get_or_post
def photo_detail(request: HttpRequest, uid: str) -> HttpResponse:
    photo = access.find(request, Photo, uid)
    form = PhotoForm(form_data(request), instance=photo)
    if form.is_valid():
        return redirect(form.save().owner or "nights")
    return render(request, "journal/photos/detail.html", {"form": form, "object": photo})


@access.guests_too
@require_safe
def photo_file(request: HttpRequest, uid: str, size: str) -> FileResponse:
    photo, visitor = access.visit(request, Photo, uid)
    # An original's metadata may say where it was taken.
    if size == "original" and not visitor.is_member:
        raise Http404
    return send_photo(photo, size)


@require_POST
def photo_delete(request: HttpRequest, uid: str) -> HttpResponse:
    photo = access.find(request, Photo, uid)
    photo.discard()
    offer_undo(request, _("Deleted a photo."), reverse("photo_restore", args=[uid]))
    return redirect(photo.owner or "nights")


@require_POST
def photo_restore(request: HttpRequest, uid: str) -> HttpResponse:
    photo = access.find(request, Photo, uid)
    photo.restore()
    return redirect(photo.owner or "nights")


def send_photo(photo: Photo, size: str) -> FileResponse:
    """The file of one size of a photo. It never changes, so a browser may keep it."""
    try:
        response = FileResponse(getattr(photo, size).open(), as_attachment=size == "original")
    except FileNotFoundError:
        raise Http404 from None
    patch_cache_control(response, private=True, max_age=A_YEAR, immutable=True)
    return response


def add_photo(
    request: HttpRequest, owner: Night | Play | Game, side: Side | None = None, uid: str = ""
) -> HttpResponse:
    """Stores the uploaded photo, and answers its script with the photo's address or an error."""
    file = request.FILES.get("photo")
    if file is None:
        return JsonResponse({"error": _("No file was sent.")}, status=400)
    try:
        photo = Photo.add(owner, file, side=side, uid=uid)
    except ImageError as error:
        return JsonResponse({"error": worded(error.sentence(file.name))}, status=400)
    if isinstance(owner, Game):
        owner.cover = photo
        owner.save(update_fields=["cover"])
    return JsonResponse({"url": photo.get_absolute_url()}, status=201)
