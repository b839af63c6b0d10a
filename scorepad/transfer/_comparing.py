"""Which plays of a file the journal has already: by id, under another, or since corrected."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Literal

from django.db.models import Max, Q

from journal.models import Game, Group
from scorepad import bulk
from scorepad.models import Origin
from scorepad.transfer._gists import Gist, gist_of
from scorepad.transfer.gathering import gather_plays
from scorepad.transfer.records import PlayRecord

SPREADSHEET = "sheet"
_MOST_RIVALS = 50


@dataclass
class Difference:
    """A play of the file, and the one in the journal that it seems to be."""

    kind: Literal["correction", "duplicate"]
    record: PlayRecord
    twin: PlayRecord
    revision: int = 0  # The twin's latest, if anyone has worked on it here.
    choice: str = "keep"
    offers: Sequence[str] = ()

    @property
    def key(self) -> str:
        """An answer does not hold for a play that was changed after it was given."""
        return f"{self.twin.id}:{self.revision}"

    def choose(self, choices: Mapping[str, str], may_add: bool) -> None:
        """What someone changed here gives way only to an answer about it."""
        for_all = choices.get(self.kind, "")
        for_all = {"take": "keep" if self.revision else "take", "overwrite": "take"}.get(
            for_all, for_all
        )
        self.offers = ["take"] * (self.kind == "correction") + ["keep"] + ["add"] * may_add
        wanted = choices.get(self.key, for_all)
        self.choice = wanted if wanted in self.offers else "keep"


def program_of(play_id: str) -> str:
    """Nothing for Tallynight's own."""
    return play_id.rpartition(":")[0].partition(":")[0]


def revisions_of(group: Group) -> dict[str, int]:
    """By the play's uid."""
    revisions = group.revisions.exclude(play=None).values_list("play__uid")
    return dict(revisions.annotate(Max("pk")))


