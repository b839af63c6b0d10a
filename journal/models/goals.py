"""Challenges and seasons. Their progress follows from the plays, and is never stored."""

from typing import TYPE_CHECKING

from django.db import models
from django.urls import reverse
from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext

from journal.language.isolation import isolated
from journal.models.games import Game
from journal.models.stored_filters import Filtered

if TYPE_CHECKING:
    from journal.models.groups import Group

MOST_GAMES, MOST_PLAYS = 1000, 10_000


class Goal(Filtered):
    """What a challenge and a season share: a name, a period and a filter."""

    name = models.CharField(max_length=200)
    starts_on = models.DateField()
    ends_on = models.DateField()

    class Meta:
        abstract = True
        ordering = ["-ends_on", "pk"]

    def __str__(self) -> str:
        return isolated(self.name)

    def get_absolute_url(self) -> str:
        return reverse(str(self._meta.model_name), args=[self.uid])

    @property
    def is_over(self) -> bool:
        return self.ends_on < self.group.night_date()

    def listed_games(self) -> models.QuerySet[Game]:
        """The games that its filter names. A deleted one stays among them, for a restore."""
        return Game.objects.filter(pk__in=self.conditions.filter(name="game").values("game"))


class Challenge(Goal):
    """A target that the group or some of its people try to reach in a period, such as a 10×10."""

    class Kind(models.TextChoices):
        GAMES = "games", _("So many games, so many times each")
        PLAYS = "plays", _("A number of plays")
        NEW = "new", _("Games that are new to us")
        UNPLAYED = "unplayed", _("The unplayed shelf")

    name = models.CharField(max_length=200, blank=True)  # With none, it is named after its rule.
    kind = models.CharField(max_length=16, choices=Kind, default=Kind.GAMES)
    # With no count, it asks for all the listed games, or the whole unplayed shelf.
    game_count = models.PositiveSmallIntegerField(null=True, blank=True)
    # It is for each game or, if the kind is PLAYS, for all games together.
    play_count = models.PositiveSmallIntegerField(default=1)
    # The games that were owned when a challenge of the unplayed shelf ended.
    final_shelf = models.ManyToManyField(Game, blank=True, related_name="final_shelves")
    has_final_shelf = models.BooleanField(default=False)

    def __str__(self) -> str:
        return isolated(self.name) or self._name_by_rule()

    @classmethod
    def keep_final_shelves(cls, group: "Group") -> None:
        """Stores the shelf of each ended unplayed-shelf challenge, so that its result stays.

        Call it in the transaction of any change to copies, before that change.
        """
        group.lock()
        ended = group.challenges.filter(kind=cls.Kind.UNPLAYED, ends_on__lt=group.night_date())
        for challenge in ended.filter(has_final_shelf=False):
            challenge.final_shelf.set(challenge.shelf())
            challenge.has_final_shelf = True
            challenge.save(update_fields=["has_final_shelf"])

    def shelf(self) -> models.QuerySet[Game]:
        """The games that its people, or else anyone, own now, or owned when it ended."""
        if self.has_final_shelf:
            return self.final_shelf.all()
        copies = self.group.copys.filter(deleted_at=None, status="owned")
        copies = copies.exclude(acquired_on__gt=self.ends_on)
        if people := list(self.conditions.filter(name="player").values_list("player", flat=True)):
            copies = copies.filter(player__in=people)
        return Game.objects.filter(pk__in=copies.values("game"))

    def games_asked_of(self, listed: int) -> int:
        """How many games the challenge asks for, which is never more than are listed."""
        return min(self.game_count or listed, listed)

    def _name_by_rule(self) -> str:
        if self.kind == self.Kind.PLAYS:
            plays = self.play_count
            return ngettext("%(count)s play", "%(count)s plays", plays) % {"count": plays}
        listed = list(self.listed_games()) if self.pk else []
        kept = sum(not game.deleted_at for game in listed)
        games = self.games_asked_of(kept) if listed else self.game_count
        if self.kind == self.Kind.GAMES and games:
            return f"{games}×{self.play_count}"
        # Only the plays can tell how many games of a list are new.
        if self.kind == self.Kind.NEW and games and not listed:
            return ngettext("%(count)s new game", "%(count)s new games", games) % {"count": games}
        return str(self.Kind(self.kind).label)


class Season(Goal):
    """A league in which the plays of a period give their players points."""
