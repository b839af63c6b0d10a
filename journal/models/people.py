"""Players, and their colours."""

from collections import Counter
from typing import TYPE_CHECKING

from django.db import models
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from journal.language.folding import match_key
from journal.language.isolation import isolated
from journal.models.base import GroupRecord, Mergeable
from journal.models.fields import MatchKeyField
from journal.models.tags import Tagged

if TYPE_CHECKING:
    from journal.models.groups import Group

_SHORTEST_NICKNAME = 3


class Colour(models.TextChoices):
    """A player's colour. They are handed out in this order, which keeps the first few far apart."""

    GREEN = "green", _("Green")
    BLUE = "blue", _("Blue")
    PINK = "pink", _("Pink")
    ORANGE = "orange", _("Orange")
    PURPLE = "purple", _("Purple")
    YELLOW = "yellow", _("Yellow")
    RED = "red", _("Red")
    OLIVE = "olive", _("Olive")
    BROWN = "brown", _("Brown")
    GREY = "grey", _("Grey")


def least_used_colour(uses: Counter[str]) -> Colour:
    return min(Colour, key=lambda colour: uses[colour])


class Player(GroupRecord, Mergeable, Tagged):
    """Someone whose plays add up over time, who needs no account and no unique name."""

    name = models.CharField(max_length=60)
    name_key = MatchKeyField("name")
    colour = models.CharField(max_length=16, choices=Colour)
    is_bot = models.BooleanField(default=False)
    archived_at = models.DateTimeField(null=True, blank=True, editable=False)
    # These players have a similar name, but someone has said that they are other people.
    distinct_from = models.ManyToManyField("self", blank=True, editable=False)

    class Meta:
        indexes = [models.Index(fields=["group", "name_key"], name="player_by_name")]

    def __str__(self) -> str:
        return isolated(self.name)

    def get_absolute_url(self) -> str:
        return reverse("player", args=[self.uid])

    def may_be_short_for(self, other: "Player") -> bool:
        if len(self.name_key) < _SHORTEST_NICKNAME:
            return self.name_key == other.name_key
        return other.name_key.startswith(self.name_key)

    @classmethod
    def find(cls, group: "Group", name: str) -> "Player | None":
        return cls._find_through_merges(group=group, name_key=match_key(name))

    @classmethod
    def unclaimed(cls, group: "Group") -> models.QuerySet["Player"]:
        """The people whom no member has claimed as their own player."""
        return group.players.filter(is_bot=False, membership=None)

    @classmethod
    def named(cls, group: "Group", name: str, *, is_bot: bool = False) -> "Player":
        """The group's player of that name, who is added if there is none."""
        return cls.find(group, name) or cls.add(group, name, is_bot=is_bot)

    @classmethod
    def add(cls, group: "Group", name: str, *, is_bot: bool = False) -> "Player":
        """Add a player in the least used colour, even if someone already has the name."""
        taken = group.players.values_list("colour", flat=True)
        colour = Colour.GREY if is_bot else least_used_colour(Counter(taken))
        return group.players.create(name=name, colour=colour, is_bot=is_bot)
