"""Exempts known browsers from the limit on failed sign-ins.

django-axes counts failures by address. A browser that has signed in before is let by, so that even
a stranger on the same address cannot lock its owner out.
"""

from collections.abc import Mapping

from django.conf import settings
from django.http import HttpRequest, HttpResponse

from journal.language.folding import match_key
from journal.models import User

_COOKIE = "tallynight_known"


def remember_browser(request: HttpRequest, response: HttpResponse, user: User) -> HttpResponse:
    response.set_signed_cookie(
        _COOKIE,
        "yes",
        salt=_salt(request, user.name_key),
        max_age=settings.SESSION_COOKIE_AGE,
        httponly=True,
        samesite="Lax",
    )
    return response


def is_known_browser(request: HttpRequest, credentials: Mapping[str, str] | None) -> bool:
    name = (credentials or {}).get("username") or ""
    return bool(
        request.get_signed_cookie(_COOKIE, default="", salt=_salt(request, match_key(name)))
    )


def _salt(request: HttpRequest, name_key: str) -> str:
    """A cookie that was caught on plain http must not buy endless guesses at the public address."""
    return f"https\n{name_key}" if request.is_secure() else name_key
