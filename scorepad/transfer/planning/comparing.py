"""Finds which plays of a file the journal has: by id, under another id, or since corrected."""

from collections import defaultdict
from collections.abc import Callable, Collection, Hashable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Literal, NamedTuple

from django.db.models import Max, Q

from journal.models import Group
from scorepad.models import Origin
from scorepad.system import bulk
from scorepad.transfer.exporting.gathering import gather_plays
from scorepad.transfer.formats.records import PlayRecord
from scorepad.transfer.planning.edited_rows import EditedRows, NewRow
from scorepad.transfer.planning.same_play import (
    NEAR_DAYS,
    CandidateIndex,
    SamePlayRule,
    Summary,
    summary_of,
)

SPREADSHEET = "sheet"
Kind = Literal["correction", "duplicate", "lookalike"]
KINDS: tuple[Kind, ...] = ("lookalike", "correction", "duplicate")


@dataclass
class Difference:
    """A play of the file, and the one in the journal that it seems to be."""

    kind: Kind
    record: PlayRecord
    twin: PlayRecord  # The play that `record` seems to be.
    revision: int = 0  # The twin's latest revision, or 0 if nobody has worked on it here.
    is_twin_here: bool = True  # Otherwise the twin is in another file of the same import.
    is_edited_row: bool = False  # It is a lookalike that may be a correction of its twin.
    choice: str = "keep"
    offers: Sequence[str] = ()  # The choices that the preview offers.

    @property
    def key(self) -> str:
        """Names it in the form. It has the revision, so an answer lapses if the twin changes."""
        key = f"{self.twin.id}:{self.revision}"
        return f"{key}:{self.record.id}" if self.kind == "lookalike" else key

    @property
    def is_second_log(self) -> bool:
        """Whether the file's play is taken for a second log of its twin, which stays."""
        return self.kind != "correction" and self.choice == "keep"

    def choose(self, choices: Mapping[str, str], may_add: bool) -> None:
        """Sets `choice` to "keep" the twin, "take" the file's version, or "add" it as a new play.

        `choices` has answers by one difference's key, and general ones by kind. A general "take"
        spares a play that someone has changed here, and "overwrite" does not.
        """
        general = choices.get(self.kind, "")
        if general == "overwrite" or (
            self.is_edited_row and choices.get("correction") == "overwrite"
        ):
            general = "take"
        elif general == "take" and self.revision:
            general = "keep"
        may_take = self.kind != "duplicate" and self.is_twin_here
        offers = ["take", "keep"] if may_take else ["keep"]
        self.offers = [*offers, "add"] if may_add else offers
        wanted = choices.get(self.key, general)
        usual = "add" if self.kind == "lookalike" else "keep"
        self.choice = wanted if wanted in self.offers else usual


