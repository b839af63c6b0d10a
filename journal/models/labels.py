"""What a play is filed under. Each is made by typing its name once."""

from typing import Any, ClassVar, Self

from django.db import models
from django.db.models import Q
from django.urls import reverse

from journal.language.folding import match_key
from journal.language.isolation import isolated
from journal.models.base import GroupRecord, Mergeable
from journal.models.fields import MatchKeyField
from journal.models.games import Game
from journal.models.tags import Tagged

# A place with one of these match keys is online until someone says otherwise.
_ONLINE_SITES = (
    *("online", "board game arena", "boardgamearena", "boardgamearena.com", "bga"),
    *("tabletop simulator", "tts", "tabletopia", "yucata", "yucata.de", "boiteajeux"),
    *("boîte à jeux", "brettspielwelt", "vassal", "18xx.games", "steam"),
)


class Label(GroupRecord, Mergeable):
    """A name that plays are filed under: a place, a role, a scenario or a campaign."""

    name = models.CharField(max_length=200)
    name_key = MatchKeyField("name")

    SCOPE: ClassVar[str] = "game"  # A name means one thing within its "game" or its "group".

    class Meta:
        abstract = True
        ordering = ["name_key"]

    def __str__(self) -> str:
        return isolated(self.name)

    def get_absolute_url(self) -> str:
        return reverse(str(self._meta.model_name), args=[self.uid])

    @classmethod
    def named(cls, name: str, game: Game) -> Self:
        """The label of that name for a play of this game. It is added if there is none."""
        return cls.named_within(name, group_id=game.group_id, game_id=game.pk)

    def peers(self) -> models.QuerySet[Self]:
        """The other labels of its kind and scope, which must not share its name."""
        scope = {self.SCOPE: getattr(self, f"{self.SCOPE}_id")}
        return type(self).objects.filter(**scope).exclude(pk=self.pk)

    @classmethod
    def named_within(cls, name: str, **owners: int) -> Self:
        """Like `named`, given a `group_id` and, for a label of one game, a `game_id`."""
        found = cls.find_within(name, **owners)
        return found or cls.objects.create(name=name, **cls._scope(owners))

    @classmethod
    def find_within(cls, name: str, **owners: int) -> Self | None:
        """Like `named_within`, but it adds nothing."""
        return cls._find_through_merges(name_key=match_key(name), **cls._scope(owners))

    @classmethod
    def _scope(cls, owners: dict[str, int]) -> dict[str, int]:
        return {key: owners[key] for key in ("group_id", f"{cls.SCOPE}_id")}


class Place(Label, Tagged):
    """Somewhere that the group plays."""

    is_online = models.BooleanField(default=False)

    SCOPE = "group"
    colour = "green"  # A finder shows it beside players and games, which have their own.
    # It matches the places of which there is nothing to say but their names.
    ONLY_A_NAME = Q(tags=[]) & (
        Q(is_online=True, name_key__in=_ONLINE_SITES)
        | (Q(is_online=False) & ~Q(name_key__in=_ONLINE_SITES))
    )

    def save(self, *args: Any, **kwargs: Any) -> None:
        if self._state.adding and self.is_a_known_site(self.name):
            self.is_online = True
        super().save(*args, **kwargs)

    @staticmethod
    def is_a_known_site(name: str) -> bool:
        return match_key(name) in _ONLINE_SITES


class Role(Label):
    """A faction, hero or colour that someone can have in one game."""

    game = models.ForeignKey(Game, models.CASCADE, related_name="roles")


class Scenario(Label):
    """A map, mission or difficulty of one game."""

    game = models.ForeignKey(Game, models.CASCADE, related_name="scenarios")


class Campaign(Label):
    """A run of one game's plays that belong together."""

    game = models.ForeignKey(Game, models.CASCADE, related_name="campaigns")
