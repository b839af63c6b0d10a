import datetime
from typing import TYPE_CHECKING
from zoneinfo import ZoneInfo

from django.db import models, transaction
from django.urls import reverse
from django.utils import timezone

from journal.models.fields import new_uid
from journal.models.people import Player
from journal.models.users import User

if TYPE_CHECKING:
    from journal.models.plays import Play

NIGHT_ENDS_AT = datetime.timedelta(hours=5)


class LastOwnerError(ValueError):
    pass


class Group(models.Model):
    """The people who share one journal."""

    uid = models.CharField(max_length=32, unique=True, default=new_uid, editable=False)
    name = models.CharField(max_length=100, default="Game night")
    time_zone = models.CharField(max_length=64, default="UTC")

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("group", args=[self.uid])

    def night_date(self, moment: datetime.datetime | None = None) -> datetime.date:
        """The evening that a moment (by default, now) belongs to. Evenings last until 05:00."""
        return (timezone.localtime(moment, ZoneInfo(self.time_zone)) - NIGHT_ENDS_AT).date()

    def noon_on(self, date: datetime.date) -> datetime.datetime:
        return datetime.datetime.combine(date, datetime.time(12), ZoneInfo(self.time_zone))

    def admit(
        self, user: User, *, is_owner: bool = False, player: Player | None = None
    ) -> "Membership":
        player = player or Player.named(self, user.username)
        return self.memberships.create(user=user, player=player, is_owner=is_owner)

    def lock(self) -> None:
        """Make other writers to this journal wait until the current transaction ends."""
        Group.objects.select_for_update(no_key=True).get(pk=self.pk)

    @transaction.atomic
    def revise(self, play: "Play | None" = None) -> None:
        """Call it in the transaction of any change to a play or, with no play, to many."""
        self.lock()  # So that revisions are committed in the order of their ids.
        self.revisions.create(play=play)


class Membership(models.Model):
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
            raise LastOwnerError("A journal needs an owner. Make someone else one first.")
        self.is_owner = is_owner
        self.save(update_fields=["is_owner"])

    @transaction.atomic
    def remove(self) -> None:
        """Their player and its history stay. Links that could let them back in stop working."""
        self.set_owner(False)
        self.group.links.all().revoke()
        for night in self.group.nights.filter(links__kind="guest", links__spent_at=None):
            night.links.filter(kind="guest").revoke()
        self.delete()
