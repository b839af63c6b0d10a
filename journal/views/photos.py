from django.http import FileResponse, Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.cache import patch_cache_control
from django.views.decorators.http import require_POST, require_safe

from journal import access
from journal.forms.records import PhotoForm
from journal.images import ImageError
from journal.models import Night, Photo, Play
from journal.views.common import edit, form_data, get_or_post, offer_undo

_A_YEAR = 365 * 24 * 60 * 60


@require_POST
def photo_add(request: HttpRequest, uid: str, owner_type: type[Night] | type[Play]) -> HttpResponse:
    owner: Night | Play = access.find(request, owner_type, uid)  # type: ignore[assignment]
    file = request.FILES.get("photo")
    if file is None:
        return JsonResponse({"error": "No file was sent."}, status=400)
    try:
        photo = Photo.add(owner, file)
    except ImageError as error:
        return JsonResponse({"error": f"{file.name} {error}."}, status=400)
    return JsonResponse({"url": photo.get_absolute_url()}, status=201)


@get_or_post
def photo_detail(request: HttpRequest, uid: str) -> HttpResponse:
    form = PhotoForm(form_data(request), instance=access.find(request, Photo, uid))
    return edit(request, form, "journal/photos/detail.html")


@require_safe
def photo_file(request: HttpRequest, uid: str, size: str) -> FileResponse:
    file = getattr(access.find(request, Photo, uid), size)
    try:
        response = FileResponse(file.open(), as_attachment=size == "original")
    except FileNotFoundError:
        raise Http404 from None
    patch_cache_control(response, private=True, max_age=_A_YEAR, immutable=True)
    return response


@require_POST
def photo_delete(request: HttpRequest, uid: str) -> HttpResponse:
    photo = access.find(request, Photo, uid)
    photo.discard()
    offer_undo(request, "Deleted a photo.", reverse("photo_restore", args=[uid]))
    return redirect(photo.owner or "nights")


@require_POST
def photo_restore(request: HttpRequest, uid: str) -> HttpResponse:
    photo = access.find(request, Photo, uid)
    photo.restore()
    return redirect(photo.owner or "nights")
