"""A picture to send, and the page that offers it. Each view serves both."""

from collections.abc import Callable
from typing import Any

from django.contrib.auth.decorators import login_not_required
from django.http import Http404, HttpRequest, HttpResponse
from django.http.response import HttpResponseBase
from django.shortcuts import render
from django.urls import URLPattern, path, reverse
from django.views.decorators.http import require_safe

from journal import access
from journal.keepsakes.pictures import drawing, subjects
from journal.keepsakes.pictures.content import Content
from journal.middleware.languages import in_preview_language
from journal.models import Campaign, Link, Night
from journal.stats.history.selection import ALL_TIME
from journal.views.filtering import takes_a_filter
from journal.views.history.stats import filter_in_year


def picture_routes(prefix: str, view: Callable[..., HttpResponseBase]) -> list[URLPattern]:
    """The routes of a picture's page and file. They are named after the view."""
    return [
        path(f"{prefix}picture/", view, {"is_file": False}, name=view.__name__),
        path(f"{prefix}picture.jpg", view, {"is_file": True}, name=f"{view.__name__}_file"),
    ]


@access.guests_too
@require_safe
def night_picture(request: HttpRequest, uid: str, is_file: bool) -> HttpResponse:
    night, visitor = access.visit(request, Night.objects.with_plays(), uid)
    content = subjects.of_night(night, for_member=visitor.is_member)
    return picture_or_page(request, content, is_file, night.get_absolute_url(), visitor=visitor)


@access.guests_too
@require_safe
def night_part_picture(request: HttpRequest, uid: str, place: str, is_file: bool) -> HttpResponse:
    night, visitor = access.visit(request, Night.objects.with_plays(), uid)
    part = access.part_of(night, place, for_member=visitor.is_member)
    content = subjects.of_night(part, for_member=visitor.is_member)
    return picture_or_page(request, content, is_file, night.get_absolute_url(), visitor=visitor)


@require_safe
def campaign_picture(request: HttpRequest, uid: str, is_file: bool) -> HttpResponse:
    campaign = access.find(request, Campaign, uid)
    return picture_or_page(
        request, subjects.of_campaign(campaign), is_file, campaign.get_absolute_url()
    )


@require_safe
@takes_a_filter
def year_picture(request: HttpRequest, year: int, is_file: bool) -> HttpResponse:
    chosen = filter_in_year(request, year)
    back = reverse("year", args=[year], query=request.GET)
    content = subjects.of_year(chosen, year)
    return picture_or_page(request, content, is_file, back, filter=chosen.during(ALL_TIME))


@login_not_required
@require_safe
def recap_picture(request: HttpRequest, token: str) -> HttpResponse:
    recap = access.link(Link.Kind.RECAP, token)
    if not (recap and (subject := access.recap_subject(recap))):
        raise Http404
    with in_preview_language(request):
        return _file(subjects.of_night(subject, for_member=False))


def picture_or_page(
    request: HttpRequest, content: Content, is_file: bool, back: str, **context: Any
) -> HttpResponse:
    """The picture itself or, unless `is_file`, the page that offers it and leads `back`."""
    if is_file:
        return _file(content)
    context |= page_context(content, f"{request.path.rstrip('/')}.jpg", back)
    return render(request, "journal/pictures/page.html", context)


def page_context(content: Content, picture_path: str, back: str) -> dict[str, Any]:
    """The context that `journal/pictures/page.html` needs."""
    return {
        "content": content,
        "picture_path": picture_path,
        "respelt": drawing.respelt_words(content),
        "back": back,
    }


def _file(content: Content) -> HttpResponse:
    response = HttpResponse(drawing.draw(content), content_type="image/jpeg")
    response["Content-Disposition"] = f'inline; filename="{content.file_name}"'
    return response
