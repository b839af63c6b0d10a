"""The sheets that a group made, and finding the sheet for a game."""

from collections.abc import Iterable
from functools import cached_property
from typing import Self

from django.db import models
from django.db.models import Q
from django.urls import reverse

from journal.language.folding import match_key
from journal.language.isolation import isolated
from journal.models import Game, Group, WinRule
from journal.models.base import GroupRecord, Restorable
from journal.models.fields import MatchKeyField
from journal.search.game_names import other_names
from scorepad.rules.sheet_formats import in_oldest_format
from scorepad.rules.sheet_parts import Row
from scorepad.rules.sheets import PLAIN, Sheet
from scorepad.translation.local_names import find_sheet

ADDED_ROWS_KEY = "added"  # A pad's sheet has this key if its rows were named on that pad.


class OwnSheetQuerySet(models.QuerySet["OwnSheet"]):
    def kept(self) -> Self:
        return self.filter(deleted_at=None)

    def of_game(self, game: Game) -> "OwnSheet | None":
        candidates = Q(game=None) | Q(game=game.pk or 0) | Q(game__merged_into__isnull=False)
        sheets = self.kept().filter(candidates, group=game.group_id).select_related("game")
        return _best_for(game, sheets)

    def waiting_in(self, group: Group) -> "list[OwnSheet]":
        """Returns the sheets with no game yet, which are the only ones that a new game can have."""
        return list(self.kept().filter(group=group, game=None))


class OwnSheet(GroupRecord, Restorable):
    """A sheet that a group made. Its game uses it in place of any built-in one."""

    name = models.CharField(max_length=200)
    name_key = MatchKeyField("name")
    data = models.JSONField()
    # It is None until the journal has the game. Until then, the sheet is matched by name.
    game = models.ForeignKey(Game, models.SET_NULL, null=True, blank=True, related_name="+")

    objects = OwnSheetQuerySet.as_manager()

    class Meta:
        ordering = ["name_key"]

    def __str__(self) -> str:
        return isolated(self.name)

    def get_absolute_url(self) -> str:
        return reverse("sheet_guide", args=[self.uid])

    @cached_property
    def sheet(self) -> Sheet:
        return in_oldest_format(Sheet.model_validate({**self.data, "key": self.uid}))


def sheet_for(game: Game) -> Sheet:
    """Returns the group's own sheet for a game, or else a built-in one."""
    own = OwnSheet.objects.of_game(game)
    return own.sheet if own else find_sheet(game.name, game.bgg_id)


def sheet_for_new(game: Game, waiting: Iterable[OwnSheet]) -> Sheet:
    """Answers like `sheet_for`, but with no query, since an import may bring many games."""
    own = _best_for(game, waiting)
    return own.sheet if own else find_sheet(game.name, game.bgg_id)


def _best_for(game: Game, sheets: Iterable[OwnSheet]) -> OwnSheet | None:
    """Prefers the game's own sheet, then that of a game merged into it, then one with no game."""
    names = {match_key(name) for name in (game.name, *other_names(game))}

    def is_for_it(own: OwnSheet) -> bool:
        if own.game:
            return own.game.survivor() == game
        return own.name_key in names or bool(game.bgg_id and own.data.get("bgg_id") == game.bgg_id)

    return min(
        filter(is_for_it, sheets),
        key=lambda own: (own.game is None, own.game_id != game.pk),
        default=None,
    )


def game_for(sheet: Sheet, group: Group) -> Game | None:
    """Returns the group's game that a sheet is for, under whichever name the group has it."""
    by_id = group.games.filter(bgg_id=sheet.bgg_id).first() if sheet.bgg_id else None
    by_other_names = filter(None, (Game.find(group, name) for name in other_names(sheet)))
    return Game.find(group, sheet.name) or by_id or next(by_other_names, None)


def was_deleted(rows: tuple[Row, ...], game: Game) -> bool:
    """Says whether someone has deleted a sheet of the game with these very rows."""
    deleted = OwnSheet.objects.filter(game=game).exclude(deleted_at=None)
    return any(own.sheet.rows == rows for own in deleted)


def keep_added_rows(sheet: Sheet, game: Game, win_rule: str) -> OwnSheet | None:
    """Saves the rows that were named on a pad, or in imported plays, as the game's sheet.

    It does not if the game has gained a sheet meanwhile, or if someone deleted these very rows.
    """
    if sheet.key != ADDED_ROWS_KEY:
        return None
    game.group.lock()
    if sheet_for(game) is not PLAIN or was_deleted(sheet.rows, game):
        return None
    rule = "lowest" if win_rule == WinRule.LOWEST else "highest"
    data = sheet.model_copy(update={"name": game.name, "win_rule": rule}).as_data()
    return OwnSheet.objects.create(group=game.group, game=game, name=game.name, data=data)
