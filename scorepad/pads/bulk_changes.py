"""Keeps pads in step when many of their plays are changed at once."""

import json
from collections.abc import Collection
from functools import cache

from django.db.models import F, TextField
from django.db.models.functions import Cast

from journal.language.folding import match_key
from journal.models import Game
from scorepad.models import Pad
from scorepad.pads import expansion_rows
from scorepad.rules.sheets import Sheet


def lock_pads(group_id: int, play_ids: Collection[int]) -> None:
    pads = Pad.objects.filter(play__in=play_ids, play__group=group_id).order_by("pk")
    list(pads.select_for_update(of=["self"]).values_list("pk", "revision"))


def reload_pages(play_ids: Collection[int]) -> None:
    """Makes the open pages of these plays' pads reload, as a new line-up does."""
    after = F("revision") + 1
    Pad.objects.filter(play__in=play_ids).update(revision=after, lineup_revision=after)


def follow_expansions(play_ids: Collection[int]) -> None:
    for pad in Pad.objects.filter(play__in=play_ids):
        expansion_rows.follow_expansions(pad)


def with_rows_for(expansion_uid: str, name: str, play_ids: Collection[int]) -> list[int]:
    # A stored sheet leaves out what is blank, so only a row of an expansion has this key.
    pads = Pad.objects.filter(play__in=play_ids, sheet_data__icontains='"expansion":')

    @cache  # Many plays share one sheet.
    def has_rows(sheet: str, group_id: int) -> bool:
        game = Game(group_id=group_id, uid=expansion_uid, name_key=match_key(name))
        rows = Sheet.model_validate(json.loads(sheet)).rows
        return any(row.expansion and expansion_rows.belongs_to(row, game) for row in rows)

    found = pads.values_list("play", Cast("sheet_data", TextField()), "play__group")
    return [play for play, sheet, group_id in found.iterator() if has_rows(sheet, group_id)]
