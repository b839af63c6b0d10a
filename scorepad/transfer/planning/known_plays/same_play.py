"""The one rule for whether two logs, with no id in common, tell of the same play.

Imports and away plays both use it. Whoever finds two plays doubtful asks, or keeps both.
"""

import datetime
import re
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from enum import IntEnum
from functools import cached_property
from itertools import product
from typing import NamedTuple

from rapidfuzz.distance import OSA

from journal.language.folding import match_key
from journal.models import Game, Group, Player
from journal.search.names import words_of
from scorepad.transfer.formats.records import PlayRecord

# Two phones, or two programs, may put a late game on either side of midnight.
NEAR_DAYS = [datetime.timedelta(days=days) for days in (0, -1, 1)]
_GUEST = "?"
_SHORTEST_TYPO = 3
_MOST_SPELLINGS = 400  # Every pair of leftover names is compared.
_MOST_PER_KEY = 50


class Line(NamedTuple):
    """One seat's part in a result. `person` is a player's uid, or a guest's name after "?"."""

    person: str
    score: str
    won: bool
    rank: int


@dataclass(frozen=True, slots=True)
class Summary:
    """The parts of a play that two logs of it would agree on."""

    date: datetime.date
    game: str
    lines: tuple[Line, ...]
    has_result: bool = field(compare=False)

    def outcome(self) -> Hashable:
        """Leaves out places, and the tick of a winner by score, since programs differ on those."""
        is_scored = self.is_scored()
        lines = sorted((line.person, line.score, line.won and not is_scored) for line in self.lines)
        return self.date, self.game, *lines

    def is_scored(self) -> bool:
        return any(line.score for line in self.lines)

    def index_keys(self, shift: datetime.timedelta = NEAR_DAYS[0]) -> list[Hashable]:
        """Returns keys of which any similar play that is `shift` later has at least one."""
        date = self.date + shift
        people = frozenset(line.person for line in self.lines)
        scores = tuple(sorted(line.score for line in self.lines)) if self.is_scored() else people
        return [(date, scores), (date, self.game), (date, people)]


class Likeness(IntEnum):
    ANOTHER = 0
    DOUBTFUL = 1  # It may be the same play.
    CLOSE = 2  # It differs by a typing mistake. Several of these in one file are no chance.
    SAME = 3


class Resemblance(NamedTuple):
    """How alike two plays are. These sort so that the likeliest pair is the greatest."""

    likeness: Likeness
    equal_scores: int = 0
    shared_people: int = 0
    is_same_day: bool = False


class SeatPair(NamedTuple):
    """One person's index among the lines of each log."""

    own: int
    other: int
    by: str  # "person", "spelling", "score", or "elimination" for the last one left.


class CandidateIndex:
    """Finds the few plays that are worth comparing with one, among very many."""

    def __init__(self) -> None:
        self._plays_by_key: dict[Hashable, list[str]] = defaultdict(list)

    def add(self, key: str, index_keys: Iterable[Hashable]) -> None:
        for index_key in index_keys:
            if len(keys := self._plays_by_key[index_key]) < _MOST_PER_KEY:
                keys.append(key)

    def sharing(self, index_keys: Iterable[Hashable]) -> list[str]:
        return [
            *dict.fromkeys(
                key for index_key in index_keys for key in self._plays_by_key.get(index_key, ())
            )
        ]


