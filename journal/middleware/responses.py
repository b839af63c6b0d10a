"""What is done to responses: headers for privacy, compression, and a page for a wrong method."""

from collections.abc import Callable
from http import HTTPStatus

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.http.response import HttpResponseBase
from django.middleware.gzip import GZipMiddleware
from django.template.loader import render_to_string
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


class CompressPages(GZipMiddleware):
    """Leaves alone photos and downloads, and the away pages, whose kept copy must not vary."""

    def process_response(
        self, request: HttpRequest, response: HttpResponseBase
    ) -> HttpResponseBase:
        is_text = response.get("Content-Type", "").startswith(("text/html", "application/json"))
        if is_text and not response.streaming and "ETag" not in response:
            return super().process_response(request, response)
        return response


def explain_wrong_methods(get_response: _Handler) -> _Handler:
    """Gives a 405 a page. Signing in again after tapping a button leads to a GET of its address."""

    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        is_json = isinstance(response, JsonResponse)
        if response.status_code == HTTPStatus.METHOD_NOT_ALLOWED and not is_json:
            response.content = render_to_string("405.html")
        return response

    return middleware
