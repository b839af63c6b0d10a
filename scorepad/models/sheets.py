from functools import cached_property
from typing import Self

from django.db import models
from django.db.models import Q
from django.urls import reverse

from journal.models import Game
from journal.models.base import GroupRecord, Restorable
from journal.models.fields import MatchKeyField, match_key
from scorepad.rules.sheets import Sheet, find_sheet


class OwnSheetQuerySet(models.QuerySet["OwnSheet"]):
    def kept(self) -> Self:
        return self.filter(deleted_at=None)

    def of_game(self, game: Game) -> "OwnSheet | None":
        """Its own, or that of a game merged into it, or one that waits for it."""
        named = Q(name_key=match_key(game.name))
        if game.bgg_id:
            named |= Q(data__bgg_id=game.bgg_id)
        near = Q(game=None) & named | Q(game=game.pk or 0) | Q(game__merged_into__isnull=False)
        sheets = self.kept().filter(near, group=game.group_id).select_related("game")
        return min(
            (own for own in sheets if own.game is None or own.game.survivor() == game),
            key=lambda own: (own.game is None, own.game_id != game.pk),
            default=None,
        )


class OwnSheet(GroupRecord, Restorable):
    """A sheet that a group made. Its game uses it in place of any built-in one."""

    name = models.CharField(max_length=200)
    name_key = MatchKeyField("name")
    data = models.JSONField()
    # None until the journal has the game. Till then, the sheet waits for one of its name.
    game = models.ForeignKey(Game, models.SET_NULL, null=True, blank=True, related_name="+")

    objects = OwnSheetQuerySet.as_manager()

    class Meta:
        ordering = ["name_key"]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("sheet_guide", args=[self.uid])

    @cached_property
    def sheet(self) -> Sheet:
        return Sheet.model_validate({**self.data, "key": self.uid})


def sheet_for(game: Game) -> Sheet:
    """The group's own sheet for a game, or else a built-in one."""
    own = OwnSheet.objects.of_game(game)
    return own.sheet if own else find_sheet(game.name, game.bgg_id)
