import datetime
from collections.abc import Iterable
from typing import TYPE_CHECKING, Self

from django.db import models, transaction
from django.db.models import Exists, F, OuterRef, Prefetch, Q
from django.urls import reverse

from journal.models.base import GroupRecord, Restorable
from journal.models.people import Player
from journal.models.photos import Photo
from journal.models.plays import Play
from journal.models.sides import Seat

if TYPE_CHECKING:
    from journal.models.groups import Group

EARLIEST_DATE = datetime.date(1900, 1, 1)


class NightQuerySet(models.QuerySet["Night"]):
    def worth_listing(self) -> Self:
        """Leaves out a night that a play opened and then left, by being moved or deleted."""
        return self.filter(
            Exists(Play.objects.kept().filter(night=OuterRef("pk")))
            | Exists(Photo.objects.kept().filter(night=OuterRef("pk")))
            | Exists(Watcher.objects.filter(night=OuterRef("pk")))
            | ~Q(title="", place="", notes="", added_by_hand=False),
            deleted_at=None,
        )

    def with_plays(self) -> Self:
        """Loads all that a night's page shows, and nothing that was deleted."""
        return self.prefetch_related(
            Prefetch("plays", Play.objects.kept().with_results().with_photos()),
            Prefetch("photos", Photo.objects.kept()),
            Prefetch("watchers", Watcher.objects.select_related("player")),
        )


class Night(GroupRecord, Restorable):
    date = models.DateField()
    title = models.CharField(max_length=200, blank=True)
    place = models.CharField(max_length=200, blank=True)
    notes = models.TextField(max_length=10_000, blank=True)
    cover = models.ForeignKey(Photo, models.SET_NULL, null=True, blank=True, related_name="+")
    added_by_hand = models.BooleanField(default=False, editable=False)

    objects = NightQuerySet.as_manager()

    class Meta:
        ordering = ["-date"]
        constraints = [models.UniqueConstraint(fields=["group", "date"], name="one_night_a_day")]

    def __str__(self) -> str:
        return self.title or f"{self.date:%A} night"

    def get_absolute_url(self) -> str:
        return reverse("night", args=[self.uid])

    @classmethod
    def on(cls, group: "Group", date: datetime.date) -> "Night":
        """The night of that date. A deleted one comes back, but without its plays and photos."""
        return group.nights.update_or_create(date=date, defaults={"deleted_at": None})[0]

    @transaction.atomic
    def claim_date(self) -> None:
        """Save, taking the date from any night that was left empty, with its deleted things."""
        self._revise_plays()
        if empty := self.group.nights.filter(date=self.date).exclude(pk=self.pk).first():
            Night.objects.filter(pk=empty.pk).update(date=datetime.date.min)
        self.save()
        if empty:
            empty.plays.update(night=self, position=F("position") + self.next_position())
            empty.photos.update(night=self)
            empty.delete()

    @transaction.atomic
    def discard(self) -> None:
        self._revise_plays()
        super().discard()
        for contents in (Play.objects.kept(), Photo.objects.kept()):
            contents.filter(night=self).update(deleted_at=self.deleted_at)

    @transaction.atomic
    def restore(self) -> None:
        """Brings back what was deleted with it, and not what was deleted before."""
        self._revise_plays()
        for contents in (Play.objects.all(), Photo.objects.all()):
            contents.filter(night=self, deleted_at=self.deleted_at).update(deleted_at=None)
        super().restore()

    @property
    def is_tonight(self) -> bool:
        return self.date == self.group.night_date()

    def next_position(self) -> int:
        return (self.plays.aggregate(last=models.Max("position"))["last"] or 0) + 1

    def people(self) -> list[Seat]:
        watchers = (watcher.player for watcher in self.watchers.all())
        return who_came((play.seats() for play in self.plays.all()), watchers)

    def _revise_plays(self) -> None:
        for play in self.group.plays.filter(night=self.pk):
            self.group.revise(play)


class Watcher(models.Model):
    """Someone who came to a night, whether or not they played."""

    night = models.ForeignKey(Night, models.CASCADE, related_name="watchers")
    player = models.ForeignKey(Player, models.CASCADE, related_name="watched")

    def __str__(self) -> str:
        return self.player.name


def who_came(tables: Iterable[Iterable[Seat]], watchers: Iterable[Player]) -> list[Seat]:
    """One seat for each person: players as they first sat down, then watchers."""
    first_seats: dict[object, Seat] = {}
    for seats in tables:
        unnamed = 0
        for seat in seats:
            # Unnamed guests are taken to be the same people from one game to the next.
            unnamed += not (seat.player or seat.guest_name)
            if not seat.is_bot:
                first_seats.setdefault(seat.player or seat.guest_name or unnamed, seat)
    for player in watchers:
        first_seats.setdefault(player, Seat(player=player))
    return list(first_seats.values())
