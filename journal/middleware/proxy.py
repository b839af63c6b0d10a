"""Tells a request that came through the HTTPS proxy from one that came straight from home."""

from collections.abc import Callable
from ipaddress import ip_address

from django.conf import settings
from django.core.exceptions import DisallowedHost
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect

from journal import host_choices

_Handler = Callable[[HttpRequest], HttpResponse]
_PROXY_HEADERS = ("X-Forwarded-For", "X-Forwarded-Proto", "X-Real-IP", "Forwarded")


def recognise_proxy(get_response: _Handler) -> _Handler:
    """Gives the request its real scheme and sender, and keeps HTTPS cookies off plain http."""

    def middleware(request: HttpRequest) -> HttpResponse:
        response = _recognise(request) or get_response(request)
        if request.is_secure():
            # Browsers ignore this header on plain http, and log an error about it on every page.
            response["Cross-Origin-Opener-Policy"] = "same-origin"
            for cookie in response.cookies.values():
                cookie["secure"] = True
        return response

    return middleware


def _recognise(request: HttpRequest) -> HttpResponse | None:
    """Returns a redirect if the request reached the proxy on plain http."""
    if settings.PUBLIC_URL:  # With the variable, nothing but the proxy reaches the port.
        _believe_proxy(request, settings.PUBLIC_URL.partition(":")[0])
        return None
    public_url = host_choices.PUBLIC_URL.read()
    names_public_host = f"https://{request.META.get('HTTP_HOST', '').lower()}" == public_url
    said_scheme = request.META.get("HTTP_X_FORWARDED_PROTO")
    if not _is_from_this_computer(request):
        if names_public_host:
            raise DisallowedHost(f"Only a proxy on this computer may ask for {public_url}.")
    elif not public_url:
        # A proxy may be running before its address is saved, or after it is taken away.
        if said_scheme == "https":
            request.META["wsgi.url_scheme"] = "https"
    # A stranger can name any host, but cannot keep the proxy from adding its headers.
    elif names_public_host or any(name in request.headers for name in _PROXY_HEADERS):
        if said_scheme == "http":
            return HttpResponseRedirect(public_url + request.get_full_path())
        _believe_proxy(request, "https")
    return None


def _believe_proxy(request: HttpRequest, scheme: str) -> None:
    request.META["wsgi.url_scheme"] = scheme
    # The proxy adds the last address. Any before it are the sender's own word.
    if sender := request.META.get("HTTP_X_FORWARDED_FOR", "").rpartition(",")[2].strip():
        request.META["REMOTE_ADDR"] = sender


def _is_from_this_computer(request: HttpRequest) -> bool:
    try:
        # A socket that takes both kinds of address gives an IPv4 one this prefix.
        return ip_address(request.META.get("REMOTE_ADDR", "").removeprefix("::ffff:")).is_loopback
    except ValueError:  # A WSGI server on a Unix socket has no address to give.
        return False
