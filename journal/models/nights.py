"""Game nights, and who came to them."""

import datetime
from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, Any, ClassVar, Self

from django.db import models, transaction
from django.db.models import Exists, F, OuterRef, Prefetch, Q
from django.urls import reverse
from django.utils import timezone

from journal.language.isolation import isolated
from journal.language.wording import night_name
from journal.models.base import GroupRecord, Mergeable, Restorable, UnmergedManager, restore_needs
from journal.models.labels import Place
from journal.models.people import Player
from journal.models.photos import Photo
from journal.models.plays import Play
from journal.models.sides import Seat

if TYPE_CHECKING:
    from journal.models.groups import Group

EARLIEST_DATE = datetime.date(1900, 1, 1)


class NightQuerySet(models.QuerySet["Night"]):
    def kept(self) -> Self:
        return self.filter(deleted_at=None)

    def worth_listing(self) -> Self:
        """Leaves out a night that a play opened and then left, by being moved or deleted."""
        # An import gives each night the place of its plays, which is no reason to list it.
        plays_there = Play.objects.filter(night=OuterRef("pk"), place__name=OuterRef("place"))
        return self.filter(
            Exists(Play.objects.kept().filter(night=OuterRef("pk")))
            | Exists(Photo.objects.kept().filter(night=OuterRef("pk")))
            | Exists(Watcher.objects.filter(night=OuterRef("pk")))
            | ~Q(title="", notes="", added_by_hand=False, is_planned=False)
            | (~Q(place="") & ~Exists(plays_there)),
            deleted_at=None,
        )

    def planned_after(self, date: datetime.date) -> Self:
        return self.kept().filter(is_planned=True, date__gt=date).order_by("date")

    def begun_by(self, date: datetime.date) -> Self:
        """Leaves out the nights after that date that are planned and have no plays yet."""
        has_plays = Exists(Play.objects.kept().filter(night=OuterRef("pk")))
        return self.filter(Q(date__lte=date) | Q(is_planned=False) | has_plays)

    def with_plays(self) -> Self:
        """Loads all that a night's page shows, and nothing that was deleted."""
        plays = Play.objects.kept().with_results().with_photos().select_related("night__group")
        return self.prefetch_related(
            Prefetch("plays", plays.select_related("place").prefetch_related("scenarios")),
            Prefetch("photos", Photo.objects.kept()),
            Prefetch("watchers", Watcher.objects.select_related("player")),
        )


_NightManager = UnmergedManager.from_queryset(NightQuerySet)


