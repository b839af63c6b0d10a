"""A phone's file has ids for its labels, which lead through renames and merges since then."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import replace

from journal.batches import batches
from journal.models import Campaign, Group, Label, Place, Role, Scenario
from scorepad.transfer.formats.reading import Reading
from scorepad.transfer.formats.records import PlayRecord

_Key = tuple[type[Label], str]


def follow_labels(group: Group, reading: Reading) -> None:
    """Gives the plays' places, campaigns, scenarios and roles their names of today, in place."""
    today = _names_by_id(group, reading)
    for play in reading.log.plays if today else ():
        ids = reading.label_ids[play.id].items()
        _rename(play, {(kind, name): today.get((kind, uid), name) for (kind, name), uid in ids})


def _names_by_id(group: Group, reading: Reading) -> dict[_Key, str]:
    wanted = defaultdict(set)
    for ids in reading.label_ids.values():
        for (kind, _name), uid in ids.items():
            wanted[kind].add(uid)
    return {
        (kind, label.uid): label.survivor().name
        for kind, uids in wanted.items()
        for batch in batches(uids)
        for label in kind._base_manager.filter(group=group, uid__in=batch)
    }


def _rename(play: PlayRecord, new_names: Mapping[_Key, str]) -> None:
    def renamed(kind: type[Label], name: str) -> str:
        return new_names.get((kind, name), name)

    play.place = renamed(Place, play.place)
    play.campaign = renamed(Campaign, play.campaign)
    play.scenarios = tuple(renamed(Scenario, name) for name in play.scenarios)
    for side in play.sides:
        side.seats = [
            replace(seat, roles=tuple(renamed(Role, name) for name in seat.roles))
            for seat in side.seats
        ]
