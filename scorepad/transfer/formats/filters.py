"""A stored filter as a file holds it: games and people by their ids, and labels by their names."""

from collections.abc import Iterable
from typing import Any

from journal.filters import stored
from journal.filters.names import READERS
from journal.models import Label, StoredCondition
from journal.models.stored_filters import RECORD_FIELDS
from scorepad.transfer.formats.records import ConditionRecord

_OF_ONE_GAME = {"role", "scenario", "campaign"}


def record_of(row: StoredCondition) -> ConditionRecord:
    values: dict[str, Any] = {}
    for field, named in zip(stored.fields_for(row.name), row.records, strict=False):
        values[field] = named.name if isinstance(named, Label) else named.uid
        if field in _OF_ONE_GAME:
            values["game"] = named.game.uid
    return ConditionRecord(name=row.name, text=row.text, **values)


def filter_for(player: str | None, games: Iterable[str]) -> list[ConditionRecord]:
    """Returns the filter that chooses one person's plays, or anyone's, of a list of games."""
    whose = [ConditionRecord(name="player", player=player)] if player else []
    return whose + [ConditionRecord(name="game", game=game) for game in games]


def is_readable(condition: ConditionRecord) -> bool:
    """Whether its name is known, and it has exactly the kind of value that this name takes."""
    if condition.name not in READERS:
        return False
    given = {field for field in RECORD_FIELDS if getattr(condition, field)}
    if not given:
        return stored.is_a_value(condition.name, condition.text)
    wanted = set(stored.fields_for(condition.name))
    if wanted & _OF_ONE_GAME:
        wanted.add("game")
    return given == wanted and not condition.text
