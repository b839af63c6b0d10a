"""The health check, and the error pages."""

import sys

from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.views.decorators.http import require_safe

from journal.models import Group
from scorepad.server import public_check
from scorepad.system.api_errors import API_ROOT, ApiError
from scorepad.system.error_kinds import status_for

_TO_A_PROGRAM = {
    400: "The request's host, query or form cannot be read, or is too large.",
    500: "The server has a fault. Its log says more.",
    503: "The database cannot be reached. Try again later.",
    507: "The server's disk is full.",
}


@login_not_required
@require_safe
def health(request: HttpRequest) -> HttpResponse:
    Group.objects.exists()  # This fails if the database cannot be reached.
    public_check.note_arrival(request)
    return HttpResponse("ok\n", content_type="text/plain")


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    """Django also comes here when it cannot save a session."""
    return _error_page(request, status_for(exception) or 400)


def server_error(request: HttpRequest) -> HttpResponse:
    """Django calls it while handling the exception, from a view or from any middleware."""
    return _error_page(request, status_for(sys.exception()) or 500)


def _error_page(request: HttpRequest, status: int) -> HttpResponse:
    if request.path_info.startswith(API_ROOT):
        return ApiError(None, _TO_A_PROGRAM[status], status).response()
    # It is rendered without the request, so that it needs nothing from the database.
    return HttpResponse(render_to_string(f"{status}.html"), status=status)
