"""A play boiled down to what two logs of it would agree on."""

import datetime
from collections.abc import Callable
from typing import NamedTuple

from journal.models.fields import match_key
from scorepad.transfer.records import PlayRecord


class Line(NamedTuple):
    person: str
    score: str
    won: bool
    rank: int


class Gist(NamedTuple):
    date: datetime.date
    game: str
    lines: tuple[Line, ...]

    def outcome(self) -> tuple[object, ...]:
        """Programs differ on places, and on whether to tick a winner whom the scores show."""
        is_scored = self._is_scored()
        lines = sorted((line.person, line.score, line.won and not is_scored) for line in self.lines)
        return self.date, self.game, *lines

    def likeness(self, other: "Gist") -> float:
        """0 unless one could be the other corrected, in its date, its game or its people."""
        differences = sum(own != theirs for own, theirs in zip(self, other, strict=True))
        if differences > 1:
            return 0
        if self.lines == other.lines:
            return 1 if self._is_scored() else 0.5
        pairs = [
            ({part(line) for line in self.lines}, {part(line) for line in other.lines})
            for part in (_person, _score, _person_and_score)
        ]
        shares = [len(own & theirs - {""}) / (len(own | theirs) or 1) for own, theirs in pairs]
        return sum(shares) / 3 if max(shares) >= 0.3 else 0

    def is_telling(self) -> bool:
        """Whether another play could hardly have the same result by chance."""
        return sum(bool(line.score) for line in self.lines) > 1

    def _is_scored(self) -> bool:
        return any(line.score for line in self.lines)


def gist_of(play: PlayRecord, game: str, person: Callable[[str], str] = str) -> Gist:
    """`game` is a uid, and `person` gives one for each of the record's ids."""
    lines = (
        Line(
            person(seat.player) if seat.player else f"?{match_key(seat.guest_name)}",
            side.score_text if side.score is None else f"{side.score.normalize():f}",
            bool(side.won),
            side.rank or 0,
        )
        for side in play.sides
        for seat in side.seats
    )
    return Gist(play.date, game, tuple(sorted(lines)))


def _person(line: Line) -> str:
    return line.person


def _score(line: Line) -> str:
    return line.score


def _person_and_score(line: Line) -> str:
    return f"{line.person} {line.score}"
