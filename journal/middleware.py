from collections.abc import Callable

from django.http import HttpRequest, HttpResponse
from django.utils.cache import add_never_cache_headers

_Handler = Callable[[HttpRequest], HttpResponse]


def never_stale(get_response: _Handler) -> _Handler:
    """Keeps Back from showing a score since corrected, or the journal after signing out."""

    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        if "Cache-Control" not in response:
            add_never_cache_headers(response)
        return response

    return middleware
