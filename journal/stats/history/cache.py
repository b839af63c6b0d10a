"""Each group's results, kept in memory, with running tallies of them.

Every reading first asks the database for new revisions, so no process ever shows a stale figure.
"""

import datetime
import threading
from bisect import bisect_left, bisect_right, insort
from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from operator import attrgetter
from typing import Any, NamedTuple, Protocol, TypeVar

from django.db.models import QuerySet

from journal.models import Group
from journal.stats.history.loading import Loader
from journal.stats.history.merges import plays_holding
from journal.stats.history.results import PlayResult
from journal.stats.history.selection import EVERY_PLAY, Selection, Span

_Summary = TypeVar("_Summary", covariant=True)
_MOST_REVISIONS = 20_000  # Past this many, everything is loaded again.
_MOST_TALLIES = 200
MOST_GROUPS = 32
_play_order = attrgetter("date", "position", "id")


class Tally(Protocol[_Summary]):
    """Works out a figure from plays, a few at a time, so that a new play costs little."""

    def add(self, results: Sequence[PlayResult]) -> None:
        """Counts more plays. They come oldest first, and are later than all added before."""

    def summary(self) -> _Summary:
        """The figure so far. Pages read it while more is added, so it shares nothing mutable."""


@dataclass
class _Running:
    tally: Tally[Any]
    reached: PlayResult | None = None  # It has been given the chosen results up to this one.
    summary: Any = None

    def has_passed(self, result: PlayResult) -> bool:
        return self.reached is not None and _play_order(result) <= _play_order(self.reached)

    def next_index(self, results: list[PlayResult]) -> int:
        if self.reached is None:
            return 0
        return bisect_right(results, _play_order(self.reached), key=_play_order)


class _TallyKey(NamedTuple):
    kind: object
    arguments: tuple[Hashable, ...]
    among: Selection


class _Revision(NamedTuple):
    pk: int
    made_at: datetime.datetime
    play_id: int | None
    is_cosmetic: bool


