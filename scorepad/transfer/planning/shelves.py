"""Gathers all that an import changes besides plays, nights, photos and sheets."""

from collections.abc import Iterator, Mapping, Sequence

from journal.models import Group
from scorepad.transfer.formats.records import (
    Log,
)
from scorepad.transfer.planning.copies import CopyChanges
from scorepad.transfer.planning.entries import Comparison
from scorepad.transfer.planning.goals import GoalChanges
from scorepad.transfer.planning.matching import Matches
from scorepad.transfer.planning.record_facts import FactChanges


class ShelfChanges:
    """Lists the changes in `entries`. Their rows can be saved once the matches have been."""

    def __init__(
        self, group: Group, logs: Sequence[Log], matches: Matches, play_uids: Mapping[str, str]
    ) -> None:
        comparison = Comparison(group, matches)
        self._parts = (
            FactChanges(comparison, logs),
            GoalChanges(comparison, logs, play_uids),
            CopyChanges(comparison, logs),
        )
        facts, goals, copies = self._parts
        self.entries = [*facts.entries, *copies.entries, *goals.entries]

    def count_new(self, kind: str) -> int:
        return sum(entry.kind == kind and not entry.row.pk for entry in self.entries)

    def count_updated(self) -> int:
        others = (entry for entry in self.entries if not entry.is_correction)
        return sum(bool(entry.changes and entry.row.pk) for entry in others)

    def count_corrected(self) -> int:
        return sum(entry.is_correction for entry in self.entries)

    def remarks(self) -> Iterator[str]:
        for part in self._parts:
            yield from part.remarks()
