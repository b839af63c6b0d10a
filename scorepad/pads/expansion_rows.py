"""A row that belongs to an expansion is on the pad only while that is in play."""

from typing import Any

from journal.language.folding import match_key
from journal.models import Game, Play
from scorepad.models import Pad
from scorepad.rules.cells import LEFT_OUT
from scorepad.rules.sheet_parts import Row


def follow_expansions(pad: Pad) -> None:
    """Leaves out the rows of each expansion that the pad's play does not list."""
    rows = [row for row in pad.sheet.rows if row.expansion]
    if not rows:
        return
    games = list(pad.play.expansions.all())
    left_out = [row.key for row in rows if not any(belongs_to(row, game) for game in games)]
    pad.set_derived_cell(LEFT_OUT, " ".join(left_out))


def when_expansions_change(instance: object, action: str, **details: Any) -> None:
    """Receives `m2m_changed`."""
    if not (action.startswith("post_") and isinstance(instance, Play)):
        return
    if pad := Pad.objects.filter(play=instance).first():
        follow_expansions(pad)


def belongs_to(row: Row, game: Game) -> bool:
    """A sheet from another journal has only the expansion's name, which may lack its base game."""
    if known := expansion_of(row, game.group_id):
        return known.uid == game.uid
    return match_key(row.expansion) in (game.name_key, game.name_key.partition(":")[2].strip())


def expansion_of(row: Row, group_id: int) -> Game | None:
    return Game.with_uid(group_id, row.expansion_id or "")
