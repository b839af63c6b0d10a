"""The facts that someone took off many plays at once, which no file fills in again."""

from collections import defaultdict
from dataclasses import replace
from functools import cached_property
from typing import Any

from journal.models import Change, Group, Play
from scorepad.system import bulk
from scorepad.transfer.formats.records import PlayRecord

_BLANKS: dict[str, Any] = {
    "place": "",
    "scenarios": (),
    "campaign": "",
    "expansions": (),
    "tags": [],
}


class RemovedFacts:
    def __init__(self, group: Group) -> None:
        self._group = group

    def left_out_of(self, record: PlayRecord, uid: str) -> PlayRecord:
        """Returns the record without whatever was taken off the journal's play of that uid."""
        names = self._names_by_uid.get(uid)
        return replace(record, **{name: _BLANKS[name] for name in names}) if names else record

    @cached_property
    def _names_by_uid(self) -> dict[str, set[str]]:
        names: dict[int, set[str]] = defaultdict(set)
        for step in Change.steps_in_force(self._group, Play):
            if "bulk" in step and step["field"] in _BLANKS and not step["new"]:
                for pk in step["plays"]:
                    names[pk].add(step["field"])
        return {
            uid: names[pk]
            for batch in bulk.batches(names)
            for pk, uid in self._group.plays.filter(pk__in=batch).values_list("pk", "uid")
        }
