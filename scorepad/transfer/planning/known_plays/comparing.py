"""Finds which plays of a file the journal has by their ids, and which were since corrected."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from typing import NamedTuple

from django.db.models import Max, Q

from journal.batches import batches
from journal.models import Group
from scorepad.models import Origin
from scorepad.transfer.exporting.gathering import gather_plays
from scorepad.transfer.formats.records import PlayRecord
from scorepad.transfer.planning.known_plays.differences import Difference, Kind
from scorepad.transfer.planning.known_plays.edited_rows import EditedRows, NewRow
from scorepad.transfer.planning.known_plays.same_play import (
    SamePlayRule,
    Summary,
    summary_of,
)

SPREADSHEET = "sheet"


def program_of(play_id: str) -> str:
    """Returns the prefix of an id, such as "bgg". Tallynight's own ids have none."""
    return play_id.rpartition(":")[0].partition(":")[0]


def revisions_of(group: Group) -> dict[str, int]:
    """Returns the latest revision of each play that has one, by the play's uid."""
    revisions = group.revisions.exclude(play=None).values_list("play__uid")
    return dict(revisions.annotate(Max("pk")))


class _SheetRow(NamedTuple):
    """The spreadsheet row that a play of the journal came from."""

    key: str
    import_id: int


class Comparison:
    """Compares plays with the journal's. `known` has their uids, by every id that they have had."""

    def __init__(
        self, group: Group, summarise: Callable[[PlayRecord], Summary], rule: SamePlayRule
    ) -> None:
        """`summarise` is for the plays of the files, whose ids are not the journal's."""
        self.group, self.summarise, self.rule = group, summarise, rule
        self.known = {uid: uid for uid in group.plays.values_list("uid", flat=True)}
        self._second_logs: set[str] = set()  # The ids that were only noted as duplicates.
        self.programs: dict[str, set[str]] = defaultdict(set)  # Which have logged each uid.
        self._rows: dict[str, _SheetRow] = {}  # They are keyed by the play's uid.
        origins = Origin.objects.filter(source__group=group, kind=Origin.Kind.PLAY).order_by("pk")
        own = Q(is_new=True) | Q(replaced__isnull=False)  # Not just noted as a duplicate.
        rows = origins.annotate(is_own=own).values_list("key", "uid", "source", "is_own")
        for key, uid, source, is_own in rows.iterator():
            if uid not in self.known:
                continue
            if is_own and program_of(key) == SPREADSHEET:
                # A row's key holds its result, so a correction puts the one before out of date.
                earlier = self._rows.get(uid)
                if earlier and self.known.get(earlier.key) == uid:
                    del self.known[earlier.key]
                self._rows[uid] = _SheetRow(key, earlier.import_id if earlier else source)
            self.known[key] = uid
            if not is_own:
                self._second_logs.add(key)
            self.programs[uid].add(program_of(key))
        undone = origins.exclude(source__undone_at=None).values_list("uid", "source__undone_at")
        deleted = group.plays.exclude(deleted_at=None).values_list("uid", "deleted_at")
        self.deleted_by_undo = {uid for uid, _ in {*undone} & {*deleted}}

    @cached_property
    def revisions(self) -> dict[str, int]:
        return revisions_of(self.group)

    def recognise(self, play: PlayRecord) -> str | None:
        """Returns the uid that the play's id or one of its aliases has, and adds it to `known`."""
        for key in (play.id, *play.aliases):
            if uid := self.known.get(key):
                self.known[play.id] = uid
                return uid
        return None

    def journal_plays(self, uids: Iterable[str], with_pads: bool = False) -> Iterator[PlayRecord]:
        for batch in batches(uids):
            yield from gather_plays(self.group.plays.filter(uid__in=batch), with_pads=with_pads)

    def corrections(self, plays: Sequence[PlayRecord], is_archive: bool) -> Iterator[Difference]:
        """Finds, among plays known by id, those of which the file now says something else."""
        by_uid = {
            self.known[play.id]: play
            for play in plays
            if play.id not in self._second_logs and (play.notes or not program_of(play.id))
        }
        for twin in self.journal_plays(by_uid, with_pads=is_archive):
            play = by_uid[twin.id]
            if play.deleted_at or twin.deleted_at:
                continue
            # Where the id is another program's, only the notes are compared.
            is_alike = bool(program_of(play.id)) or self._has_same_result(play, twin)
            if not is_alike or play.notes not in twin.notes:
                yield self.difference("correction", play, twin)

    def _has_same_result(self, play: PlayRecord, twin: PlayRecord) -> bool:
        return (
            self.summarise(play) == summary_of(twin)
            and bool(play.finished_at) == bool(twin.finished_at)
            and play.in_stats == twin.in_stats
            and (bool(play.finished_at) or _cells(play) == _cells(twin))
        )

    def with_earlier_rows(
        self, plays: Sequence[PlayRecord], claimed: set[str]
    ) -> tuple[list[Difference], list[PlayRecord]]:
        """Pairs new rows with those that an earlier version of the spreadsheet had.

        It also returns the earlier rows that are left without a pair. `claimed` holds the uids of
        the plays that the files have by id.
        """
        rows = {play.id: play for play in plays if program_of(play.id) == SPREADSHEET}
        missing = [
            uid for uid in self._rows if uid not in claimed and uid not in self.deleted_by_undo
        ]
        if not (rows and missing):
            return [], []
        twins = {twin.id: twin for twin in self.journal_plays(missing)}
        new_rows, above = [], ""
        for key, play in rows.items():
            if key not in self.known:
                new_rows.append(NewRow(key, self.summarise(play), above))
            elif self.known[key] in self._rows:
                above = self.known[key]
        found = EditedRows(
            self.rule,
            new_rows,
            {uid: row.import_id for uid, row in self._rows.items()},
            {uid: summary_of(twin) for uid, twin in twins.items()},
            claimed & self._rows.keys(),
            {*self.group.imports.filter(report__already_here__gt=0).values_list("pk", flat=True)},
        )
        differences = []
        for key, uid, is_sure in found.edits:
            play, twin = rows[key], twins[uid]
            is_briefer = summary_of(twin).is_scored() and not self.summarise(play).is_scored()
            if is_sure:
                kind: Kind = "duplicate" if is_briefer else "correction"
                differences.append(self.difference(kind, play, twin))
            elif not twin.deleted_at:
                lookalike = self.difference("lookalike", play, twin)
                differences.append(replace(lookalike, is_edited_row=True))
        return differences, [twins[uid] for uid in found.gone if not twins[uid].deleted_at]

    def difference(
        self, kind: Kind, play: PlayRecord, twin: PlayRecord, is_twin_here: bool = True
    ) -> Difference:
        return Difference(kind, play, twin, self.revisions.get(twin.id, 0), is_twin_here)


def _cells(play: PlayRecord) -> dict[str, str]:
    return play.pad.cells if play.pad else {}
