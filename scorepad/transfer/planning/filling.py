"""Finds the facts, such as a place or a role, that a file has and the journal's play lacks."""

from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from dataclasses import replace
from typing import Any, NamedTuple, TypeVar

from journal.language.folding import match_key
from journal.models import Seat
from scorepad.transfer.formats.fields import PLAY, SEAT, SharedFields
from scorepad.transfer.formats.records import PlayRecord, SeatRecord

_Seat = TypeVar("_Seat", Seat, SeatRecord)


class Filling(NamedTuple):
    """A play of the journal, and the record that it takes its missing facts from."""

    uid: str
    record: PlayRecord
    obsolete_lines: Sequence[str]  # An older importer put these in the notes instead of the facts.
    notes: str = ""  # These go under the play's own notes.


def _facts(shared: SharedFields) -> list[Any]:
    """Returns the fields that may be unknown without changing the result."""
    names = ("started_at", "minutes", "rounds", "turn", "tags")
    plain = [field for field in shared.model._meta.fields if field.name in names]
    return [*plain, *shared.labels, *shared.lists]


PLAY_FACTS = _facts(PLAY)
SEAT_FACTS = _facts(SEAT)


def has_facts(play: PlayRecord) -> bool:
    return any(getattr(play, field.name) for field in PLAY_FACTS) or any(
        getattr(seat, field.name) for seat in play.seats for field in SEAT_FACTS
    )


def without_cleared_facts(record: PlayRecord, twin: PlayRecord) -> PlayRecord:
    """Returns the record without whatever someone has taken off its twin."""
    if not twin.cleared_facts:
        return record

    def blanks(blank: PlayRecord | SeatRecord) -> dict[str, Any]:
        return {name: getattr(blank, name) for name in twin.cleared_facts if hasattr(blank, name)}

    of_a_seat = blanks(SeatRecord())
    sides = [
        replace(side, seats=[replace(seat, **of_a_seat) for seat in side.seats])
        for side in record.sides
    ]
    of_the_play = blanks(PlayRecord(id=record.id, game=record.game, date=record.date))
    return replace(record, sides=sides, **of_the_play)


def filling_for(
    record: PlayRecord, twin: PlayRecord, uid_of: Callable[[str], str], lines: Mapping[str, str]
) -> Filling | None:
    """Returns None if the twin has nothing to gain.

    `uid_of` turns a player's id in the record into a uid. `lines` has each line that an older
    importer may have added to the notes, with the name of the fact that it stood for.
    """
    theirs = by_person(twin.seats, lambda seat: seat.player)
    own = by_person(record.seats, lambda seat: seat.player and uid_of(seat.player))
    has_order = any(seat.turn for seat in theirs.values())
    pairs: list[tuple[Any, Any, list[Any]]] = [(record, twin, PLAY_FACTS)]
    pairs += [(seat, theirs.get(key), SEAT_FACTS) for key, seat in own.items()]
    lacking, differing = set(), set()
    for new, old, fields in pairs:
        for name in (field.name for field in fields if getattr(new, field.name)):
            if old and not getattr(old, name) and not (name == "turn" and has_order):
                lacking.add(name)
            elif not old or _comparable(getattr(old, name)) != _comparable(getattr(new, name)):
                differing.add(name)
    written = Counter(twin.notes.splitlines()) - Counter(record.notes.splitlines())
    obsolete = [line for line, fact in lines.items() if line in written and fact not in differing]
    return Filling(twin.id, record, obsolete) if lacking or obsolete else None


def by_person(seats: Iterable[_Seat], player: Callable[[_Seat], Hashable]) -> dict[object, _Seat]:
    """Indexes seats by who is in them. Guests of one name are told apart by their order."""
    seen: Counter[Hashable] = Counter()
    found: dict[object, _Seat] = {}
    for seat in seats:
        who = player(seat) or ("guest", match_key(seat.guest_name))
        seen[who] += 1
        found[who, seen[who]] = seat
    return found


def _comparable(value: object) -> object:
    return {
        match_key(str(getattr(each, "name", each)))
        for each in (value if isinstance(value, tuple | list) else [value])
    }
