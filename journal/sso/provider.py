"""Talks to the provider. Import it late, since it needs the `sso` extra.

mozilla-django-oidc trades the code for a token, finds the key and checks the nonce. By itself it
checks neither issuer nor audience, and its views match people by e-mail address and sign them out
when they deny consent. So its views are not used, and the claims are checked here.
"""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any
from urllib.parse import quote, urlencode

import jwt
import requests
from django.conf import settings
from django.core.exceptions import SuspiciousOperation
from mozilla_django_oidc.auth import OIDCAuthenticationBackend
from mozilla_django_oidc.utils import generate_code_challenge
from pydantic import BaseModel, Field, HttpUrl

from journal.models.identities import LONGEST_PART
from journal.sso.attempts import Attempt, Purpose
from journal.sso.errors import OldSignInError, ProviderDownError, ProviderError

TIMEOUT_SECONDS = 5
_CLOCK_SKEW_SECONDS = 60
_ALGORITHMS = ["RS256", "RS384", "RS512", "PS256", "PS384", "PS512", "ES256", "ES384", "ES512"]
# The server has six threads for pages, and a silent provider must not tie them all up.
_turns = threading.BoundedSemaphore(3)


class _Discovery(BaseModel):
    issuer: str
    authorization_endpoint: HttpUrl
    token_endpoint: HttpUrl
    jwks_uri: HttpUrl
    token_endpoint_auth_methods_supported: list[str] = ["client_secret_basic"]


class _Claims(BaseModel):
    sub: str = Field(max_length=LONGEST_PART, pattern=r"^[^\x00]+$")
    azp: str | None = None
    auth_time: float = 0


def authorization_url(attempt: Attempt, return_url: str) -> str:
    """Where to send the browser. Raises `ProviderError`."""
    with _asking_provider():
        endpoint = _discover().authorization_endpoint
    query = {
        "response_type": "code",
        "scope": "openid",
        "client_id": settings.OIDC_CLIENT_ID,
        "redirect_uri": return_url,
        "state": attempt.state,
        "nonce": attempt.nonce,
        "code_challenge": generate_code_challenge(attempt.verifier, "S256"),
        "code_challenge_method": "S256",
    }
    if attempt.purpose in (Purpose.LINK, Purpose.CONFIRM):
        # Whoever is still signed in at the provider may not be the one who holds the phone.
        query |= {"prompt": "login", "max_age": "0"}
    return f"{endpoint}{'&' if endpoint.query else '?'}{urlencode(query)}"


def subject_for(code: str, attempt: Attempt, return_url: str) -> str:
    """Who the provider says that this is. Raises `ProviderError`."""
    with _asking_provider():
        claims = _Client(_discover()).claims_for(code, attempt, return_url)
    if claims.azp not in (None, settings.OIDC_CLIENT_ID):
        raise ProviderError(f"The token was issued to another client, {claims.azp!r}.")
    is_fresh = claims.auth_time >= attempt.began_at - _CLOCK_SKEW_SECONDS
    if attempt.purpose == Purpose.CONFIRM and not is_fresh:
        raise OldSignInError("The token's auth_time is old or missing, despite max_age=0.")
    return claims.sub


def _discover() -> _Discovery:
    """It asks every time, so that nobody is sent to a provider that is down."""
    url = f"{settings.OIDC_ISSUER.rstrip('/')}/.well-known/openid-configuration"
    response = requests.get(url, timeout=TIMEOUT_SECONDS)
    response.raise_for_status()
    discovery = _Discovery.model_validate_json(response.content)
    if discovery.issuer != settings.OIDC_ISSUER:
        raise ProviderError(
            f"The provider's issuer is {discovery.issuer!r}, "
            f"but TALLYNIGHT_OIDC_ISSUER is {settings.OIDC_ISSUER!r}."
        )
    return discovery


class _Client(OIDCAuthenticationBackend):
    """The library's client, with settings from discovery. Django never uses it as a backend."""

    def __init__(self, discovery: _Discovery) -> None:
        methods = discovery.token_endpoint_auth_methods_supported
        self._uses_basic_auth = "client_secret_basic" in methods
        self._settings = {
            "OIDC_OP_TOKEN_ENDPOINT": str(discovery.token_endpoint),
            "OIDC_OP_JWKS_ENDPOINT": str(discovery.jwks_uri),
            "OIDC_RP_SIGN_ALGO": "RS256",  # This only makes it look for a published key.
            "OIDC_TOKEN_USE_BASIC_AUTH": self._uses_basic_auth,
            "OIDC_TIMEOUT": TIMEOUT_SECONDS,
        }
        super().__init__()  # type: ignore[no-untyped-call]

    def get_settings(self, name: str, default: Any = None) -> Any:  # type: ignore[override]
        return self._settings.get(name, default)

    def claims_for(self, code: str, attempt: Attempt, return_url: str) -> _Claims:
        secret = settings.OIDC_CLIENT_SECRET
        tokens = self.get_token(
            {
                "grant_type": "authorization_code",
                "code": code,
                "code_verifier": attempt.verifier,
                "redirect_uri": return_url,
                "client_id": settings.OIDC_CLIENT_ID,
                # OAuth wants it percent-encoded in the header, which the library does not do.
                "client_secret": quote(secret, safe="") if self._uses_basic_auth else secret,
            }
        )
        return _Claims.model_validate(self.verify_token(tokens["id_token"], nonce=attempt.nonce))

    def get_payload_data(self, token: str, key: jwt.PyJWK) -> dict[str, Any]:
        return jwt.decode(
            token,
            key,
            algorithms=_ALGORITHMS,
            issuer=settings.OIDC_ISSUER,
            audience=settings.OIDC_CLIENT_ID,
            leeway=_CLOCK_SKEW_SECONDS,
            options={"require": ["exp", "iat"]},
        )


@contextmanager
def _asking_provider() -> Iterator[None]:
    """Takes a turn, and raises whatever goes wrong as a `ProviderError`."""
    if not _turns.acquire(blocking=False):
        raise ProviderDownError("Earlier requests are still waiting for the provider.")
    try:
        yield
    except requests.HTTPError as error:
        is_down = error.response is not None and error.response.status_code >= 500
        raise (ProviderDownError if is_down else ProviderError)(str(error)) from error
    # The library indexes whatever JSON it is sent, so a malformed answer raises the last two.
    except (jwt.PyJWTError, SuspiciousOperation, ValueError, KeyError, TypeError) as error:
        raise ProviderError(f"{type(error).__name__}: {error}") from error
    except requests.RequestException as error:
        raise ProviderDownError(str(error)) from error
    finally:
        _turns.release()
