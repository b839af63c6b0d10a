"""Plays, and how their seats and results are stored."""

import datetime
from collections import defaultdict
from collections.abc import Sequence
from typing import TYPE_CHECKING, Self

from django.db import models, transaction
from django.db.models import Prefetch, Q
from django.urls import reverse
from django.utils import timezone

from journal.models.base import GroupRecord, Restorable
from journal.models.games import Game, WinRule
from journal.models.labels import Campaign, Place, Scenario
from journal.models.photos import Photo
from journal.models.sides import Seat, Side
from journal.models.tags import Tagged

if TYPE_CHECKING:
    from journal.models.nights import Night

# As `deleted_at`, it hides a play that an import has written but may yet take back.
NOT_YET_IMPORTED = datetime.datetime(1970, 1, 1, tzinfo=datetime.UTC)
MOST_ROUNDS_PLAYED = 9999
# BG Stats numbers a day's untimed plays with these. They are kept for its export, but not shown.
_ONLY_AN_ORDER = {datetime.time(hour, 0, second) for hour in (10, 11) for second in range(1, 30)}
MOST_SCENARIOS = 100
CLEARABLE_FACTS = (
    *("place", "campaign", "scenarios", "expansions", "started_at", "minutes", "rounds", "tags"),
    *("roles", "turn"),  # These are its seats' fields.
)
_UNCOUNTED = Q(finished_at__isnull=True) | Q(deleted_at__isnull=False) | Q(in_stats=False)


class PlayQuerySet(models.QuerySet["Play"]):
    def kept(self) -> Self:
        return self.filter(deleted_at=None)

    def finished(self) -> Self:
        return self.kept().exclude(finished_at=None)

    def uncounted(self) -> Self:
        """The plays that the stats leave out: unfinished, deleted or excluded by hand."""
        return self.filter(_UNCOUNTED)

    def newest_first(self) -> Self:
        return self.order_by("-night__date", "-position")

    def with_results(self) -> Self:
        seats = Prefetch("sides__seats", Seat.objects.select_related("player"))
        return self.select_related("game", "night").prefetch_related(seats)

    def with_facts(self) -> Self:
        plays = self.with_results().select_related("place", "campaign")
        return plays.prefetch_related("scenarios", "expansions", "sides__seats__roles")

    def mark_cleared(self, fact: str, is_cleared: bool = True) -> None:
        """Adds the field's name to their `cleared_facts`, or takes it out. Lock the group first."""
        ids = defaultdict(list)
        for pk, facts in self.values_list("pk", "cleared_facts"):
            if (fact in facts) != is_cleared:
                ids[frozenset(facts) ^ {fact}].append(pk)
        for facts, pks in ids.items():
            Play.objects.filter(pk__in=pks).update(cleared_facts=sorted(facts))

    def with_photos(self) -> Self:
        return self.prefetch_related(Prefetch("photos", Photo.objects.kept()))


