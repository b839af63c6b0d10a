import datetime
from typing import TYPE_CHECKING, Self

from django.db import models
from django.db.models import Exists, OuterRef, Prefetch, Q
from django.urls import reverse

from journal.models.base import GroupRecord
from journal.models.photos import Photo
from journal.models.plays import Play
from journal.models.sides import Seat

if TYPE_CHECKING:
    from journal.models.groups import Group


class NightQuerySet(models.QuerySet["Night"]):
    def worth_listing(self) -> Self:
        """Leaves out a night that a play opened and then left, by being moved or deleted."""
        return self.filter(
            Exists(Play.objects.kept().filter(night=OuterRef("pk")))
            | Exists(Photo.objects.kept().filter(night=OuterRef("pk")))
            | ~Q(title="", place="", notes="")
        )

    def with_plays(self) -> Self:
        """Loads all that a night's card or page shows, and nothing that was deleted."""
        return self.prefetch_related(
            Prefetch("plays", Play.objects.kept().with_results().with_photos()),
            Prefetch("photos", Photo.objects.kept()),
        )


class Night(GroupRecord):
    date = models.DateField()
    title = models.CharField(max_length=200, blank=True)
    place = models.CharField(max_length=200, blank=True)
    notes = models.TextField(max_length=10_000, blank=True)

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
        return group.nights.get_or_create(date=date)[0]

    @property
    def is_tonight(self) -> bool:
        return self.date == self.group.night_date()

    def next_position(self) -> int:
        return (self.plays.aggregate(last=models.Max("position"))["last"] or 0) + 1

    def people(self) -> list[Seat]:
        """One seat for each person who played, in the order that they first sat down."""
        first_seats: dict[object, Seat] = {}
        for play in self.plays.all():
            unnamed = 0
            for seat in play.seats():
                # Unnamed guests are taken to be the same people from one game to the next.
                unnamed += not (seat.player or seat.guest_name)
                if not seat.is_bot:
                    first_seats.setdefault(seat.player or seat.guest_name or unnamed, seat)
        return list(first_seats.values())

    def all_photos(self) -> list[Photo]:
        return [photo for owner in (self, *self.plays.all()) for photo in owner.photos.all()]