class Night(GroupRecord, Mergeable, Restorable):
    """One date's gathering, past or planned, with its plays, photos and notes."""

    date = models.DateField()
    title = models.CharField(max_length=200, blank=True)
    # New plays start with the place of this name. Each play then keeps its own.
    place = models.CharField(max_length=200, blank=True)
    notes = models.TextField(max_length=10_000, blank=True)
    cover = models.ForeignKey(Photo, models.SET_NULL, null=True, blank=True, related_name="+")
    added_by_hand = models.BooleanField(default=False, editable=False)
    is_planned = models.BooleanField(default=False, editable=False)
    starts_at = models.TimeField(null=True, blank=True)
    ballot = models.ManyToManyField("journal.Game", blank=True, related_name="ballots")
    # It counts changes to the plan. A calendar takes the event with the higher number as newer.
    plan_version = models.PositiveIntegerField(default=0, editable=False)

    objects: ClassVar[_NightManager[Self]] = _NightManager()

    class Meta:
        ordering = ["-date"]
        constraints = [
            models.UniqueConstraint(
                fields=["group", "date"], condition=Q(deleted_at=None), name="one_kept_night_a_day"
            )
        ]
        indexes = [models.Index(fields=["group", "date"], name="night_by_date")]

    def __str__(self) -> str:
        return isolated(self.title) or night_name(self.date.weekday())

    def get_absolute_url(self) -> str:
        return reverse("night", args=[self.uid])

    @classmethod
    def on(cls, group: "Group", date: datetime.date) -> "Night":
        """The night of that date. A deleted one stays deleted, and a new one begins."""
        return group.nights.get_or_create(date=date, deleted_at=None)[0]

    @transaction.atomic
    def save_on_date(self, fields: Iterable[str] | None) -> None:
        """Saves these fields, or all, and merges in any other night that is on its date."""
        self.revise_plays()
        before = self._stored_plan()
        other = None if self.deleted_at else self._set_aside_other_night()
        self.save(update_fields=fields)
        if before and before["date"] != self.date:
            # Each answer was for the old date, and counts again only if the night moves back.
            self.replies.filter(answered_for=None).exclude(is_coming=None).update(
                answered_for=before["date"]
            )
        if other:
            self._merge_in(other)
        self._count_change_of_plan(before)

    @transaction.atomic
    def discard(self) -> None:
        self.revise_plays()
        super().discard()
        for contents in (Play.objects.kept(), Photo.objects.kept()):
            contents.filter(night=self).update(deleted_at=self.deleted_at)

    @transaction.atomic
    def restore(self) -> None:
        """Brings back what was deleted with it, and takes in any night begun on its date since."""
        self.group.lock()
        self.refresh_from_db()
        if not self.deleted_at:
            return
        self.revise_plays()
        for contents in (Play.objects.all(), Photo.objects.all()):
            contents.filter(night=self, deleted_at=self.deleted_at).update(deleted_at=None)
        restore_needs(self.plays.kept())
        before = self._stored_plan()
        other = self._set_aside_other_night()
        super().restore()
        if other:
            self._merge_in(other)
        self._count_change_of_plan(before)

    def or_replacement(self) -> "Night":
        """This night or, if it is deleted, the one that is on its date now."""
        return Night.on(self.group, self.date) if self.deleted_at else self

    @property
    def is_tonight(self) -> bool:
        return self.date == self.group.night_date()

    def next_position(self) -> int:
        return (self.plays.aggregate(last=models.Max("position"))["last"] or 0) + 1

    def places(self) -> list[Place]:
        """Where its plays were, in order and without repeats."""
        places = (play.place for play in self.plays.all() if play.place and not play.deleted_at)
        return list(dict.fromkeys(places))

    def latest_place(self) -> str:
        """Where its next play is likely to be."""
        names = self.plays.kept().exclude(place=None).values_list("place__name", flat=True)
        return names.last() or self.place

    def people(self) -> list[Seat]:
        watchers = (watcher.player for watcher in self.watchers.all())
        return who_came((play.seats() for play in self.plays.all()), watchers)

    def _stored_plan(self) -> Mapping[str, Any] | None:
        """What its calendar file says, if it is planned."""
        planned = Night.objects.filter(pk=self.pk, is_planned=True)
        return planned.values("date", "starts_at", "title", "place").first()

    def _count_change_of_plan(self, before: Mapping[str, Any] | None) -> None:
        if before and before != self._stored_plan():
            Night.objects.filter(pk=self.pk).update(plan_version=F("plan_version") + 1)

    def _set_aside_other_night(self) -> "Night | None":
        """Deletes the other night of this date, if there is one, and returns it."""
        other = self.group.nights.kept().filter(date=self.date).exclude(pk=self.pk).first()
        if other:
            Night.objects.filter(pk=other.pk).update(deleted_at=timezone.now())
        return other

    def _merge_in(self, other: "Night") -> None:
        """Moves all that the other night holds to this one, and marks it as merged."""
        other.revise_plays()
        other.plays.update(night=self, position=F("position") + self.next_position())
        other.watchers.filter(player__watched__night=self).delete()
        for rows in (other.photos, other.watchers, other.links, other.replies):
            rows.update(night=self)
        self.ballot.add(*other.ballot.all())
        self.is_planned |= other.is_planned
        self.starts_at = self.starts_at or other.starts_at
        # There is room for one title and one place, so a second goes into the notes.
        self.title = self.title or other.title
        self.place = self.place or other.place
        spare = [
            text for text in (other.title, other.place) if text not in (self.title, self.place)
        ]
        self.notes = "\n".join(filter(None, [self.notes, *spare, other.notes]))
        self.cover_id = self.cover_id or other.cover_id
        self.save(update_fields=["title", "place", "notes", "cover", "is_planned", "starts_at"])
        Night.objects.filter(pk=other.pk).update(merged_into=self)

    def revise_plays(self) -> None:
        for play in self.group.plays.filter(night=self.pk):
            self.group.revise(play)


class Watcher(models.Model):
    """Someone who came to a night, whether or not they played."""

    night = models.ForeignKey(Night, models.CASCADE, related_name="watchers")
    player = models.ForeignKey(Player, models.CASCADE, related_name="watched")

    def __str__(self) -> str:
        return str(self.player)


def who_came(tables: Iterable[Iterable[Seat]], watchers: Iterable[Player]) -> list[Seat]:
    """One seat for each person: players in the order that they first sat down, then watchers."""
    first_seats: dict[object, Seat] = {}
    for seats in tables:
        unnamed = 0
        for seat in seats:
            # Unnamed guests are taken to be the same people from one game to the next.
            if not (seat.player or seat.guest_name):
                unnamed += 1
            if not seat.is_bot:
                first_seats.setdefault(seat.player or seat.guest_name or unnamed, seat)
    for player in watchers:
        first_seats.setdefault(player, Seat(player=player))
    return list(first_seats.values())
