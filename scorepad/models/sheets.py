from functools import cached_property
from typing import Self

from django.db import models
from django.urls import reverse

from journal.models import Game
from journal.models.base import GroupRecord, Restorable
from journal.models.fields import MatchKeyField, match_key
from scorepad.rules.sheets import Sheet, find_sheet


class OwnSheetQuerySet(models.QuerySet["OwnSheet"]):
    def kept(self) -> Self:
        return self.filter(deleted_at=None)


class OwnSheet(GroupRecord, Restorable):
    """A sheet that a group made. Its game uses it in place of any built-in one."""

    name = models.CharField(max_length=200)
    name_key = MatchKeyField("name")
    data = models.JSONField()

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
    """The group's own sheet for a game, by name or BoardGameGeek id, or else a built-in one."""
    matches = models.Q(name_key=match_key(game.name))
    if game.bgg_id:
        matches |= models.Q(data__bgg_id=game.bgg_id)
    own = OwnSheet.objects.kept().filter(matches, group=game.group_id).first()
    return own.sheet if own else find_sheet(game.name, game.bgg_id)
