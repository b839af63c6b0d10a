"""Finding and linking identities, and holding a newcomer's until they have chosen a name."""

import time

from django.conf import settings
from django.db import IntegrityError
from django.db.models import QuerySet
from django.http import HttpRequest

from journal.models import Link, ProviderIdentity, User

_NEWCOMER = "sso_newcomer"  # This is a key of the session.
_NEWCOMER_SECONDS = 15 * 60


def _current() -> QuerySet[ProviderIdentity]:
    """Another provider may give the same subject to someone else."""
    return ProviderIdentity.objects.filter(issuer=settings.OIDC_ISSUER)


def account_of(subject: str) -> User | None:
    identity = _current().filter(subject=subject).first()
    return identity.user if identity else None


def is_linked(user: User) -> bool:
    return _current().filter(user=user).exists()


def link(user: User, subject: str) -> bool:
    """Replaces any identity that the account had. Returns False if this one is another's."""
    identity = {"issuer": settings.OIDC_ISSUER, "subject": subject}
    try:
        ProviderIdentity.objects.update_or_create(user=user, defaults=identity)
    except IntegrityError:
        return False
    return True


def unlink(user: User) -> None:
    _current().filter(user=user).delete()


def hold_for_newcomer(request: HttpRequest, invitation: Link, subject: str) -> None:
    request.session[_NEWCOMER] = {
        "invitation": invitation.token,
        "issuer": settings.OIDC_ISSUER,
        "subject": subject,
        "until": time.time() + _NEWCOMER_SECONDS,
    }


def held_for_newcomer(request: HttpRequest, invitation: Link) -> ProviderIdentity | None:
    """The unsaved identity that this browser proved lately, unless an account has it by now."""
    held = request.session.get(_NEWCOMER)
    if not held or held["invitation"] != invitation.token or held["until"] < time.time():
        return None
    if held["issuer"] != settings.OIDC_ISSUER or account_of(held["subject"]):
        return None
    return ProviderIdentity(issuer=held["issuer"], subject=held["subject"])


def forget_newcomer(request: HttpRequest) -> None:
    request.session.pop(_NEWCOMER, None)
