"""Keeps the sessions of plain http apart from those of HTTPS.

On another network, a phone gives its plain cookie to whichever machine has the server's private
address. That cookie must open nothing at the public address.
"""

from django.conf import settings
from django.contrib.sessions import middleware
from django.contrib.sessions.backends.db import SessionStore
from django.http import HttpRequest

# Django's own keys have no underscore. Stored sessions have this prefix, so it must not change.
HTTPS_PREFIX = "https_"


class _HttpsStore(SessionStore):
    @property
    def key_salt(self) -> str:
        return SessionStore().key_salt  # Django's depends on the class, and one list reads both.

    def _get_new_session_key(self) -> str:
        return f"{HTTPS_PREFIX}{super()._get_new_session_key()}"  # type: ignore[misc]


class SessionMiddleware(middleware.SessionMiddleware):
    def process_request(self, request: HttpRequest) -> None:
        key = request.COOKIES.get(settings.SESSION_COOKIE_NAME, "")
        store = _HttpsStore if request.is_secure() else SessionStore
        request.session = store(
            key if key.startswith(HTTPS_PREFIX) == request.is_secure() else None
        )
