"""The one view behind every address of the API."""

from django.contrib.auth.decorators import login_not_required
from django.http import Http404, HttpRequest, HttpResponse
from django.urls import resolve
from django.utils import translation
from django.views.decorators.csrf import csrf_exempt

from scorepad.system.api_errors import ApiError

# It is named and not imported, so that a server or a command that needs no API never builds it.
URLCONF = "scorepad.api.urls"


@login_not_required
@csrf_exempt  # No cookie lets anyone in here.
def gate(request: HttpRequest) -> HttpResponse:
    try:
        match = resolve(request.path_info, URLCONF)
        # The forms read numbers in the reader's language, and a program's must not depend on it.
        with translation.override("en"):
            response: HttpResponse = match.func(request, **match.kwargs)
    except Http404:
        words = "/api/openapi.json lists the API's addresses. Each ends with a slash."
        response = ApiError("path", words, 404).response()
    if response.status_code == 405:
        allowed = response["Allow"]
        response = ApiError("method", f"This address takes {allowed}.", 405).response()
        response["Allow"] = allowed
    response["Content-Language"] = "en"
    return response
