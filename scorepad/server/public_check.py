"""Whether a public address leads to this server. It asks there, and sees what arrives."""

import ssl
from enum import StrEnum

from django.http import HttpRequest
from django.urls import reverse

from journal.models.fields import new_uid

_PARAMETER = "check"
_PATIENCE_SECONDS = 10
# Each check that is under way has the origin that its request arrived at, once it has.
_arrivals: dict[str, str | None] = {}


class Verdict(StrEnum):
    LEADS_HERE = "leads_here"
    NO_ANSWER = "no_answer"
    BAD_CERTIFICATE = "bad_certificate"
    LEADS_ELSEWHERE = "leads_elsewhere"
    HEADERS_MISSING = "headers_missing"


def proxied_origin(request: HttpRequest) -> str:
    """The address that was asked for, if a proxy passed the request on and said for whom."""
    is_proxied = request.is_secure() and "X-Forwarded-For" in request.headers
    return f"https://{request.get_host()}" if is_proxied else ""


def note_arrival(request: HttpRequest) -> None:
    if (key := request.GET.get(_PARAMETER, "")) in _arrivals:
        _arrivals[key] = proxied_origin(request)


def check(public_url: str) -> Verdict:
    import httpx  # It is slow to load.

    key = new_uid()
    _arrivals[key] = None
    url = public_url + reverse("health", query={_PARAMETER: key})
    try:
        # The body is never read, so a wrong address cannot keep the server busy.
        with httpx.stream("GET", url, timeout=_PATIENCE_SECONDS):
            arrived_at = _arrivals[key]
    except (httpx.HTTPError, httpx.InvalidURL, UnicodeError) as error:
        return Verdict.BAD_CERTIFICATE if _is_of_a_certificate(error) else Verdict.NO_ANSWER
    finally:
        del _arrivals[key]
    if arrived_at is None:
        return Verdict.LEADS_ELSEWHERE
    return Verdict.LEADS_HERE if arrived_at == public_url else Verdict.HEADERS_MISSING


def _is_of_a_certificate(error: BaseException | None) -> bool:
    while error and not isinstance(error, ssl.SSLCertVerificationError):
        error = error.__cause__ or error.__context__
    return error is not None
