"""All that waits in Deleted, as one list."""

import datetime
from collections.abc import Sequence
from typing import Any, NamedTuple

from django.db.models import QuerySet

from journal.models import Copy, Group
from journal.models.plays import NOT_YET_IMPORTED


class Entry(NamedTuple):
    kind: str
    pk: int
    name: str
    deleted_at: datetime.datetime


class _Kind(NamedTuple):
    rows: QuerySet[Any]
    name_field: str | None  # With none, each record is loaded and asked for its name.


def entries(group: Group) -> list[Entry]:
    """All that is deleted, the latest first. No models are made, since there may be thousands."""
    found = []
    for kind, (rows, name_field) in _kinds(group).items():
        deleted = rows.filter(deleted_at__gt=NOT_YET_IMPORTED)
        if name_field:
            found += [
                Entry(kind, *row) for row in deleted.values_list("pk", name_field, "deleted_at")
            ]
        else:
            found += [Entry(kind, each.pk, str(each), each.deleted_at) for each in deleted]
    return sorted(found, key=lambda entry: entry.deleted_at, reverse=True)


def records(group: Group, page: Sequence[Entry]) -> list[tuple[str, Any]]:
    """Loads the record of each entry, and returns it with its kind."""
    loaded = {
        name: kind.rows.in_bulk([entry.pk for entry in page if entry.kind == name])
        for name, kind in _kinds(group).items()
    }
    return [(entry.kind, loaded[entry.kind][entry.pk]) for entry in page]


def listed_models(group: Group) -> list[Any]:
    return [kind.rows.model for kind in _kinds(group).values()]


def _kinds(group: Group) -> dict[str, _Kind]:
    copies = Copy.objects.filter(group=group).select_related("game", "player")
    return {
        "night": _Kind(group.nights.all(), "title"),
        "play": _Kind(group.plays.uncounted().with_results(), "game__name"),
        "game": _Kind(group.games.all(), "name"),
        "photo": _Kind(group.photos.all(), "caption"),
        "copy": _Kind(copies, "game__name"),
        "challenge": _Kind(group.challenges.all(), None),
        "season": _Kind(group.seasons.all(), "name"),
        "view": _Kind(group.keptviews.all(), "name"),
    }
