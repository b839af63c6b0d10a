"""Gives plays that are here already the facts that they lack, and takes those out again."""

import datetime
from collections.abc import Mapping, Sequence
from typing import Any

from django.db.models import QuerySet

from journal.models import Play, Seat
from journal.plays.times import put_in_order
from scorepad.models import Import, Origin
from scorepad.transfer.formats.fields import KeyFinder
from scorepad.transfer.formats.records import PlayRecord, SeatRecord
from scorepad.transfer.planning.filling import PLAY_FACTS, SEAT_FACTS, Filling, by_person

_Values = dict[str, Any]  # They are keyed by the field's name.


def fill(
    source: Import,
    fillings: Sequence[Filling],
    game_ids: Mapping[str, int],
    player_ids: Mapping[str, int],
) -> None:
    """Notes in an origin what it wrote to each play, so that `unfill` can take it out."""
    finder = KeyFinder(source.group, game_ids)
    plays = source.group.plays.with_facts().in_bulk([f.uid for f in fillings], field_name="uid")
    seen = set()
    for uid, record, obsolete_lines, more_notes in fillings:
        if uid in seen:  # A third log of it finds what the second wrote.
            plays[uid] = source.group.plays.with_facts().get(uid=uid)
        seen.add(uid)
        done = fill_play(plays[uid], record, finder, player_ids)
        if "started_at" in done["play"]:
            put_in_order(plays[uid].night_id, [uid])
        notes = "\n".join(filter(None, [_without(plays[uid].notes, obsolete_lines), more_notes]))
        if notes != plays[uid].notes:
            done["notes"] = [plays[uid].notes, notes]
            Play.objects.filter(uid=uid).update(notes=notes)
        source.origins.create(
            kind=Origin.Kind.FACTS, key=record.id, uid=uid, is_new=False, replaced=done
        )


def fill_play(
    play: Play, record: PlayRecord, finder: KeyFinder, player_ids: Mapping[str, int]
) -> dict[str, Any]:
    """Writes the record's facts wherever the play has none, and returns what it wrote."""

    def fill_row(row: Play | Seat, given: PlayRecord | SeatRecord, fields: list[Any]) -> _Values:
        values: _Values = {}
        for field in fields:
            if (value := getattr(given, field.name)) and not _read(row, field):
                find = finder.each if field.many_to_many else finder.one
                values[field.name] = (
                    find(field, value, play.game_id) if field.is_relation else value
                )
                _write(row, field, values[field.name])
        return {name: _as_stored(value) for name, value in values.items()}

    seats = by_person(play.seats(), lambda seat: seat.player_id)
    given = by_person(record.seats, lambda seat: player_ids.get(seat.player or ""))
    has_order = any(seat.turn for seat in seats.values())
    of_a_seat = [field for field in SEAT_FACTS if not (field.name == "turn" and has_order)]
    return {
        "play": fill_row(play, record, PLAY_FACTS),
        "seats": {
            seat.pk: fill_row(seat, given[key], of_a_seat)
            for key, seat in seats.items()
            if key in given
        },
    }


def unfill(origins: QuerySet[Origin]) -> None:
    """Takes out whatever is still as the import left it."""
    found: Any = origins.values_list("uid", "replaced")
    plays = Play.objects.with_facts().in_bulk([uid for uid, _ in found], field_name="uid")
    for uid, done in found:
        if not (play := plays.get(uid)):
            continue
        rows: list[tuple[Play | Seat, _Values]] = [(play, done["play"])]
        rows += [(seat, done["seats"].get(str(seat.pk), {})) for seat in play.seats()]
        for row, values in rows:
            for name, value in values.items():
                field: Any = row._meta.get_field(name)
                if _read(row, field) == (sorted(value) if field.many_to_many else value):
                    _write(row, field, [] if field.many_to_many else field.get_default())
        if "notes" in done:
            before, after = done["notes"]
            Play.objects.filter(pk=play.pk, notes=after).update(notes=before)


def _read(row: Play | Seat, field: Any) -> object:
    if field.many_to_many:
        return sorted(each.pk for each in getattr(row, field.name).all())
    return _as_stored(getattr(row, field.attname))


def _as_stored(value: object) -> object:
    """An origin holds JSON, which has no moments."""
    return value.timestamp() if isinstance(value, datetime.datetime) else value


def _write(row: Play | Seat, field: Any, value: object) -> None:
    if field.many_to_many:
        getattr(row, field.name).set(value)
    else:
        type(row).objects.filter(pk=row.pk).update(**{field.attname: value})


def _without(notes: str, obsolete_lines: Sequence[str]) -> str:
    """Removes the last occurrence of each line, since the importer wrote them at the end."""
    lines = notes.splitlines(keepends=True)[::-1]
    for obsolete in obsolete_lines:
        if found := next((line for line in lines if line.rstrip("\r\n") == obsolete), None):
            lines.remove(found)
    return "".join(reversed(lines)).strip() if obsolete_lines else notes