class SamePlayRule:
    def __init__(self, group: Group, new_names: Iterable[tuple[str, str]]) -> None:
        """`new_names` holds the uid and name of each game and person that is not saved yet."""
        self._group, self._new_names = group, [*new_names]

    def compare(self, one: Summary, other: Summary) -> Resemblance:
        """The more that the date, game and people differ, the more the result must prove."""
        days = abs((one.date - other.date).days)
        if one.outcome() == other.outcome():
            return Resemblance(Likeness.SAME)
        if days > 1 or self.are_sequels(one.game, other.game):
            return Resemblance(Likeness.ANOTHER)
        pairs = self.pair_people(one.lines, other.lines)
        shared = sum(pair.by in ("person", "spelling") for pair in pairs)
        lines = [(one.lines[pair.own], other.lines[pair.other]) for pair in pairs]
        scored = [(own.score, theirs.score) for own, theirs in lines if own.score and theirs.score]
        equal = [own for own, theirs in scored if own == theirs]
        if scored:
            agrees = 2 * len(equal) > len(scored)
        else:
            both_say = one.has_result and other.has_result
            agrees = not both_say or all(own.won == theirs.won for own, theirs in lines)
        is_proven = agrees and are_distinctive(equal)
        is_same_game = self._are_spelt_alike(one.game, other.game)
        strangers = _strangers(shared, len(one.lines), len(other.lines))
        misfits = days + strangers + (0 if is_same_game else 2)
        # One misfit is forgiven if the results agree, and another if they prove the match.
        if misfits > int(agrees) + int(is_proven):
            return Resemblance(Likeness.ANOTHER, len(equal), shared, not days)
        is_close = (is_proven and strangers < 2) or (not misfits and (agrees or bool(equal)))
        likeness = Likeness.CLOSE if is_close and not days else Likeness.DOUBTFUL
        return Resemblance(likeness, len(equal), shared, not days)

    def pair_people(self, own: Sequence[Line], theirs: Sequence[Line]) -> list[SeatPair]:
        """Works out who is who, supposing that the two logs are of one play."""
        pairs: list[SeatPair] = []
        left, right = dict(enumerate(own)), dict(enumerate(theirs))

        def take(candidates: Iterable[tuple[int, int]], by: str) -> None:
            for one, other in [*candidates]:
                if one in left and other in right:
                    del left[one], right[other]
                    pairs.append(SeatPair(one, other, by))

        take(_with_equal(left, right, lambda line: (line.person, line.score)), "person")
        take(_with_equal(left, right, lambda line: line.person), "person")
        if len(left) * len(right) <= _MOST_SPELLINGS:
            spelt_alike = [
                (one, other)
                for one, other in product(left, right)
                if self._are_one_name(left[one].person, right[other].person)
            ]
            take(spelt_alike, "spelling")
        take(_with_equal(left, right, lambda line: line.score), "score")
        if len(left) == len(right) == 1:
            take(product(left, right), "elimination")
        return pairs

    def are_sequels(self, one: str, other: str) -> bool:
        """Season 1 and Season 2 are two games, where Azl and Azul are one."""
        if one == other:
            return False
        first, second = self._spellings(one)[0], self._spellings(other)[0]
        return first != second and re.sub(r"\d+", "0", first) == re.sub(r"\d+", "0", second)

    def _are_spelt_alike(self, one: str, other: str) -> bool:
        if one == other:
            return True
        spellings = product(self._spellings(one), self._spellings(other))
        return any(_is_a_typo(first, second) for first, second in spellings)

    def _are_one_name(self, one: str, other: str) -> bool:
        """Allows a typing mistake, and also a short form, such as Chris for Christine."""
        for two in product(self._spellings(one), self._spellings(other)):
            short, long = sorted(two, key=len)
            if _is_a_typo(short, long) or (len(short) >= _SHORTEST_TYPO and long.startswith(short)):
                return True
        return False

    def _spellings(self, key: str) -> list[str]:
        """Returns today's name, then any that it had before, in plain letters."""
        names = self._names.get(key) or [key.removeprefix(_GUEST)]
        return ["".join(words_of(name)) for name in names]

    @cached_property
    def _names(self) -> dict[str, list[str]]:
        names = {uid: [name] for uid, name in self._new_names}
        uids = {}
        for model in (Game, Player):
            rows = model._base_manager.filter(group=self._group).values_list("pk", "uid", "name")
            for pk, uid, name in rows:
                names[uid] = [name]
                uids[model._meta.label, pk] = uid
        for steps in self._group.changes.filter(undone_at=None).values_list("steps", flat=True):
            for step in (step for step in steps if step["field"] == "name"):
                if renamed := uids.get((step["model"], step["ids"][0])):
                    names[renamed].append(step["old"])
        return names


def already_a_uid(key: str) -> str:
    """Stands for `uid_of` when the record comes from the journal, where ids are uids."""
    return key


def summary_of(
    play: PlayRecord, game_uid: str = "", uid_of: Callable[[str], str] = already_a_uid
) -> Summary:
    """A file's play needs its game's uid, and `uid_of` to turn its players' ids into uids."""
    has_result = any(side.won is not None for side in play.sides)
    lines = tuple(sorted(lines_of(play, uid_of)))
    return Summary(play.date, game_uid or play.game, lines, has_result)


def lines_of(play: PlayRecord, uid_of: Callable[[str], str] = already_a_uid) -> list[Line]:
    """Returns a line for each seat, in the play's order."""
    return [
        Line(
            uid_of(seat.player) if seat.player else _GUEST + match_key(seat.guest_name),
            side.score_text if side.score is None else f"{side.score.normalize():f}",
            bool(side.won),
            side.rank or 0,
        )
        for side in play.sides
        for seat in side.seats
    ]


def are_distinctive(scores: Iterable[str]) -> bool:
    """Says whether another play of those days could hardly have these scores by chance."""
    return len({*scores} - {"", "0"}) > 1


def _strangers(shared: int, own_count: int, other_count: int) -> int:
    """Returns 0 if most people are in both logs, 1 if half are or a log is empty, or else 2."""
    most = max(own_count, other_count)
    if 2 * shared > most:
        return 0
    return 1 if 2 * shared == most or not (own_count and other_count) else 2


def _is_a_typo(one: str, other: str) -> bool:
    if min(len(one), len(other)) < _SHORTEST_TYPO:
        return one == other
    has_same_numbers = re.findall(r"\d+", one) == re.findall(r"\d+", other)
    return has_same_numbers and OSA.distance(one, other, score_cutoff=1) <= 1


def _with_equal(
    own: dict[int, Line], theirs: dict[int, Line], part: Callable[[Line], Hashable]
) -> Iterator[tuple[int, int]]:
    """Pairs the indexes of lines whose `part` is equal and not blank, using each line once."""
    waiting = defaultdict(list)
    for index, line in theirs.items():
        waiting[part(line)].append(index)
    for index, line in own.items():
        if part(line) and (found := waiting[part(line)]):
            yield index, found.pop(0)
