"""Compares the copies and ratings in an import's files with the journal's."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from typing import Any

from journal.language.sentences import Sentence
from journal.models import Copy, Rating
from scorepad.models import Origin
from scorepad.transfer.formats.records import (
    CopyRecord,
    Log,
)
from scorepad.transfer.planning.entries import (
    Comparison,
    ShelfEntry,
    as_json_value,
)

_Kind = Origin.Kind
_MOST_SHELVES_NAMED = 5


class CopyChanges:
    def __init__(self, comparison: Comparison, logs: Sequence[Log]) -> None:
        self._comparison = comparison
        self._players, self._games = comparison.players, comparison.games
        self.entries = [*self._copies(logs), *self._ratings(logs)]

    def remarks(self) -> Iterator[str]:
        copies = [entry.row for entry in self.entries if entry.kind == _Kind.COPY]
        added = Counter(row.player.name for row in copies if not row.pk)
        for name, count in added.most_common(_MOST_SHELVES_NAMED):
            yield Sentence(
                "%(name)s’s shelf gains %(count)s game.",
                "%(name)s’s shelf gains %(count)s games.",
                name=name,
                count=count,
            )
        if count := sum(
            bool(row.pk and row.deleted_at and self._comparison.said[row.uid]) for row in copies
        ):
            yield Sentence(
                "%(count)s copy was taken off its shelf here, and stays in Deleted.",
                "%(count)s copies were taken off their shelves here, and stay in Deleted.",
                count=count,
            )

    def _copies(self, logs: Sequence[Log]) -> Iterator[ShelfEntry]:
        rows = {row.uid: row for row in Copy.objects.filter(group=self._comparison.group)}
        shelves = defaultdict(list)
        for row in rows.values():
            shelves[row.game_id, row.player_id].append(row)
        wanted = self._listed_copies(logs)

        def on_same_shelf(record: CopyRecord) -> list[Copy]:
            """A copy that was taken off its shelf is the file's only if a file brought it."""
            found = shelves[self._pks(record)]
            if record.deleted_at:
                return [row for row in found if row.deleted_at]
            return [row for row in found if not row.deleted_at or self._comparison.said[row.uid]]

        ways: list[Callable[[str, CopyRecord], list[Any]]] = [
            lambda key, record: [rows.get(self._comparison.uid_of(key))] if record.id else [],
            lambda key, record: [
                r for r in on_same_shelf(record) if self._status(r) == record.status
            ],
            lambda key, record: on_same_shelf(record),
            lambda key, record: [rows.get(self._comparison.uid_of(key))],  # It has changed hands.
        ]
        twins: dict[str, Copy] = {}
        taken = set()
        for way in ways:
            for key, record in wanted.items():
                free = (row for row in way(key, record) if row and row.pk not in taken)
                if key not in twins and (twin := next(free, None)):
                    twins[key] = twin
                    taken.add(twin.pk)
        bought = {
            self._game_and_owner(record)
            for key, record in wanted.items()
            if record.status == Copy.Status.OWNED and not record.deleted_at and key not in twins
        }
        for key, record in wanted.items():
            entry = self._comparison.entry_for(_Kind.COPY, key, record, twins.get(key))
            is_wish = entry.row.status == Copy.Status.WISHED and not entry.row.deleted_at
            # An archive shows a wish that came true as a deleted wish beside an owned copy.
            if is_wish and record.deleted_at and self._game_and_owner(record) in bought:
                entry.changes["deleted_at"] = record.deleted_at
                entry.said["deleted_at"] = as_json_value(record.deleted_at)
            yield entry

    def _listed_copies(self, logs: Sequence[Log]) -> dict[str, CopyRecord]:
        """Returns the copies by key. Two files that each list someone's copy mean the same one."""
        wanted: dict[tuple[object, ...], tuple[str, CopyRecord]] = {}
        for log in logs:
            seen: Counter[object] = Counter()
            for record in (each for each in log.copies if self._players[each.player].target):
                whose = self._game_and_owner(record)
                seen[whose] += 1
                key = record.id or f"{record.game}|{record.player}|{seen[whose]}"
                wanted.setdefault((whose, seen[whose]), (key, record))
        return dict(wanted.values())

    def _status(self, copy: Copy) -> object:
        return self._comparison.said[copy.uid].get("status", copy.status)

    def _ratings(self, logs: Sequence[Log]) -> Iterator[ShelfEntry]:
        rows = {
            (r.game_id, r.player_id): r for r in Rating.objects.filter(group=self._comparison.group)
        }
        given = (r for log in logs for r in log.ratings if self._players[r.player].target)
        for record in {self._game_and_owner(each): each for each in given}.values():
            key = f"{record.game}|{record.player}"
            yield self._comparison.entry_for(_Kind.RATING, key, record, rows.get(self._pks(record)))

    def _game_and_owner(self, record: Any) -> tuple[int, int]:
        """New games and players are unsaved, so only their identity tells them apart."""
        return id(self._games[record.game].target), id(self._players[record.player].target)

    def _pks(self, record: Any) -> tuple[Any, Any]:
        player: Any = self._players[record.player].target
        return self._games[record.game].target.pk, player.pk