class History:
    """The finished plays of one journal, and the tallies that have been asked of them."""

    def __init__(self) -> None:
        # The oldest comes first. Threads read these without the lock, so they are only replaced.
        self.finished: list[PlayResult] = []
        self.results: list[PlayResult] = []  # These are the ones that count in the stats.
        self._by_id: dict[int, PlayResult] = {}
        self._revision: _Revision | None = None  # This is the last that `results` reflects.
        self._running: dict[_TallyKey, _Running] = {}  # The least recently used comes first.
        self._loader = Loader()
        self._lock = threading.Lock()

    def up_to(self, play_id: int) -> list[PlayResult]:
        """The results up to and including that play, or none if it does not count."""
        with self._lock:
            last = self._counted(play_id)
            return self.results[: _index(self.results, last) + 1] if last else []

    def result_of(self, play_id: int) -> PlayResult | None:
        with self._lock:
            return self._counted(play_id)

    def within(self, span: Span) -> list[PlayResult]:
        return Selection(span).apply_to(self.results)

    def unfinished(self, group: Group) -> list[PlayResult]:
        """The plays that are still going on. They change too often to be kept."""
        with self._lock:
            return self._loader.load_unfinished(group)

    def years(self) -> list[int]:
        """The years from the latest play's back to the first play's."""
        plays = self.finished
        return list(range(plays[-1].date.year, plays[0].date.year - 1, -1)) if plays else []

    def summarise(
        self,
        kind: Callable[..., Tally[_Summary]],
        *arguments: Hashable,
        among: Selection = EVERY_PLAY,
    ) -> _Summary:
        """The summary of the tally `kind(*arguments)`, which is kept and given only new plays."""
        key = _TallyKey(kind, arguments, among)
        with self._lock:
            _, end = among.span.bounds_in(self.results)
            running = self._running.pop(key, None) or _Running(kind(*arguments))
            if new := self.results[running.next_index(self.results) : end]:
                running.tally.add(among.apply_to(new))
                running.reached = new[-1]
            if new or running.summary is None:
                running.summary = running.tally.summary()
            if among.play_ids is None:  # A list of ids is large, and is seldom asked for again.
                self._running[key] = running
            if len(self._running) > _MOST_TALLIES:
                del self._running[next(iter(self._running))]
            summary: _Summary = running.summary
            return summary

    def catch_up(self, group: Group) -> None:
        """Brings the results up to date, by loading as little as it can."""
        with self._lock:
            revisions = self._new_revisions(group)
            if revisions is None:
                self._load_everything(group)
            elif revisions:
                self._apply(group, revisions)

    def _new_revisions(self, group: Group) -> list[_Revision] | None:
        """The revisions since the last one seen, or None if everything must be loaded again."""
        if not self._revision:
            return None
        rows = _revision_rows(group).filter(pk__gte=self._revision.pk)[:_MOST_REVISIONS]
        revisions = [_Revision(*row) for row in rows]
        # The last one seen is gone after a restore, or if its transaction was rolled back.
        if not revisions or revisions[0] != self._revision or len(revisions) == _MOST_REVISIONS:
            return None
        new = revisions[1:]
        if any(each.play_id is None and not each.is_cosmetic for each in new):
            return None
        return new

    def _apply(self, group: Group, revisions: list[_Revision]) -> None:
        changed = {each.play_id for each in revisions if each.play_id and not each.is_cosmetic}
        if any(each.is_cosmetic for each in revisions):
            self._loader.refresh()
            for model, ids in self._loader.merged().items():
                changed |= plays_holding(model, ids, self.finished)
        if changed:
            self._replace(changed, self._loader.load(group, changed))
        for running in self._running.values():
            running.summary = None  # A summary may hold names, or read the database.
        self._revision = revisions[-1]

    def _load_everything(self, group: Group) -> None:
        # The revision is read first, so that a change made during the loading is not missed.
        latest = _revision_rows(group).last()
        self._loader = Loader()
        self._take(self._loader.load(group))
        self._running = {}
        self._by_id = {result.id: result for result in self.finished}
        self._revision = _Revision(*latest) if latest else None

    def _replace(self, ids: set[int], current: list[PlayResult]) -> None:
        plays = self.finished.copy()
        outdated = [self._by_id.pop(pk) for pk in ids if pk in self._by_id]
        for result in outdated:
            del plays[_index(plays, result)]
        for result in current:
            insort(plays, result, key=_play_order)
            self._by_id[result.id] = result
        self._take(plays)
        self._drop_tallies_of([result for result in outdated + current if result.in_stats])

    def _drop_tallies_of(self, changed: list[PlayResult]) -> None:
        """A tally can only go forward, so it starts again if a play of its own is behind it."""
        changed.sort(key=_play_order)
        for key, running in list(self._running.items()):
            own = key.among.apply_to(changed)
            if own and running.has_passed(own[0]):
                del self._running[key]

    def _take(self, finished: list[PlayResult]) -> None:
        self.finished = finished
        self.results = [result for result in finished if result.in_stats]

    def _counted(self, play_id: int) -> PlayResult | None:
        result = self._by_id.get(play_id)
        return result if result and result.in_stats else None


def history_of(group: Group) -> History:
    """The journal's history, brought up to date. Every figure starts from here."""
    history = cached_history(group.uid)
    history.catch_up(group)
    return history


@lru_cache(MOST_GROUPS)
def cached_history(group_uid: str) -> History:
    """The history that this process keeps for a journal, which may be empty or out of date."""
    return History()


def _revision_rows(group: Group) -> QuerySet[Any, Any]:
    return group.revisions.order_by("pk").values_list(*_Revision._fields)


def _index(results: list[PlayResult], result: PlayResult) -> int:
    return bisect_left(results, _play_order(result), key=_play_order)
