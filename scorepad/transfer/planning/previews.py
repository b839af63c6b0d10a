"""The parts of a plan that its preview shows."""

import datetime
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from django.utils.translation import gettext as _

from journal.language.wording import join_names
from scorepad.transfer.formats.reading import Reading
from scorepad.transfer.formats.records import PlayRecord, SeatRecord, SideRecord
from scorepad.transfer.planning.known_plays.differences import Difference
from scorepad.transfer.planning.matching import Match
from scorepad.transfer.planning.plan import Plan

# Each person and game is a field of one form. Any beyond these can be merged afterwards.
MOST_PEOPLE, MOST_GAMES = 300, 500
_SAMPLES = 4
_MOST_ROWS = 12
_MOST_SHOWN = 50


class _Side(NamedTuple):
    names: str
    record: SideRecord
    people: frozenset[str]
    marked: frozenset[str] = frozenset()  # It can hold "names" and "result".

    @property
    def result(self) -> tuple[object, bool]:
        """What its card shows: the score, or else the place, and whether it won."""
        side = self.record
        shown = side.score if side.score is not None else side.score_text or f"#{side.rank or ''}"
        return shown, bool(side.won)


class Sample(NamedTuple):
    game: str
    date: datetime.date
    sides: list[_Side]
    notes: str = ""
    marked: frozenset[str] = frozenset()  # It can hold "game", "date" and "notes".


class _Shown(NamedTuple):
    difference: Difference
    here: Sample
    in_the_file: Sample


def samples(plan: Plan) -> list[Sample]:
    """Returns the first and last plays, and some between."""
    plays = [play for play in plan.plays if play.sides] or plan.plays
    if not plays:
        return []
    picks = {(len(plays) - 1) * step // (_SAMPLES - 1) for step in range(_SAMPLES)}
    names = _names(plan)
    return [_sample(plays[index], names) for index in sorted(picks)]


def excerpts(plan: Plan, readings: Sequence[Reading]) -> Iterator[dict[str, Any]]:
    """Yields each spreadsheet's first rows as they are, with the plays that they become."""
    names = _names(plan)
    for reading in (reading for reading in readings if reading.excerpt):
        width = len(reading.columns)
        yield {
            "columns": reading.columns,
            "plays": [
                ([row[:width] for row in rows[:_MOST_ROWS]], play and _sample(play, names))
                for rows, play in reading.excerpt
            ],
        }


def differences(plan: Plan, kind: str, choices: Mapping[str, str]) -> dict[str, Any]:
    """Lists one kind. Plays that were changed here come first: they most need an answer."""
    found = sorted((d for d in plan.differences if d.kind == kind), key=lambda d: not d.revision)
    names = _names(plan)
    shown = [_side_by_side(difference, names) for difference in found[:_MOST_SHOWN]]
    return {
        "kind": kind,
        "choice": choices.get(kind),
        "count": len(found),
        "shown": shown,
        "more": len(found) - len(shown),
    }


def _side_by_side(difference: Difference, names: Mapping[tuple[str, str], str]) -> _Shown:
    here, in_the_file = (
        _sample(play, names)._replace(notes=play.notes)
        for play in (difference.twin, difference.record)
    )
    return _Shown(difference, _marked(here, in_the_file), _marked(in_the_file, here))


def _marked(sample: Sample, other: Sample) -> Sample:
    """Marks what differs from `other`. The order of the sides is no difference."""
    sides = []
    for side in sample.sides:
        results = [each.result for each in other.sides if each.people == side.people]
        marked = set() if results else {"names"}
        # Where only a name was corrected, its result stands under the other name.
        if side.result not in (results or [each.result for each in other.sides]):
            marked.add("result")
        sides.append(side._replace(marked=frozenset(marked)))
    facts = (f for f in ("game", "date", "notes") if getattr(sample, f) != getattr(other, f))
    return sample._replace(sides=sides, marked=frozenset(facts))


def _names(plan: Plan) -> dict[tuple[str, str], str]:
    """Returns every name, keyed by "player" or "game" and by an id in the files or here."""
    players, games = plan.all_matches
    names: dict[tuple[str, str], str] = {}
    for kind, here, matches in (
        ("player", plan.group.players, players),
        ("game", plan.group.games, games),
    ):
        names |= {(kind, uid): name for uid, name in here.values_list("uid", "name")}
        names |= {(kind, key): str(match.target) for key, match in matches.items()}
    return names


def _sample(play: PlayRecord, names: Mapping[tuple[str, str], str]) -> Sample:
    def name(seat: SeatRecord) -> str:
        return names["player", seat.player] if seat.player else seat.guest_name or _("Guest")

    sides = []
    for side in play.sides:
        people = [*map(name, side.seats)]
        sides.append(_Side(join_names(people, "&"), side, frozenset(people)))
    return Sample(names["game", play.game], play.date, sides)


def choices(
    matches: Mapping[str, Match[Any, Any]], typed: Mapping[str, str], most: int
) -> list[tuple[Match[Any, Any], str]]:
    """Returns the matches, most played first, each with whatever was typed in its place."""
    in_order = sorted(matches.values(), key=lambda match: -match.plays)
    return [(match, typed.get(match.record.id, "")) for match in in_order[:most]]
