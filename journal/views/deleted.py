from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from journal import access


@require_safe
def deleted_list(request: HttpRequest) -> HttpResponse:
    group = access.group(request)
    context = {
        "plays": group.plays.exclude(deleted_at=None).with_results().order_by("-deleted_at"),
        "photos": group.photos.exclude(deleted_at=None).order_by("-deleted_at"),
    }
    return render(request, "journal/deleted.html", context)
