import datetime
from typing import Self

from django.db import models
from django.urls import reverse
from django.utils import timezone

from journal.models.fields import new_uid
from journal.models.users import User

_SIGNIN_LIFETIME = datetime.timedelta(minutes=15)


def _new_token() -> str:
    return new_uid() + new_uid()


class LinkQuerySet(models.QuerySet["Link"]):
    def usable(self) -> Self:
        return self.filter(spent_at=None).exclude(expires_at__lte=timezone.now())


class Link(models.Model):
    """A secret address that lets whoever holds it do one thing."""

    class Kind(models.TextChoices):
        SETUP = "setup"
        SIGNIN = "signin"

    kind = models.CharField(max_length=16, choices=Kind)
    token = models.CharField(max_length=64, unique=True, default=_new_token)
    user = models.ForeignKey(User, models.CASCADE, null=True, blank=True, related_name="links")
    expires_at = models.DateTimeField(null=True, blank=True)
    spent_at = models.DateTimeField(null=True, blank=True)

    objects = LinkQuerySet.as_manager()

    def __str__(self) -> str:
        return f"{self.kind} link"

    @classmethod
    def for_setup(cls) -> "Link":
        """The same link at every start, until someone uses it."""
        return cls.objects.usable().get_or_create(kind=cls.Kind.SETUP)[0]

    @classmethod
    def for_signin(cls, user: User) -> "Link":
        expires_at = timezone.now() + _SIGNIN_LIFETIME
        return cls.objects.create(kind=cls.Kind.SIGNIN, user=user, expires_at=expires_at)

    @property
    def path(self) -> str:
        return reverse(f"{self.kind}_link", args=[self.token])

    def spend(self) -> bool:
        """Use the link up. Of two who try at once, only one is told True."""
        return bool(Link.objects.usable().filter(pk=self.pk).update(spent_at=timezone.now()))
