"""The server's addresses: its IP address and its name at home, and its public one."""

import re
from contextlib import suppress
from ipaddress import IPv4Address
from urllib.parse import urlsplit

from django.conf import settings
from django.http import HttpRequest
from django.http.request import split_domain_port

from journal import host_choices

THIS_COMPUTER = {"localhost", "127.0.0.1", "::1"}
_ORIGIN = re.compile(r"(https?)://([a-z0-9.-]+|\[[0-9a-f:]+\])(:\d{1,5})?/*")
_USUAL_PORTS = {"http": ":80", "https": ":443"}


def as_origin(text: str) -> str | None:
    """The address as a browser names it in `Origin`, or None if it has no scheme or has a path."""
    if not (origin := _ORIGIN.fullmatch(text.strip().lower())):
        return None
    scheme, host, port = origin.groups("")
    return f"{scheme}://{host}{'' if port == _USUAL_PORTS[scheme] else port}"


def announced_origin() -> str:
    """The address that the server last gave for phones."""
    address = settings.ADDRESS_FILE
    return settings.PUBLIC_URL or (address.read_text() if address.exists() else "")


def public_origin() -> str:
    """The public address, if there is one that is known to lead here."""
    if settings.PUBLIC_URL:
        return settings.PUBLIC_URL
    chosen = host_choices.PUBLIC_URL.read()
    return chosen if chosen == host_choices.CHECKED_URL.read() else ""


def origin_in_use(request: HttpRequest) -> str:
    """The address at which this browser has its cookies. A proxy may hide it from the request."""
    if (settings.PUBLIC_URL or request.is_secure()) and (origin := public_origin()):
        return origin
    return f"{request.scheme}://{request.get_host()}"


def lasting_origin(request: HttpRequest) -> str:
    """The address with the server's name, if the request came to an IP address at home."""
    host, port = split_domain_port(request.get_host())
    with suppress(ValueError):
        if settings.LOCAL_NAME and not request.is_secure() and not IPv4Address(host).is_loopback:
            return f"http://{settings.LOCAL_NAME}:{port or 80}"
    return ""


def nearby_url(request: HttpRequest, path: str) -> str:
    """An address for phones in the same room. At home, it works while the internet is down."""
    url = f"{request.scheme}://{request.get_host()}{path}"
    # This computer reaches itself at every address that it has, and not every phone finds its name.
    unfit = {*THIS_COMPUTER, request.META.get("REMOTE_ADDR"), settings.LOCAL_NAME}
    if settings.PUBLIC_URL or (urlsplit(url).hostname in unfit and not request.is_secure()):
        return origin + path if (origin := announced_origin()) else url
    return url


def shareable_url(request: HttpRequest, path: str) -> str:
    """An address for people who may be anywhere."""
    return origin + path if (origin := public_origin()) else nearby_url(request, path)
