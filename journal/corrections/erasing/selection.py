"""Which records go when something in Deleted is erased, and which must stay."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any

from django.apps import apps
from django.db.models import QuerySet

from journal.batches import batches
from journal.corrections import deleted
from journal.models import Challenge, Copy, Game, Group, KeptView, Night, Photo, Play, Season
from journal.models.base import GroupRecord, Mergeable, Restorable
from journal.models.plays import NOT_YET_IMPORTED

Ids = defaultdict[Any, set[int]]  # The primary keys of some records, by their model.

# A record takes with it the rows that lead to it by these fields. Plays come before their photos.
_CONTENTS: tuple[tuple[Any, Any, str], ...] = (
    (Game, Copy, "game"),
    (Game, Play, "game"),
    (Night, Play, "night"),
    (Game, Photo, "game"),
    (Night, Photo, "night"),
    (Play, Photo, "play"),
)
# These rows would lose their meaning without a game, so it stays for as long as they do.
_USES_OF_A_GAME: tuple[tuple[Any, Any, str], ...] = (
    (Game, Game, "base"),
    (Game, Play, "expansions"),
    *(
        (Game, owner, f"conditions__{path}")
        for owner in (Challenge, KeptView, Season)
        for path in ("game", "role__game", "scenario__game", "campaign__game")
    ),
)


@dataclass
class Erasure:
    """What would be erased."""

    going: Ids
    # For each record that stays, this has one that needs it. Both are a model and a primary key.
    needed_by: dict[tuple[Any, int], tuple[Any, int]] = field(default_factory=dict)
    # These photos lose their play or night, but stay as the covers of these games.
    covers: dict[int, int] = field(default_factory=dict)

    def __bool__(self) -> bool:
        return any(self.going.values())

    def takes(self, record: Any) -> bool:
        return record.pk in self.going[type(record)]


def kinds() -> dict[str, Any]:
    """Every model whose records can be deleted from a journal, by its name."""
    restorable = (model for model in apps.get_models() if issubclass(model, Restorable))
    return {str(m._meta.model_name): m for m in restorable if issubclass(m, GroupRecord)}


def deleted_in(group: Group, model: Any) -> QuerySet[Any]:
    rows: QuerySet[Any] = model.objects.filter(group=group, deleted_at__gt=NOT_YET_IMPORTED)
    return rows


def everything_listed(group: Group) -> Ids:
    """All that the Deleted page lists."""
    return defaultdict(set, {m: _pks(deleted_in(group, m)) for m in deleted.listed_models(group)})


def with_contents(chosen: Mapping[Any, Collection[int]]) -> Ids:
    """Adds the plays, copies and photos of the chosen records."""
    ids: Ids = defaultdict(set, {model: set(pks) for model, pks in chosen.items()})
    for owner, model, path in _CONTENTS:
        ids[model] |= {pk for pk, _owner in _leading_to(model, path, owner, ids[owner])}
    return ids


def erasure_of(group: Group, asked: Ids) -> Erasure:
    """Narrows what was asked for to what is deleted, and needed by nothing that stays.

    Nothing is ever added, so whatever has come since the question was put keeps its owner here.
    """
    going = {model: asked[model] & _pks(deleted_in(group, model)) for model in kinds().values()}
    erasure = Erasure(defaultdict(set, going))
    while _spare_what_is_needed(erasure, asked[Photo]):
        pass
    # A photo is not marked as deleted along with its play or game.
    of_owners = {
        pk
        for owner, model, path in _CONTENTS
        if model is Photo
        for pk, _owner in _leading_to(Photo, path, owner, erasure.going[owner])
    }
    shown = group.games.filter(cover__isnull=False, cover__deleted_at=None)
    for game, photo in shown.values_list("pk", "cover"):
        if photo in of_owners and game not in erasure.going[Game]:
            erasure.covers[photo] = game
    erasure.going[Photo] |= of_owners - erasure.covers.keys()
    return erasure


def _spare_what_is_needed(erasure: Erasure, asked_photos: set[int]) -> bool:
    """Returns whether it spared anything, which may in turn need something else."""
    going, before = erasure.going, len(erasure.needed_by)
    for owner, model, path in (*_CONTENTS, *_USES_OF_A_GAME):
        going_too = asked_photos if model is Photo else going[model]
        for pk, needed in _leading_to(model, path, owner, going[owner]):
            if pk not in going_too:
                going[owner].discard(needed)
                erasure.needed_by[owner, needed] = model, pk
    return len(erasure.needed_by) > before


def _leading_to(model: Any, path: str, owner: Any, pks: set[int]) -> Iterator[tuple[int, int]]:
    """Yields the id of each row that leads to one of these owners, with that owner's id."""
    # A play's link to a merged expansion is hidden, and only waits for the merge to be undone.
    survivors = {pk: pk for pk in pks} if path == "expansions" else with_merged(owner, pks)
    for batch in batches(survivors):
        for pk, target in model.objects.filter(**{f"{path}__in": batch}).values_list("pk", path):
            yield pk, survivors[target]


def with_merged(model: Any, pks: Iterable[int]) -> dict[int, int]:
    """The ids of the records and of all that were merged into them, each with its survivor's."""
    survivors = {pk: pk for pk in pks}
    new = survivors.copy() if issubclass(model, Mergeable) else {}
    while new:
        merged = rows_among(model, "merged_into", new, "pk", "merged_into")
        new = {pk: survivors[into] for pk, into in merged}
        survivors |= new
    return survivors


def rows_among(model: Any, key: str, values: Iterable[object], *fields: str) -> list[Any]:
    """The fields of the rows whose `key` is any of the values, however many those are."""
    found = (model._base_manager.filter(**{f"{key}__in": batch}) for batch in batches(values))
    return [row for rows in found for row in rows.values_list(*fields)]


def _pks(rows: QuerySet[Any]) -> set[int]:
    return set(rows.values_list("pk", flat=True))
