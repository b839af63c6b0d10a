"""The scores of one game that can fairly be compared, and the best of them."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from decimal import Decimal
from operator import attrgetter, gt, lt
from typing import Generic, Protocol, TypeVar

from journal.models import WinRule
from journal.stats.history.results import Contest, PlayResult, SideResult, Way

way_of: Callable[[PlayResult], Way] = attrgetter("way")
_UNPLAYED = Way(WinRule.HIGHEST, Contest.VERSUS)


def usual_way(plays: Counter[Way]) -> Way:
    """The commonest way that has points. Records are of this way, so that no variant takes one.

    Solo and co-op scores count only in a game that was never played against people.
    """
    scored = [way for way in plays if way.win_rule != WinRule.NO_POINTS]
    return max(
        scored, key=lambda way: (way.contest is Contest.VERSUS, plays[way]), default=_UNPLAYED
    )


def comparer(way: Way) -> Callable[[Decimal, Decimal], bool]:
    """A function that says whether one score beats another."""
    return lt if way.win_rule == WinRule.LOWEST else gt


class _Adds(Protocol):
    def add(self, results: Sequence[PlayResult]) -> None: ...


_Part = TypeVar("_Part", bound=_Adds)


class ByWay(Generic[_Part]):
    """Keeps a tally for each way, since a later play may change which is the usual one."""

    def __init__(self, make_part: Callable[[Way], _Part]) -> None:
        self._make_part = make_part
        self._parts: dict[Way, _Part] = {}
        self._plays: Counter[Way] = Counter()

    def add(self, results: Sequence[PlayResult]) -> None:
        added = defaultdict(list)
        for result in results:
            added[result.way].append(result)
        for way, plays in added.items():
            self._plays[way] += len(plays)
            self._part(way).add(plays)

    def usual(self) -> _Part:
        return self._part(usual_way(self._plays))

    def _part(self, way: Way) -> _Part:
        if way not in self._parts:
            self._parts[way] = self._make_part(way)
        return self._parts[way]


@dataclass
class Record:
    """A game's best score, and the sides that have made it."""

    score: Decimal
    sides: Sequence[SideResult]
    play: PlayResult  # The score was first reached in this play.

    @property
    def holders(self) -> list[str]:
        """The sides' names, made only when asked since each reader has a word for a guest."""
        return list(dict.fromkeys(side.name for side in self.sides))


class Bests:
    """The record among the scores that were made in one way."""

    def __init__(self, way: Way) -> None:
        self._beats = comparer(way)
        self._best: tuple[Decimal, PlayResult] | None = None
        # A side is known by its people, since names change.
        self._holders: dict[object, SideResult] = {}

    @property
    def record(self) -> Record | None:
        if not self._best:
            return None
        score, play = self._best
        return Record(score, list(self._holders.values()), play)

    def add(self, results: Iterable[PlayResult]) -> None:
        beats = self._beats
        for result in results:
            for side in result.sides:
                score = side.score
                if score is None or (self._best and beats(self._best[0], score)):
                    continue
                if self._best is None or beats(score, self._best[0]):
                    self._best = (score, result)
                    self._holders = {}
                self._holders.setdefault((side.players, side.guests), side)


class PersonalBests:
    """Each player's best among the scores that were made in one way."""

    def __init__(self, way: Way) -> None:
        self.by_player: dict[int, Decimal] = {}
        self._beats = comparer(way)

    def add(self, results: Iterable[PlayResult]) -> None:
        beats, bests = self._beats, self.by_player
        for result in results:
            for side in result.sides:
                if (score := side.score) is None:
                    continue
                for player in side.players:
                    if player.id not in bests or beats(score, bests[player.id]):
                        bests[player.id] = score
