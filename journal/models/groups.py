"""Journals, and who is or was a member of each."""

import datetime
from collections.abc import Iterable
from typing import TYPE_CHECKING
from zoneinfo import ZoneInfo

from django.db import models, transaction
from django.db.models import F, Q
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _

from journal.language.isolation import isolated
from journal.models.base import GroupRecord, Restorable
from journal.models.fields import new_uid
from journal.models.people import Player
from journal.models.revisions import Revision
from journal.models.tokens import Token
from journal.models.users import User
from journal.signals import announce

if TYPE_CHECKING:
    from journal.models.links import LinkQuerySet
    from journal.models.plays import Play

NIGHT_ENDS_AT = datetime.timedelta(hours=5)


class LastOwnerError(ValueError):
    """Raised in place of leaving a journal with no owner."""


class Group(Restorable):
    """The people who share one record of plays, which the interface calls a journal."""

    uid = models.CharField(max_length=32, unique=True, default=new_uid, editable=False)
    name = models.CharField(max_length=100, default="Game night")
    time_zone = models.CharField(max_length=64, default="UTC")

    def __str__(self) -> str:
        return isolated(self.name)

    def get_absolute_url(self) -> str:
        return reverse("group", args=[self.uid])

    @transaction.atomic
    def discard(self) -> None:
        """Its tokens end here, so that restoring it lets no forgotten program back in."""
        super().discard()
        Token.objects.filter(membership__group=self).delete()

    def night_date(self, moment: datetime.datetime | None = None) -> datetime.date:
        """The evening that a moment (by default, now) belongs to. Evenings last until 05:00."""
        return (timezone.localtime(moment, ZoneInfo(self.time_zone)) - NIGHT_ENDS_AT).date()

    def start_on(
        self, date: datetime.date, started_at: datetime.datetime | None
    ) -> datetime.datetime | None:
        """The local start of a play of that night. One on another is only when it was typed in."""
        if not started_at or self.night_date(started_at) != date:
            return None
        return started_at.astimezone(ZoneInfo(self.time_zone))

    def noon_on(self, date: datetime.date) -> datetime.datetime:
        return datetime.datetime.combine(date, datetime.time(12), ZoneInfo(self.time_zone))

    def admit(
        self, user: User, *, is_owner: bool = False, player: Player | None = None
    ) -> "Membership":
        """Makes the user a member. Unless a player is given, they get the one of their name."""
        player = player or Player.named(self, user.username)
        self.departures.filter(user=user).delete()
        return self.memberships.create(user=user, player=player, is_owner=is_owner)

    def every_link(self) -> "LinkQuerySet":
        """The journal's own links, and those of its nights."""
        links: LinkQuerySet = self.links.model.objects.all()
        return links.filter(Q(group=self) | Q(night__group=self))

    def lock(self) -> None:
        """Make other writers to this journal wait until the current transaction ends."""
        Group.objects.select_for_update(no_key=True).get(pk=self.pk)

    @transaction.atomic
    def revise(self, play: "Play | None" = None, *, is_cosmetic: bool = False) -> None:
        """Records that a play or, with no play, anything has changed, for the stats and open pages.

        Call it in the transaction of that change.
        """
        self.lock()  # The lock makes revisions commit in the order of their ids.
        self.revisions.create(play=play, is_cosmetic=is_cosmetic)
        announce(group=self.pk)

    @transaction.atomic
    def revise_each(self, play_ids: Iterable[int]) -> None:
        """Does what `revise` does for each of these plays, in a few queries."""
        self.lock()
        now = timezone.now()
        Revision.objects.bulk_create(
            Revision(group_id=self.pk, play_id=pk, made_at=now) for pk in play_ids
        )
        announce(group=self.pk)


class Membership(models.Model):
    """A user's place in one journal, and the player that they are there."""

    group = models.ForeignKey(Group, models.CASCADE, related_name="memberships")
    user = models.ForeignKey(User, models.CASCADE, related_name="memberships")
    player = models.OneToOneField(Player, models.SET_NULL, null=True, blank=True)
    is_owner = models.BooleanField(default=False)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["group", "user"], name="one_membership")]

    def __str__(self) -> str:
        return f"{self.user} in {self.group}"

    @transaction.atomic
    def set_owner(self, is_owner: bool) -> None:
        self.group.lock()
        if not is_owner and not self.group.memberships.filter(is_owner=True).exclude(pk=self.pk):
            raise LastOwnerError(_("A journal needs an owner. Make someone else one first."))
        self.is_owner = is_owner
        self.save(update_fields=["is_owner"])

    @transaction.atomic
    def leave(self, *, is_removed: bool = False) -> "Departure":
        """Ends the membership. Its player and that player's history stay."""
        was_owner = self.is_owner
        self.set_owner(False)
        self.delete()
        return self.group.departures.create(
            user=self.user, player=self.player, was_owner=was_owner, was_removed=is_removed
        )

    @transaction.atomic
    def remove(self) -> "Departure":
        """Ends the membership, and any link that could let them back in. Guests play on."""
        departure = self.leave(is_removed=True)
        links = self.group.every_link().usable()
        links.filter(kind="guest", closed_at=None).update(closed_at=departure.at)
        may_be_theirs = Q(made_by=self.user) | Q(made_by=None)
        shared_by_them = Q(kind__in=("recap", "plan", "view")) & may_be_theirs
        links.filter(Q(kind="invite") | shared_by_them).update(spent_at=departure.at)
        return departure


class Departure(GroupRecord):
    """A membership that has ended, kept so that its user can be told and it can be undone."""

    user = models.ForeignKey(User, models.CASCADE, related_name="departures")
    player = models.ForeignKey(Player, models.SET_NULL, null=True, blank=True, related_name="+")
    was_owner = models.BooleanField(default=False)
    was_removed = models.BooleanField(default=False)
    at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return str(self.user)

    @transaction.atomic
    def undo(self) -> None:
        self.group.lock()
        deleted, _by_model = Departure.objects.filter(pk=self.pk).delete()
        if not deleted:
            return  # Someone else has undone it already.
        player = self.player.survivor() if self.player else None
        if player and not Player.unclaimed(self.group).contains(player):
            player = None
        self.group.memberships.create(user=self.user, player=player, is_owner=self.was_owner)
        # The links that a removal ended are known by its time.
        ended = self.group.every_link().filter(spent_at=self.at)
        # A view has one link. A second could go on showing notes that its page says are hidden.
        replaced = ended.filter(view__links__pk__gt=F("pk"))
        ended.exclude(pk__in=replaced).update(spent_at=None)
        self.group.every_link().filter(closed_at=self.at).update(closed_at=None)
