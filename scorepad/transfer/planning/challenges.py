"""Tells whether a challenge is still as an import left it, so that a later one may correct it."""

from collections.abc import Iterable, Mapping
from typing import Any

from journal.filters.stored import rows_of
from journal.models import Challenge, Player
from journal.models.old_challenge_names import was_automatic
from journal.models.stored_filters import RECORD_FIELDS, Filtered

_RULE = ("starts_on", "ends_on", "kind", "game_count", "play_count")


def is_as_imported(challenge: Challenge, noted: Mapping[str, Any]) -> bool:
    """`noted` is what the origin of the import that last wrote it holds."""
    said = noted["said"]
    name_was_cleared = not challenge.name and was_automatic(said["name"], challenge.kind)
    return (
        (challenge.name == said["name"] or name_was_cleared)
        and all(str(getattr(challenge, name)) == str(said[name]) for name in _RULE)
        and str(challenge.deleted_at) == str(said.get("deleted_at"))
        and has_same_ties(challenge, noted)
    )


def has_same_ties(row: Any, noted: Mapping[str, Any]) -> bool:
    """Whether a row has the owner and the filter that an origin noted. A merge is no change."""
    if "conditions" in noted:
        return bool(noted["conditions"] == condition_ids(row))
    # An older import noted only the person, and the length of the list.
    if isinstance(row, Filtered) and row.conditions.exclude(name__in=["player", "game"]).exists():
        return False
    player, others = noted["ties"]
    if player and player != ties(row)[0]:
        merged = Player._base_manager.filter(pk=player).first()
        player = merged and merged.survivor().pk
    return ties(row) == [player, others]


def ties(row: Any) -> list[Any]:
    """Returns whose the row is, and how many other conditions it has. Origins store this pair."""
    if not isinstance(row, Filtered):
        return [getattr(row, "player_id", None), 0]
    people = list(row.conditions.filter(name="player").values_list("player", flat=True)[:1])
    return [people[0] if people else None, row.conditions.count() - len(people)]


def condition_ids(row: Filtered) -> list[int]:
    """A merge keeps these ids, and an edit of the filter does not."""
    return list(row.conditions.values_list("pk", flat=True))


def has_filter(challenge: Challenge, conditions: Iterable[Mapping[str, Any]]) -> bool:
    """Each condition is a `ShelfEntry`'s, and names no label."""
    had = {(row.name, row.text, *(each.uid for each in row.records)) for row in rows_of(challenge)}
    return had == {
        (each["name"], each.get("text", ""), *(each[f].uid for f in RECORD_FIELDS if f in each))
        for each in conditions
    }
