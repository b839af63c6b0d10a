"""The browsers that are signed in to an account. Each is a session, and stores nothing else."""

import datetime
from dataclasses import dataclass
from typing import Any

from django.conf import settings
from django.contrib import auth
from django.contrib.sessions.models import Session
from django.http import HttpRequest
from django.utils import timezone

from journal.middleware.sessions import HTTPS_PREFIX
from journal.models import User
from journal.passes import device_id

_USER_AGENT = "user_agent"  # This is a key of the session, which is stored.
_LONGEST_USER_AGENT = 400


@dataclass(frozen=True)
class Device:
    session: Session
    user_agent: str

    @property
    def id(self) -> str:
        return device_id(self.session.session_key)

    @property
    def uses_https(self) -> bool:
        return self.session.session_key.startswith(HTTPS_PREFIX)

    @property
    def seen_at(self) -> datetime.datetime:
        """The home page saves the session once a day, which moves its expiry on."""
        return self.session.expire_date - datetime.timedelta(seconds=settings.SESSION_COOKIE_AGE)

    @property
    def browser_and_system(self) -> tuple[str, str] | None:
        import ua_parser  # Its patterns take a while to load.

        browser = ua_parser.parse_user_agent(self.user_agent)
        system = ua_parser.parse_os(self.user_agent)
        return (browser.family, system.family) if browser and system else None


def note_browser(request: HttpRequest, **details: Any) -> None:
    """Receives `user_logged_in`."""
    request.session[_USER_AGENT] = request.META.get("HTTP_USER_AGENT", "")[:_LONGEST_USER_AGENT]


def devices_of(user: User) -> list[Device]:
    """The latest seen comes first. Sessions have no column for their user, so it reads them all."""
    wanted = (str(user.pk), user.get_session_auth_hash())  # A new password ends the others.
    devices = []
    for session in Session.objects.filter(expire_date__gt=timezone.now()).order_by("-expire_date"):
        stored = session.get_decoded()
        if (stored.get(auth.SESSION_KEY), stored.get(auth.HASH_SESSION_KEY)) == wanted:
            devices.append(Device(session, stored.get(_USER_AGENT, "")))
    return devices
