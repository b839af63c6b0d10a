"""Whether single sign-on is set up, and what is wrong if it is only partly so."""

from importlib.util import find_spec
from typing import Any
from urllib.parse import urlsplit

from django.conf import settings
from django.core import checks

from journal.addresses import THIS_COMPUTER
from journal.models.identities import LONGEST_PART

_REQUIRED = ("OIDC_ISSUER", "OIDC_CLIENT_ID", "OIDC_CLIENT_SECRET")


def provider_name() -> str:
    """What the buttons call the provider. It is empty while single sign-on is off."""
    if not settings.OIDC_ISSUER or check_settings():
        return ""
    return settings.OIDC_NAME or urlsplit(settings.OIDC_ISSUER).hostname or ""


def check_settings(**details: Any) -> list[checks.Error]:
    """A system check. It never asks the provider, which may be down as the server starts."""
    missing = [f"TALLYNIGHT_{name}" for name in _REQUIRED if not getattr(settings, name)]
    if len(missing) == len(_REQUIRED) and not settings.OIDC_NAME:
        return []
    if missing:
        words = f"Single sign-on is only partly set up. Set {' and '.join(missing)} too."
        return [checks.Error(words, id="journal.E001")]
    if not _is_an_issuer(settings.OIDC_ISSUER):
        words = (
            f"TALLYNIGHT_OIDC_ISSUER is {settings.OIDC_ISSUER!r}. It must be like "
            "https://id.example/realm, with no /.well-known/ part. "
            "Only a provider on this computer may use plain http."
        )
        return [checks.Error(words, id="journal.E002")]
    if not find_spec("mozilla_django_oidc"):
        words = "Single sign-on needs its library. Install Tallynight as '.[sso]'."
        return [checks.Error(words, id="journal.E003")]
    return []


def _is_an_issuer(text: str) -> bool:
    try:
        url = urlsplit(text)
    except ValueError:
        return False
    if not url.hostname or url.query or url.fragment or "/.well-known/" in url.path:
        return False
    is_private = url.scheme == "https" or (url.scheme == "http" and url.hostname in THIS_COMPUTER)
    return is_private and len(text) <= LONGEST_PART