class Comparison:
    def __init__(
        self, group: Group, gist: Callable[[PlayRecord], Gist], games: Iterable[Game]
    ) -> None:
        self._group, self._gist = group, gist
        self._names = dict(group.games.values_list("uid", "name")) | {g.uid: g.name for g in games}
        self.known = {uid: uid for uid in group.plays.values_list("uid", flat=True)}
        self._programs: dict[str, set[str]] = defaultdict(set)
        self._rows: dict[str, tuple[str, int]] = {}  # A spreadsheet's key and import, by uid.
        origins = Origin.objects.filter(source__group=group, kind=Origin.Kind.PLAY).order_by("pk")
        own = Q(is_new=True) | Q(replaced__isnull=False)  # Not just noted as a duplicate.
        rows = origins.annotate(is_own=own).values_list("key", "uid", "source", "is_own")
        for key, uid, source, is_own in rows.iterator():
            if uid not in self.known:
                continue
            if is_own and program_of(key) == SPREADSHEET:
                # A row's key holds its result, so a correction puts the one before out of date.
                before, source = self._rows.get(uid, ("", source))
                if self.known.get(before) == uid:
                    del self.known[before]
                self._rows[uid] = key, source
            self.known[key] = uid
            self._programs[uid].add(program_of(key))
        undone = origins.exclude(source__undone_at=None).values_list("uid", "source__undone_at")
        deleted = group.plays.exclude(deleted_at=None).values_list("uid", "deleted_at")
        self.set_aside = {uid for uid, _ in {*undone} & {*deleted}}

    @cached_property
    def revisions(self) -> dict[str, int]:
        return revisions_of(self._group)

    def uid_of(self, play: PlayRecord) -> str | None:
        return next(filter(None, map(self.known.get, (play.id, *play.aliases))), None)

    def here(self, uids: Iterable[str], with_pads: bool = False) -> Iterator[PlayRecord]:
        for batch in bulk.batches(uids):
            yield from gather_plays(self._group.plays.filter(uid__in=batch), with_pads=with_pads)

    def changed(self, plays: Sequence[PlayRecord], is_archive: bool) -> Iterator[Difference]:
        """Of plays known by id, those of which the file now says more, or something else."""
        by_uid = {self.known[p.id]: p for p in plays if p.notes or not program_of(p.id)}
        for twin in self.here(by_uid, with_pads=is_archive):
            play = by_uid[twin.id]
            is_alike = bool(program_of(play.id)) or (
                self._gist(play) == gist_of(twin, twin.game)
                and (bool(play.finished_at), play.in_stats)
                == (bool(twin.finished_at), twin.in_stats)
                and (play.finished_at or _cells(play) == _cells(twin))
            )
            if not (play.deleted_at or twin.deleted_at or (is_alike and play.notes in twin.notes)):
                yield Difference("correction", play, twin, self.revisions.get(twin.id, 0))

    def with_earlier_rows(
        self, plays: Sequence[PlayRecord], claimed: Collection[str]
    ) -> tuple[list[tuple[PlayRecord, PlayRecord]], list[PlayRecord]]:
        """Pairs new rows with those of the same spreadsheet that it no longer has.

        Also returns those left without a pair. `claimed` is the uids that the files have by id.
        """
        rows = [play for play in plays if program_of(play.id) == SPREADSHEET]
        missing = [uid for uid in self._rows if uid not in claimed and uid not in self.set_aside]
        if not (rows and missing):
            return [], []
        twins = {twin.id: twin for twin in self.here(missing)}
        related = {source for uid, (_, source) in self._rows.items() if uid in claimed}
        pairs = list(self._pairs(rows, twins, claimed))
        # With no row in common, it is the same spreadsheet only if most rows have their pair.
        sizes = Counter(source for _, source in self._rows.values())
        paired = Counter(self._rows[twin.id][1] for _, twin in pairs)
        related |= {s for s, count in paired.items() if count > 1 and count * 2 >= sizes[s]}
        pairs = [
            (play, twin)
            for play, twin in pairs
            if self._rows[twin.id][1] in related or self._is_surely(play, twin)
        ]
        for _, twin in pairs:
            del twins[twin.id]
        return pairs, [
            t for t in twins.values() if self._rows[t.id][1] in related and not t.deleted_at
        ]

    def _is_surely(self, play: PlayRecord, twin: PlayRecord) -> bool:
        gist, other = self._gist(play), gist_of(twin, twin.game)
        return gist == other or (gist.lines == other.lines and gist.is_telling())

    def _pairs(
        self, rows: Sequence[PlayRecord], twins: dict[str, PlayRecord], claimed: Collection[str]
    ) -> Iterator[tuple[PlayRecord, PlayRecord]]:
        """The most alike first. Among equals, those that follow the same unchanged row."""
        gists = {uid: gist_of(twin, twin.game) for uid, twin in twins.items()}
        follows, above = {}, ""
        for uid in self._rows:
            follows[uid], above = above, uid if uid in claimed else above
        rivals = defaultdict(list)
        for uid, gist in gists.items():
            for part in _parts(gist):
                rivals[part].append(uid)
        candidates: list[tuple[float, bool, int, int, str]] = []
        above = ""
        for nth, play in enumerate(rows):
            if play.id in self.known:
                above = self.known[play.id]
                continue
            gist = self._gist(play)
            for uid in dict.fromkeys(u for p in _parts(gist) for u in rivals[p][:_MOST_RIVALS]):
                is_in_place = follows[uid] == above
                # Last month's sheet can have the same winner of the same game, on another day.
                is_chance = gist.date != gists[uid].date and not gist.is_telling()
                is_kept = above or len(claimed) > 1
                likeness = 2 if gist == gists[uid] else gist.likeness(gists[uid])
                if self._are_sequels(gist.game, gists[uid].game):
                    continue
                if likeness and (not is_chance or (is_in_place and is_kept)):
                    candidates.append((-likeness, not is_in_place, nth, len(candidates), uid))
        used: set[int | str] = set()
        if self._is_redated(rows, gists):
            candidates = [(0, False, nth, 0, uid) for nth, uid in enumerate(follows)]
        for _, _, nth, _, uid in sorted(candidates):
            if used.isdisjoint((nth, uid)):
                used |= {nth, uid}
                yield rows[nth], twins[uid]

    def _are_sequels(self, one: str, other: str) -> bool:
        """Season 1 and Season 2 are two games, where Azl and Azul are one."""
        first, second = (re.sub(r"\d+", "0", self._names.get(uid, uid)) for uid in (one, other))
        return one != other and first == second

    def _is_redated(self, rows: Sequence[PlayRecord], gists: dict[str, Gist]) -> bool:
        """Whether it starts with all the earlier rows, in their order, but for their dates."""
        return 2 < len(gists) == len(self._rows) <= len(rows) and all(
            self._gist(play)[1:] == gists[uid][1:]
            for play, uid in zip(rows, self._rows, strict=False)
        )

    def duplicates(
        self, plays: Sequence[PlayRecord], claimed: Collection[str]
    ) -> Iterator[Difference]:
        """Within one program, two plays that look alike are two plays."""
        dates = {play.date for play in plays}
        programs = {program_of(play.id) for play in plays}
        near = (
            uid
            for uid, date in self._group.plays.finished().values_list("uid", "night__date")
            if date in dates and uid not in claimed and programs - self._programs.get(uid, {""})
        )
        twins: dict[object, list[tuple[PlayRecord, set[str]]]] = defaultdict(list)
        for twin in self.here([*near]):
            outcome = gist_of(twin, twin.game).outcome()
            twins[outcome].append((twin, {*self._programs.get(twin.id, {""})}))
        for play in plays if twins or len(programs) > 1 else ():
            program, alike = program_of(play.id), twins[self._gist(play).outcome()]
            if found := next((pair for pair in alike if program not in pair[1]), None):
                found[1].add(program)
                yield Difference("duplicate", play, found[0])
            elif len(programs) > 1 and play.finished_at and not play.deleted_at:
                alike.append((play, {program}))


def _parts(gist: Gist) -> list[tuple[object, ...]]:
    """A correction leaves one of these as it was."""
    return [(gist.date, gist.game), (gist.date, gist.lines), (gist.game, gist.lines)]


def _cells(play: PlayRecord) -> dict[str, str]:
    return play.pad.cells if play.pad else {}
