"""Names and counts whatever another program's file holds that its reader never asked for."""

from collections import Counter
from collections.abc import Iterator
from typing import Any

from journal.language.folding import match_key
from journal.language.sentences import Sentence
from scorepad.transfer.builders.values import tidy
from scorepad.transfer.formats.phrases import quoted, with_commas
from scorepad.transfer.formats.records import Log
from scorepad.transfer.readers.leftover_keys import BOOKKEEPING, NAMES
from scorepad.transfer.readers.loose_json import (
    MORE_FIELDS,
    AskedKeys,
    Watched,
    flag,
    records_in,
    unwrapped,
)

_MOST_NAMED = 40
_EMPTY: tuple[object, ...] = (None, 0, "", [], {})
_THE_REST = Sentence("other details")


def remarks(file: Watched, log: Log) -> list[str]:
    """Call it once the file is read. Values are never quoted, since some are private."""
    counts = _in_no_play(file, log)
    _count(file.raw, file.asked, "file", counts)
    listed = counts.most_common(_MOST_NAMED)
    if rest := counts.total() - sum(count for _name, count in listed):
        listed.append((_THE_REST, rest))
    if not listed:
        return []
    named = [Sentence("%(name)s (%(total)s)", name=name, total=count) for name, count in listed]
    return [Sentence("Not kept from this file: %(details)s.", details=with_commas(named))]


def _in_no_play(file: Watched, log: Log) -> Counter[str]:
    """Counts the people and places that the file lists, and that the log has no use for."""

    def missing(kind: str, kept: set[str], longest: int) -> int:
        named = (
            each for each in records_in(file.raw.get(kind)) if not flag(each.get("isAnonymous"))
        )
        names = {match_key(tidy(each.get("name"))[:longest]) for each in named}
        return len(names - {"", *map(match_key, kept)})

    people = {player.name for player in log.players}
    people |= {seat.guest_name for play in log.plays for seat in play.seats}
    places = {play.place for play in log.plays}
    counts: dict[str, int] = {
        Sentence("people with no plays"): missing("players", people, 60),
        Sentence("places with no plays"): missing("locations", places, 200),
    }
    return +Counter(counts)


def _count(record: object, asked: AskedKeys, kind: str, counts: Counter[str]) -> None:
    """`kind` is the key that the record is under, such as "plays"."""
    if isinstance(record, list):
        for each in record:
            _count(each, asked, kind, counts)
    elif isinstance(record, dict):
        unread: dict[str, int] = {}  # Keys that share a name count once in a record.
        for key, value, asked_below in _fields(record, asked):
            if key in BOOKKEEPING or f"{kind}.{key}" in BOOKKEEPING:
                continue
            if asked_below is not None:
                _count(value, asked_below, key, counts)
            elif size := _size(value):
                name = NAMES.get(f"{kind}.{key}") or NAMES.get(key) or quoted([tidy(key)[:40]])
                unread[name] = size
        if unread:
            counts.update(unread)


def _fields(
    record: dict[str, Any], asked: AskedKeys
) -> Iterator[tuple[str, Any, AskedKeys | None]]:
    """Yields each key that may hide something, its value, and what was asked for under it."""
    for key, value in record.items():
        if key == MORE_FIELDS and isinstance(more := unwrapped(value), dict):
            below = asked.get(key, {})
            yield from ((name, each, below.get(name)) for name, each in more.items())
        elif key == MORE_FIELDS:
            yield key, value, None  # It is damaged, so asking for it gave nothing.
        elif value and (key not in asked or isinstance(value, dict | list)):
            yield key, value, asked.get(key)


def _size(value: object) -> int:
    """A list counts as its items. Files wrap lists, flags and zeros in strings too."""
    value = unwrapped(value.strip()) if isinstance(value, str) else value
    if value in _EMPTY:
        return 0
    return len(value) if isinstance(value, list) else 1
