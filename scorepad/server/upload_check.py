"""Who may send a large body. It is decided from a request's head, before the body is stored."""

from collections.abc import Iterable
from typing import Any

from django.contrib.auth.middleware import AuthenticationMiddleware
from django.core.handlers.exception import convert_exception_to_response
from django.core.handlers.wsgi import WSGIRequest
from django.db import close_old_connections
from django.http import HttpRequest, HttpResponse
from django.http.response import HttpResponseBase

from journal import access
from journal.middleware.proxy import recognise_proxy
from journal.middleware.sessions import SessionMiddleware
from scorepad.system.api_errors import API_ROOT, no_token

SETUP_TOKEN = "setup_token"  # noqa: S105 (It is the key of the session that holds one.)
_INNERMOST_FIRST = (
    AuthenticationMiddleware,
    SessionMiddleware,
    recognise_proxy,
    convert_exception_to_response,
)


def _accept(request: HttpRequest) -> HttpResponse:
    return HttpResponse(status=204)


def _let_in(request: HttpRequest) -> HttpResponseBase:
    """Whoever is setting the server up may bring a backup."""
    if request.path_info.startswith(API_ROOT):
        return _accept(request) if access.admit_bearer(request) else no_token().response()
    token = request.session.get(SETUP_TOKEN)
    return (_accept if token and access.setup_link(token) else access.guests_too(_accept))(request)


def check_sender(environ: dict[str, Any], start_response: Any) -> Iterable[bytes]:
    """A WSGI application. It answers a member, a guest or a token with 204, and refuses others."""
    close_old_connections()
    handler: Any = _let_in
    for wrap in _INNERMOST_FIRST:
        handler = wrap(handler)
    response: HttpResponse = handler(WSGIRequest(environ))
    start_response(f"{response.status_code} {response.reason_phrase}", [*response.items()])
    return response
