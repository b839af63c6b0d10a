"""Secret addresses, for signing in, joining, seeing or scoring one night, and seeing a view."""

import datetime
from typing import Self

from django.db import models, transaction
from django.urls import reverse
from django.utils import timezone

from journal.models.fields import new_uid
from journal.models.groups import Group
from journal.models.kept_views import KeptView
from journal.models.labels import Place
from journal.models.nights import Night
from journal.models.users import User

_SIGNIN_LIFETIME = datetime.timedelta(minutes=15)
_FORGOTTEN_PASSWORD_LIFETIME = datetime.timedelta(days=1)  # It may wait in a chat for hours.
_INVITE_LIFETIME = datetime.timedelta(days=14)


def _new_token() -> str:
    return new_uid() + new_uid()


class LinkQuerySet(models.QuerySet["Link"]):
    def usable(self) -> Self:
        """The links that are neither spent, revoked nor expired."""
        return self.filter(spent_at=None).exclude(expires_at__lte=timezone.now())

    def live(self) -> Self:
        """The usable links whose night, view and journal are not deleted."""
        return self.usable().filter(
            night__deleted_at=None,
            night__group__deleted_at=None,
            view__deleted_at=None,
            group__deleted_at=None,
        )

    def admitting(self) -> Self:
        """The usable links that still let new people in."""
        return self.usable().filter(closed_at=None)

    def revoke(self) -> int:
        return self.usable().update(spent_at=timezone.now())


class Link(models.Model):
    """A secret address that lets whoever holds it do one thing."""

    class Kind(models.TextChoices):
        SETUP = "setup"
        SIGNIN = "signin"
        INVITE = "invite"
        GUEST = "guest"
        RECAP = "recap"
        PLAN = "plan"
        VIEW = "view"

    kind = models.CharField(max_length=16, choices=Kind)
    token = models.CharField(max_length=64, unique=True, default=_new_token)
    user = models.ForeignKey(User, models.CASCADE, null=True, blank=True, related_name="links")
    group = models.ForeignKey(Group, models.CASCADE, null=True, blank=True, related_name="links")
    night = models.ForeignKey(Night, models.CASCADE, null=True, blank=True, related_name="links")
    view = models.ForeignKey(KeptView, models.CASCADE, null=True, blank=True, related_name="links")
    # A recap with a place shows only the night's plays that were there.
    place = models.ForeignKey(Place, models.CASCADE, null=True, blank=True, related_name="links")
    # These two say what a view's link shows besides its plays and figures.
    shows_notes = models.BooleanField(default=False)
    shows_photos = models.BooleanField(default=False)
    expires_at = models.DateTimeField(null=True, blank=True)
    spent_at = models.DateTimeField(null=True, blank=True)
    # Once it is closed it lets nobody new in, but its guests stay.
    closed_at = models.DateTimeField(null=True, blank=True)
    made_by = models.ForeignKey(User, models.SET_NULL, null=True, blank=True, related_name="+")
    # These plays were moved to another night while the link's guests were playing them.
    plays = models.ManyToManyField("journal.Play", blank=True, related_name="guest_links")

    objects = LinkQuerySet.as_manager()

    def __str__(self) -> str:
        return f"{self.kind} link"

    @classmethod
    def for_setup(cls) -> "Link":
        """The same link at every start, until someone uses it."""
        return cls._current(cls.Kind.SETUP, None)

    @classmethod
    def for_signin(cls, user: User) -> "Link":
        expires_at = timezone.now() + _SIGNIN_LIFETIME
        return cls.objects.create(kind=cls.Kind.SIGNIN, user=user, expires_at=expires_at)

    @classmethod
    def for_forgotten_password(cls, user: User, group: Group, made_by: User) -> "Link":
        expires_at = timezone.now() + _FORGOTTEN_PASSWORD_LIFETIME
        return cls.objects.create(
            kind=cls.Kind.SIGNIN, user=user, group=group, made_by=made_by, expires_at=expires_at
        )

    @classmethod
    def for_invite(cls, group: Group) -> "Link":
        return cls._current(cls.Kind.INVITE, timezone.now() + _INVITE_LIFETIME, group=group)

    @classmethod
    def for_guests(cls, night: Night) -> "Link":
        """The night's guest link, which lapses at noon after the evening on which it is made."""
        tomorrow = night.group.night_date() + datetime.timedelta(days=1)
        return cls._current(cls.Kind.GUEST, night.group.noon_on(tomorrow), night=night)

    @classmethod
    def for_recap(
        cls, night: Night, made_by: User | None = None, place: Place | None = None
    ) -> "Link":
        return cls._current(cls.Kind.RECAP, None, made_by, night=night, place=place)

    @classmethod
    def for_plan(cls, night: Night, made_by: User | None = None) -> "Link":
        return cls._current(cls.Kind.PLAN, None, made_by, night=night)

    @classmethod
    def for_view(cls, view: KeptView, made_by: User | None = None) -> "Link":
        return cls._current(cls.Kind.VIEW, None, made_by, group=view.group, view=view)

    @classmethod
    @transaction.atomic
    def _current(
        cls,
        kind: Kind,
        expires_at: datetime.datetime | None,
        made_by: User | None = None,
        **owners: Group | Night | KeptView | Place | None,
    ) -> "Link":
        """The link of this kind that still lets people in. One is made if there is none."""
        for owner in (each for each in owners.values() if each):
            group = owner if isinstance(owner, Group) else owner.group
            group.lock()  # Two people who ask at once must get the same link.
        if existing := cls.objects.admitting().filter(kind=kind, **owners).first():
            return existing
        return cls.objects.create(kind=kind, expires_at=expires_at, made_by=made_by, **owners)

    @property
    def path(self) -> str:
        return reverse(f"{self.kind}_link", args=[self.token])

    def spend(self) -> bool:
        """Use the link up. Of two who try at once, only one is told True."""
        return bool(Link.objects.filter(pk=self.pk).revoke())
