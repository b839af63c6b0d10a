"""One visit to the provider: what it is for, and the secrets that tie its answer to this browser.

It waits in a signed cookie. In the session, any stranger could fill the database with them.
"""

import secrets
import time
from dataclasses import asdict, dataclass, field
from enum import StrEnum

from django.core import signing
from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.utils.crypto import constant_time_compare

_COOKIE = "tallynight_sso"
_LIFETIME_SECONDS = 15 * 60


class Purpose(StrEnum):
    SIGN_IN = "sign in"
    JOIN = "join"
    LINK = "link"
    CONFIRM = "confirm"  # Someone with no password proves who they are, in order to set one.


@dataclass(frozen=True)
class Attempt:
    purpose: str
    came_from: str
    next: str = ""
    invitation: str = ""
    # Linking and confirming hold only for the sign-in that asked for them.
    device: str = ""
    began_at: float = field(default_factory=time.time)
    state: str = field(default_factory=secrets.token_urlsafe)
    nonce: str = field(default_factory=secrets.token_urlsafe)
    verifier: str = field(default_factory=secrets.token_urlsafe)


def remember(request: HttpRequest, response: HttpResponse, attempt: Attempt) -> None:
    response.set_cookie(
        _COOKIE,
        signing.dumps(asdict(attempt), salt=_salt(request), compress=True),
        max_age=_LIFETIME_SECONDS,
        path=reverse("sso_return"),
        httponly=True,
        samesite="Lax",
    )


def answered_by(request: HttpRequest) -> Attempt | None:
    """This browser's latest attempt, if it is recent and the request has its state."""
    try:
        cookie = request.COOKIES.get(_COOKIE, "")
        attempt = Attempt(**signing.loads(cookie, salt=_salt(request), max_age=_LIFETIME_SECONDS))
    except signing.BadSignature:
        return None
    return attempt if constant_time_compare(attempt.state, request.GET.get("state", "")) else None


def forget(response: HttpResponse) -> None:
    response.delete_cookie(_COOKIE, path=reverse("sso_return"), samesite="Lax")


def _salt(request: HttpRequest) -> str:
    """A cookie that was caught on plain http must be worth nothing at the public address."""
    return f"journal.sso.{request.scheme}"
