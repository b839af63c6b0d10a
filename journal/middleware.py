from collections.abc import Callable

from django.http import HttpRequest, HttpResponse
from django.utils.cache import add_never_cache_headers

_Handler = Callable[[HttpRequest], HttpResponse]


def keep_private(get_response: _Handler) -> _Handler:
    """Keeps pages out of search engines, and out of caches, where Back would find old scores."""

    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        response["X-Robots-Tag"] = "noindex, nofollow"
        if "Cache-Control" not in response:
            add_never_cache_headers(response)
        return response

    return middleware