class _Candidate(NamedTuple):
    """A play that may be the twin of another, and the logs that have it already."""

    play: PlayRecord
    summary: Summary
    logs: set[str]
    is_here: bool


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
        self._group, self._summarise, self._rule = group, summarise, rule
        self.known = {uid: uid for uid in group.plays.values_list("uid", flat=True)}
        self._second_logs: set[str] = set()  # The ids that were only noted as duplicates.
        self._programs: dict[str, set[str]] = defaultdict(set)  # Which have logged each uid.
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
            self._programs[uid].add(program_of(key))
        undone = origins.exclude(source__undone_at=None).values_list("uid", "source__undone_at")
        deleted = group.plays.exclude(deleted_at=None).values_list("uid", "deleted_at")
        self.deleted_by_undo = {uid for uid, _ in {*undone} & {*deleted}}

    @cached_property
    def revisions(self) -> dict[str, int]:
        return revisions_of(self._group)

    def recognise(self, play: PlayRecord) -> str | None:
        """Returns the uid that the play's id or one of its aliases has, and adds it to `known`."""
        for key in (play.id, *play.aliases):
            if uid := self.known.get(key):
                self.known[play.id] = uid
                return uid
        return None

    def journal_plays(self, uids: Iterable[str], with_pads: bool = False) -> Iterator[PlayRecord]:
        for batch in bulk.batches(uids):
            yield from gather_plays(self._group.plays.filter(uid__in=batch), with_pads=with_pads)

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
                yield self._difference("correction", play, twin)

    def _has_same_result(self, play: PlayRecord, twin: PlayRecord) -> bool:
        return (
            self._summarise(play) == summary_of(twin)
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
                new_rows.append(NewRow(key, self._summarise(play), above))
            elif self.known[key] in self._rows:
                above = self.known[key]
        found = EditedRows(
            self._rule,
            new_rows,
            {uid: row.import_id for uid, row in self._rows.items()},
            {uid: summary_of(twin) for uid, twin in twins.items()},
            claimed & self._rows.keys(),
            {*self._group.imports.filter(report__already_here__gt=0).values_list("pk", flat=True)},
        )
        differences = []
        for key, uid, is_sure in found.edits:
            play, twin = rows[key], twins[uid]
            is_briefer = summary_of(twin).is_scored() and not self._summarise(play).is_scored()
            if is_sure:
                kind: Kind = "duplicate" if is_briefer else "correction"
                differences.append(self._difference(kind, play, twin))
            elif not twin.deleted_at:
                lookalike = self._difference("lookalike", play, twin)
                differences.append(replace(lookalike, is_edited_row=True))
        return differences, [twins[uid] for uid in found.gone if not twins[uid].deleted_at]

    def with_other_logs(
        self, files: Sequence[Sequence[PlayRecord]], claimed: Collection[str]
    ) -> list[Difference]:
        """Pairs plays with those of other logs. Within one log, lookalikes are two plays."""
        others = self._candidates_near(files, claimed)
        differences: list[Difference] = []
        for number, plays in enumerate(files, 1):
            if not plays:
                continue
            log = _app_of(plays[0].id) or f"file {number}"
            found = [*self._pair(plays, [each for each in others if log not in each.logs], log)]
            differences += found
            paired = {difference.record.id for difference in found}
            if any(_app_of(later[0].id) != log for later in files[number:] if later):
                others += [
                    _Candidate(play, self._summarise(play), {log}, is_here=False)
                    for play in plays
                    if play.finished_at and not play.deleted_at and play.id not in paired
                ]
        return differences

    def _candidates_near(
        self, files: Sequence[Sequence[PlayRecord]], claimed: Collection[str]
    ) -> list[_Candidate]:
        """Returns the plays of about the files' dates, unless the files' apps have logged them."""
        dates = {play.date for plays in files for play in plays}
        dates = {date + shift for date in dates for shift in NEAR_DAYS}
        apps = {_app_of(plays[0].id) or "file" for plays in files if plays}
        uids = [
            uid
            for uid, date in self._group.plays.finished().values_list("uid", "night__date")
            if date in dates and uid not in claimed and apps - self._programs.get(uid, set())
        ]
        return [
            _Candidate(twin, summary_of(twin), {*self._programs.get(twin.id, {""})}, is_here=True)
            for twin in self.journal_plays(uids)
        ]

    def _pair(
        self, plays: Sequence[PlayRecord], others: Sequence[_Candidate], log: str
    ) -> Iterator[Difference]:
        """Each of `others` is the twin of one play at most: the one that is most like it."""
        if not others:
            return
        by_outcome: dict[Hashable, list[_Candidate]] = defaultdict(list)
        for other in reversed(others):
            by_outcome[other.summary.outcome()].append(other)
        rest = []
        for play in (play for play in plays if not play.deleted_at):
            summary = self._summarise(play)
            if not (alike := by_outcome.get(summary.outcome())):
                rest.append((play, summary))
                continue
            other = alike.pop()
            # Tallynight gave the two different ids, and a rematch can end the same way.
            are_both_ours = not program_of(play.id) and (
                "" in other.logs if other.is_here else not program_of(other.play.id)
            )
            other.logs.add(log)
            kind: Kind = "lookalike" if are_both_ours else "duplicate"
            yield self._difference(kind, play, other.play, other.is_here)
        yield from self._lookalikes(rest, [each for each in others if log not in each.logs], log)

    def _lookalikes(
        self, plays: Sequence[tuple[PlayRecord, Summary]], others: Sequence[_Candidate], log: str
    ) -> Iterator[Difference]:
        by_id = {other.play.id: other for other in others}
        index = CandidateIndex()
        for key, other in by_id.items():
            index.add(key, other.summary.index_keys())
        candidates = []
        for play, summary in plays:
            near_keys = [key for shift in NEAR_DAYS for key in summary.index_keys(shift)]
            for key in index.sharing(near_keys):
                resemblance = self._rule.compare(summary, by_id[key].summary)
                if resemblance.likeness:
                    candidates.append((resemblance, play, by_id[key]))
        paired = set()
        for _, play, other in sorted(candidates, key=lambda each: each[0], reverse=True):
            if play.id not in paired and log not in other.logs:
                paired.add(play.id)
                other.logs.add(log)
                yield self._difference("lookalike", play, other.play, other.is_here)

    def _difference(
        self, kind: Kind, play: PlayRecord, twin: PlayRecord, is_twin_here: bool = True
    ) -> Difference:
        return Difference(kind, play, twin, self.revisions.get(twin.id, 0), is_twin_here)


def _app_of(play_id: str) -> str:
    """All files of one app are one log. A spreadsheet, or a file of ours, is a log by itself."""
    program = program_of(play_id)
    return "" if program == SPREADSHEET else program


def _cells(play: PlayRecord) -> dict[str, str]:
    return play.pad.cells if play.pad else {}
