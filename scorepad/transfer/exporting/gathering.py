"""Reads a journal out of the database as records. An export calls these inside `bulk.snapshot`."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from dataclasses import fields
from typing import Any, TypeVar

from django.db.models import Case, QuerySet, Value, When
from django.db.models.functions import Coalesce
from django.utils import translation

from journal.batches import batches
from journal.filters import stored
from journal.models import (
    Copy,
    Group,
    Photo,
    Place,
    Play,
    Rating,
    Reply,
    Seat,
    Side,
    Watcher,
)
from scorepad.models import Cell, Origin, Pad
from scorepad.transfer.formats.fields import SharedFields, is_label
from scorepad.transfer.formats.filters import record_of
from scorepad.transfer.formats.records import (
    LONGEST_ID,
    ChallengeRecord,
    CopyRecord,
    GameRecord,
    Log,
    NightRecord,
    PadRecord,
    PhotoRecord,
    PlaceRecord,
    PlayerRecord,
    PlayRecord,
    RatingRecord,
    ReplyRecord,
    SeasonRecord,
    SeatRecord,
    SheetRecord,
    SideRecord,
    ViewRecord,
)

_Record = TypeVar("_Record")


def gather_outline(group: Group) -> Log:
    """Returns everything but plays, photos and what `add_shelves` adds."""
    watchers = defaultdict(list)
    seen = Watcher.objects.filter(night__group=group).order_by("pk")
    for night, player in seen.values_list("night", "player__uid"):
        watchers[night].append(player)
    in_order = group.nights.order_by("date", "pk")
    nights = _records(NightRecord, in_order, id="uid", cover="cover__uid", watchers="", replies="")
    for pk, night_record in nights.items():
        night_record.watchers = watchers[pk]
        night_record.id = night_record.id if night_record.deleted_at else None
    replies = Reply.objects.filter(night__in=in_order)
    replied = _records(ReplyRecord, replies, player="player__uid")
    for pk, night in replies.values_list("pk", "night"):
        nights[night].replies.append(replied[pk])
    players = _records(PlayerRecord, group.players.order_by("pk"), id="uid", distinct_from="")
    apart = group.players.filter(distinct_from__in=group.players.all()).order_by("distinct_from")
    for pk, other in apart.values_list("pk", "distinct_from__uid"):
        players[pk].distinct_from += (other,)
    games = _records(
        GameRecord, group.games.order_by("pk"), id="uid", cover="cover__uid", base="base__uid"
    )
    sheets = [
        SheetRecord(
            id=own.uid,
            sheet=own.data,
            game=own.game.survivor().uid if own.game else None,
            deleted_at=own.deleted_at,
        )
        for own in group.ownsheets.select_related("game").order_by("pk")
    ]
    return Log(
        name=group.name,
        time_zone=group.time_zone,
        players=list(players.values()),
        games=list(games.values()),
        places=list(_records(PlaceRecord, group.places.exclude(Place.ONLY_A_NAME)).values()),
        nights=list(nights.values()),
        sheets=sheets,
    )


def add_shelves(group: Group, log: Log) -> None:
    """Adds the copies, ratings, challenges, seasons and kept views to `log`."""
    whose = {"game": "game__uid", "player": "player__uid", "id": "uid"}
    log.copies += _records(
        CopyRecord, Copy.objects.filter(group=group).order_by("pk"), **whose
    ).values()
    log.ratings += _records(
        RatingRecord, Rating.objects.filter(group=group).order_by("pk"), **whose
    ).values()
    log.challenges += _with_filters(ChallengeRecord, group.challenges.order_by("pk"))
    log.seasons += _with_filters(SeasonRecord, group.seasons.order_by("pk"))
    log.views += _with_filters(ViewRecord, group.keptviews.order_by("pk"))
    for record, challenge in zip(log.challenges, group.challenges.order_by("pk"), strict=True):
        record.is_named_by_rule = not challenge.name
        with translation.override(None):  # An archive is the same whoever asks for it.
            record.name = challenge.name or str(challenge)


def _with_filters(kind: type[_Record], rows: QuerySet[Any]) -> list[_Record]:
    not_columns = dict.fromkeys(("filter", "games", "player", "is_named_by_rule"), "")
    records: dict[int, Any] = _records(kind, rows, id="uid", **not_columns)
    for row in stored.with_conditions(rows):
        records[row.pk].filter = [record_of(condition) for condition in stored.rows_of(row)]
    return list(records.values())


def gather_photos(photos: QuerySet[Photo]) -> dict[int, PhotoRecord]:
    """Returns records by primary key. Each one's `file` is its original's name in storage."""
    owners = {"night": "night__date", "play": "play__uid", "side": "side__key", "game": "game__uid"}
    return _records(PhotoRecord, photos, id="uid", file="original", **owners)


def gather_plays(plays: QuerySet[Play], *, with_pads: bool) -> Iterator[PlayRecord]:
    """Yields the plays in the order that they were played."""
    in_order = plays.order_by("night__date", "position", "pk")
    return gather_plays_by_id(in_order.values_list("pk", flat=True), with_pads=with_pads)


def finished_ids(group: Group, among: Collection[int] | None) -> list[int]:
    """Returns the ids of every finished play, or of those `among` these, in the order played."""
    in_order = group.plays.finished().order_by("night__date", "position", "pk")
    wanted = None if among is None else set(among)
    return [pk for pk in in_order.values_list("pk", flat=True) if wanted is None or pk in wanted]


def gather_plays_by_id(ids: Iterable[int], *, with_pads: bool) -> Iterator[PlayRecord]:
    """Yields the plays in the order of their ids."""
    paths = {"id": "uid", "game": "game__uid", "date": "night__date"}
    paths |= dict.fromkeys(("sides", "pad", "scenario"), "")
    for batch in batches(ids):
        records = _records(PlayRecord, Play.objects.filter(pk__in=batch), **paths)
        _add_sides(records)
        if with_pads:
            _add_pads(records)
        yield from (records[pk] for pk in batch)


def add_aliases(group: Group, log: Log) -> None:
    """Adds the ids of imported files, so that those add nothing to a copy of this journal."""
    kinds = Origin.Kind
    for kind, records in (
        (kinds.PLAYER, log.players),
        (kinds.GAME, log.games),
        (kinds.PLAY, log.plays),
    ):
        by_id: dict[str, Any] = {record.id: record for record in records}
        for key, uid in Origin.uids(group, kind).items():
            if uid in by_id and key != uid and len(key) <= LONGEST_ID:
                by_id[uid].aliases += (key,)


def _add_sides(plays: dict[int, PlayRecord]) -> None:
    sides = Side.objects.filter(play__in=plays)
    records = _records(SideRecord, sides, seats="")
    seats = Seat.objects.filter(side__play__in=plays)
    seated = _records(SeatRecord, seats, player="player__uid")
    for seat, side in seats.values_list("pk", "side"):
        records[side].seats.append(seated[seat])
    for side, play in sides.values_list("pk", "play"):
        plays[play].sides.append(records[side])


def _add_pads(plays: dict[int, PlayRecord]) -> None:
    texts: dict[int, dict[str, str]] = defaultdict(dict)
    cells = Cell.objects.filter(pad__play__in=plays).exclude(text="").order_by("key")
    for play, key, text in cells.values_list("pad__play", "key", "text"):
        texts[play][key] = text
    pads = Pad.objects.filter(play__in=plays).values_list("play", "sheet_data", "is_open")
    for play, sheet, is_open in pads:
        plays[play].pad = PadRecord(sheet=sheet, cells=texts[play], is_open=is_open)


def _records(kind: type[_Record], rows: QuerySet[Any], **paths: Any) -> dict[int, _Record]:
    """Returns a record of `kind` for each row, by primary key.

    A field comes from the column of its name, unless `paths` gives it a lookup. A blank path leaves
    the field at its default, for the caller to fill.
    """
    declared: Any = kind
    shared = SharedFields(kind, rows.model)
    paths["aliases"] = ""
    paths["deleted_night"] = Case(When(night__deleted_at__isnull=False, then="night__uid"))
    paths |= {field.name: Coalesce(f"{field.name}__name", Value("")) for field in shared.labels}
    lists = {field.name: _lists(field, rows) for field in shared.lists if field.name not in paths}
    paths |= dict.fromkeys(lists, "")
    every_path = {field.name: paths.get(field.name, field.name) for field in fields(declared)}
    names = {name: path for name, path in every_path.items() if path}
    return {
        pk: kind(
            **dict(zip(names, values, strict=True)),
            **{name: found[pk] for name, found in lists.items() if pk in found},
        )
        for pk, *values in rows.values_list("pk", *names.values())
    }


def _lists(field: Any, rows: QuerySet[Any]) -> dict[int, tuple[str, ...]]:
    """Returns what each row lists, in the order of their names, by the row's primary key."""
    owner, target = field.m2m_field_name(), field.m2m_reverse_field_name()
    links = field.remote_field.through.objects.filter(
        **{f"{owner}__in": rows.values("pk"), f"{target}__merged_into": None}
    )
    text = f"{target}__name" if is_label(field.related_model) else f"{target}__uid"
    found: dict[int, tuple[str, ...]] = defaultdict(tuple)
    for _, pk, value in sorted(links.values_list(f"{target}__name_key", owner, text)):
        found[pk] += (value,)
    return found
