"""Games, and the ways in which they are won."""

import zlib
from typing import TYPE_CHECKING

from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models, transaction
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext

from journal.language.folding import match_key
from journal.language.isolation import isolated
from journal.models.base import GroupRecord, Mergeable, Restorable
from journal.models.changes import ChangeError
from journal.models.fields import MatchKeyField
from journal.models.people import Colour
from journal.models.tags import Tagged

if TYPE_CHECKING:
    from journal.models.groups import Group
    from journal.models.photos import Photo


class WinRule(models.TextChoices):
    """How the scores of a play decide its winner."""

    HIGHEST = "highest", gettext_lazy("Highest wins")
    LOWEST = "lowest", gettext_lazy("Lowest wins")
    NO_POINTS = "no_points", gettext_lazy("No points")


YEARS = range(-9999, 3000)  # Go and Senet are from before the year 1.
LONGEST_DESIGNERS = 1000
_COLOURS = Colour.values


def colour_of(name_key: str) -> str:
    """The colour of a game with no cover. It follows from the name, so it need not be stored."""
    return _COLOURS[zlib.crc32(name_key.encode()) % len(_COLOURS)]


class Game(GroupRecord, Mergeable, Restorable, Tagged):
    """A board game or an expansion that the group has played, owns or wishes for."""

    FACTS = ("bgg_id", "min_players", "max_players", "minutes")
    CREDITS = ("year", "designers")  # Unlike the facts above, no score sheet has these.

    name = models.CharField(max_length=200)
    name_key = MatchKeyField("name")
    bgg_id = models.PositiveIntegerField("BoardGameGeek id", null=True, blank=True)
    min_players = models.PositiveSmallIntegerField("fewest players", null=True, blank=True)
    max_players = models.PositiveSmallIntegerField("most players", null=True, blank=True)
    minutes = models.PositiveSmallIntegerField("usual length in minutes", null=True, blank=True)
    year = models.SmallIntegerField(
        null=True,
        blank=True,
        validators=[MinValueValidator(YEARS[0]), MaxValueValidator(YEARS[-1])],
    )
    designers = models.CharField(max_length=LONGEST_DESIGNERS, blank=True)  # Commas part them.
    cover = models.ForeignKey(
        "journal.Photo", models.SET_NULL, null=True, blank=True, related_name="+"
    )
    # These two say how the next play starts. Each play keeps its own copy.
    win_rule = models.CharField(max_length=16, choices=WinRule, default=WinRule.HIGHEST)
    is_coop = models.BooleanField(default=False)
    is_expansion = models.BooleanField(default=False)  # It cannot be played alone.
    # Any game that it was played with counts as a base game too.
    base = models.ForeignKey(
        "self", models.SET_NULL, null=True, blank=True, related_name="expansions"
    )
    cover_url = models.CharField(max_length=500, blank=True)  # An imported file gave this address.

    class Meta:
        indexes = [models.Index(fields=["group", "name_key"], name="game_by_name")]

    def __str__(self) -> str:
        return isolated(self.name)

    def get_absolute_url(self) -> str:
        return reverse("game", args=[self.uid])

    @classmethod
    def find(cls, group: "Group", name: str) -> "Game | None":
        return cls._find_through_merges(group=group, name_key=match_key(name))

    @transaction.atomic
    def discard(self) -> None:
        self.group.lock()
        if self.plays.filter(deleted_at=None).exists():
            raise ChangeError(
                _("%(game)s has plays. Merge it, or delete them first.") % {"game": self}
            )
        if self.expanded_plays.filter(deleted_at=None).exists():
            raise ChangeError(
                _("%(game)s was used as an expansion in some plays.") % {"game": self}
            )
        if copy := self.copies.filter(deleted_at=None).first():
            words = _("%(game)s is on %(player)s’s shelf. Take it off first.")
            raise ChangeError(words % {"game": self, "player": copy.player})
        super().discard()

    @property
    def cover_photo(self) -> "Photo | None":
        return self.cover if self.cover and not self.cover.deleted_at else None

    @property
    def colour(self) -> str:
        return colour_of(match_key(self.name))

    @property
    def player_range(self) -> str:
        """For example "2–4 players", or nothing if it is not known."""
        fewest, most = self.min_players, self.max_players
        if not (fewest or most):
            return ""
        if not most:
            words = ngettext("%(count)s+ players", "%(count)s+ players", fewest or 1)
        elif most in (1, fewest):
            words = ngettext("%(count)s player", "%(count)s players", most)
        else:
            words = ngettext("%(fewest)s–%(count)s player", "%(fewest)s–%(count)s players", most)
        return words % {"fewest": fewest or 1, "count": most or fewest}

    def suits(self, player_count: int) -> bool:
        return (self.min_players or 1) <= player_count <= (self.max_players or player_count)
