"""Pairs the fields of a record with those of its model. Sharing a name is all that it takes."""

from collections.abc import Mapping
from dataclasses import fields
from typing import Any

from django.db.models import Model

from journal.models import Group, Label, Play, Seat, Side
from scorepad.transfer.formats.records import PlayRecord, SeatRecord, SideRecord


class SharedFields:
    """The fields that both have: plain `columns`, foreign keys to `labels`, and `lists`."""

    def __init__(self, record: Any, model: type[Model]) -> None:
        names = {field.name for field in fields(record)} - {"id", "key"}
        self.model = model
        own: list[Any] = [field for field in model._meta.fields if field.name in names]
        self.columns: list[str] = [field.name for field in own if not field.is_relation]
        # A record holds a label by its name, and anything else in a list by its id.
        self.labels = [field for field in own if is_label(field.related_model)]
        self.lists: list[Any] = [f for f in model._meta.many_to_many if f.name in names]


def is_label(model: Any) -> bool:
    return model is not None and issubclass(model, Label)


PLAY = SharedFields(PlayRecord, Play)
SIDE = SharedFields(SideRecord, Side)
SEAT = SharedFields(SeatRecord, Seat)


class KeyFinder:
    """Finds the primary keys of what records name. A label that is not here yet is added."""

    def __init__(self, group: Group, game_ids: Mapping[str, int]) -> None:
        self._group, self._game_ids = group, game_ids
        self._labels: dict[tuple[object, ...], int] = {}

    def one(self, field: Any, text: str, game_id: int) -> int | None:
        model = field.related_model
        if not (text and is_label(model)):
            return self._game_ids.get(text)
        key = (model, text, game_id if model.SCOPE == "game" else None)
        if key not in self._labels:
            self._labels[key] = model.named_within(
                text, group_id=self._group.pk, game_id=game_id
            ).pk
        return self._labels[key]

    def each(self, field: Any, texts: tuple[str, ...], game_id: int) -> list[int]:
        found = dict.fromkeys(self.one(field, text, game_id) for text in texts)
        if not is_label(field.related_model):
            found.pop(game_id, None)  # No play is its own expansion.
        return [pk for pk in found if pk]
