"""All that a journal holds, in a form that can be compared with a copy's."""

import datetime
import hashlib

from django.apps import apps
from django.db import models

from journal.models import Challenge, Copy, KeptView, Place, Rating, Reply, Season
from journal.models.stored_filters import Filtered

_LOCAL = {
    "id",
    "uid",
    "group",
    "position",
    "name_key",
    "merged_into",
    "revision",
    "lineup_revision",
    "editors",
}


def everything_in(group):
    return {
        "players": [_fields(player) for player in group.players.order_by("pk")],
        "games": [_fields(game) for game in group.games.order_by("pk")],
        "places": {
            place.name: [place.tags, place.is_online]
            for place in group.places.exclude(Place.ONLY_A_NAME)
        },
        "sheets": [_fields(sheet) for sheet in group.ownsheets.order_by("pk")],
        **{
            model.__name__: [*map(_fields, model.objects.filter(group=group).order_by("pk"))]
            for model in (Copy, Rating, Challenge, Season, KeptView, Reply)
        },
        "photos": [_fields(photo) for photo in group.photos.all()],
        "nights": [
            (_fields(night), [*map(str, night.watchers.all())], [*map(_play, night.plays.all())])
            for night in group.nights.order_by("date", models.F("deleted_at").asc(nulls_first=True))
        ],
    }


def _play(play):
    sides = [(_fields(side), [*map(_fields, side.seats.all())]) for side in play.sides.all()]
    pad = getattr(play, "pad", None)
    cells = pad and {key: text for key, text in pad.texts().items() if text}
    return _fields(play), sides, pad and _fields(pad), cells


def _fields(record):
    fields = [*record._meta.fields, *record._meta.many_to_many]
    names = [field.name for field in fields if field.name not in _LOCAL]
    values = {name: _plain(getattr(record, name)) for name in names}
    if isinstance(record, Filtered):
        values["filter"] = [_condition(each) for each in record.conditions.all()]
    return values


def _condition(condition):
    games = [str(each.game) for each in condition.records if hasattr(each, "game")]
    return " of ".join([str(condition), *games])


def _plain(value):
    if isinstance(value, models.Manager):
        return sorted(map(str, value.all()))
    if isinstance(value, models.fields.files.FieldFile):
        with value.open() as file:
            return hashlib.sha256(file.read()).hexdigest()
    return str(value) if isinstance(value, models.Model | datetime.date) else value


def row_counts():
    models = [m for m in apps.get_models() if m.__name__ not in ("Import", "Revision")]
    return {model.__name__: model._base_manager.count() for model in models}