class Play(GroupRecord, Restorable, Tagged):
    """One game, played once, whose result is stored and never worked out again on reading."""

    class Decision(models.TextChoices):
        SCORE = "score"
        TIEBREAK = "tiebreak"
        HAND = "hand"
        IMPORTED = "imported"
        DRAW = "draw"
        ABANDONED = "abandoned"

    game = models.ForeignKey(Game, models.RESTRICT, related_name="plays")
    night = models.ForeignKey("journal.Night", models.RESTRICT, related_name="plays")
    position = models.PositiveIntegerField()
    win_rule = models.CharField(max_length=16, choices=WinRule)
    is_coop = models.BooleanField(default=False)
    started_at = models.DateTimeField(default=timezone.now, null=True, blank=True)
    finished_at = models.DateTimeField(null=True, blank=True)
    in_stats = models.BooleanField("count it in the stats", default=True)
    decided_by = models.CharField(max_length=16, choices=Decision, blank=True)
    reason = models.TextField(blank=True)
    notes = models.TextField(max_length=10_000, blank=True)
    # An unknown length is null, never 0.
    minutes = models.PositiveIntegerField(null=True, blank=True)
    rounds = models.PositiveSmallIntegerField(null=True, blank=True)
    place = models.ForeignKey(Place, models.RESTRICT, null=True, blank=True, related_name="plays")
    scenarios = models.ManyToManyField(Scenario, blank=True, related_name="plays")
    campaign = models.ForeignKey(
        Campaign, models.RESTRICT, null=True, blank=True, related_name="plays"
    )
    expansions = models.ManyToManyField(Game, blank=True, related_name="expanded_plays")
    # These name the fields that someone emptied on purpose, which no import fills in again.
    cleared_facts = models.JSONField(default=list, blank=True, editable=False)

    objects = PlayQuerySet.as_manager()

    class Meta:
        ordering = ["position"]
        indexes = [
            models.Index(fields=["night", "game", "position"], name="play_by_night_and_game"),
            models.Index(fields=["group"], condition=_UNCOUNTED, name="uncounted_plays"),
            models.Index(fields=["group"], condition=~Q(notes=""), name="plays_with_notes"),
            models.Index(fields=["group"], condition=~Q(tags=[]), name="plays_with_tags"),
        ]

    def __str__(self) -> str:
        return str(self.game)

    def get_absolute_url(self) -> str:
        return reverse("play", args=[self.uid])

    @property
    def start(self) -> datetime.datetime | None:
        """When it began, if that is known, in the journal's time zone."""
        start = self.night.group.start_on(self.night.date, self.started_at)
        return start if start and start.time() not in _ONLY_AN_ORDER else None

    @property
    def time_of_day(self) -> datetime.time | None:
        return self.start.time() if self.start else None

    @property
    def has_points(self) -> bool:
        return self.win_rule != WinRule.NO_POINTS

    @property
    def has_opponents(self) -> bool:
        return not self.is_coop and len(self.sides.all()) > 1

    @property
    def is_together(self) -> bool:
        """Whether several people played a co-op game. One person's is worded as a solo play."""
        return self.is_coop and len(self.seats()) > 1

    @property
    def has_teams(self) -> bool:
        return not self.is_coop and len(self.seats()) > len(self.sides.all())

    @property
    def is_unscored(self) -> bool:
        return not any(side.score is not None or side.score_text for side in self.sides.all())

    @property
    def has_rows(self) -> bool:
        return any(side.breakdown for side in self.sides.all())

    def first_players(self) -> list[Seat]:
        return [seat for seat in self.seats() if seat.turn == 1]

    def captioned_photos(self) -> list[Photo]:
        """Its photos, each with its side at hand, so that naming them costs no query."""
        sides = {side.pk: side for side in self.sides.all()}
        for photo in self.photos.all():
            photo.side = sides.get(photo.side_id or 0)
        return list(self.photos.all())

    def seats(self) -> list[Seat]:
        return [seat for side in self.sides.all() for seat in side.seats.all()]

    def winners(self) -> list[Side]:
        return [side for side in self.sides.all() if side.won]

    def standings(self) -> list[Side]:
        return sorted(self.sides.all(), key=lambda side: (side.rank is None, side.rank))

    @transaction.atomic
    def arrange(self, teams: Sequence[Sequence[Seat]]) -> None:
        """Seat exactly these people, a side to each team. Those already seated keep their side."""
        self.group.revise(self)
        unclaimed = {side.pk: side for side in Side.objects.filter(play=self)}
        for position, team in enumerate(teams):
            held = next((seat.side_id for seat in team if seat.side_id in unclaimed), None)
            side = unclaimed.pop(held) if held else Side(play=self)
            side.position = position
            side.save()
            for seat_position, seat in enumerate(team):
                seat.side, seat.position = side, seat_position
                seat.save()
        staying = [seat.pk for team in teams for seat in team]
        Seat.objects.filter(side__play=self).exclude(pk__in=staying).delete()
        Side.objects.filter(pk__in=unclaimed).delete()

    @transaction.atomic
    def record(self, sides: Sequence[Side], decided_by: str, reason: str) -> None:
        """Store the result that `sides` carry. A correction keeps the first finishing time."""
        self.group.revise(self)
        Side.objects.bulk_update(
            sides, ["score", "score_text", "breakdown", "is_doubtful", "rank", "won"]
        )
        self.decided_by, self.reason = decided_by, reason
        self.finished_at = self.finished_at or timezone.now()
        self.save(update_fields=["decided_by", "reason", "finished_at"])

    @transaction.atomic
    def move_to(self, night: "Night") -> None:
        if night.pk != self.night_id:
            self.group.revise(self)
            self.night, self.position = night, night.next_position()
            self.save(update_fields=["night", "position"])

    @transaction.atomic
    def shift(self, *, earlier: bool) -> None:
        """Change places with the play before or after it in its night."""
        self.group.lock()
        self.refresh_from_db(fields=["position"])
        others = Play.objects.kept().filter(night=self.night_id)
        if earlier:
            neighbour = others.filter(position__lt=self.position).last()
        else:
            neighbour = others.filter(position__gt=self.position).first()
        if neighbour:
            self.group.revise(self)
            self.group.revise(neighbour)
            self.position, neighbour.position = neighbour.position, self.position
            Play.objects.bulk_update([self, neighbour], ["position"])

    @transaction.atomic
    def discard(self) -> None:
        self.group.revise(self)
        super().discard()

    @transaction.atomic
    def restore(self) -> None:
        self.group.revise(self)
        super().restore()
        self.move_to(self.night.or_replacement())
