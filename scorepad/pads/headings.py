"""The names and colours at the top of a pad's columns."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from django.utils.translation import gettext as _

from journal.models import Play, Side


class Heading(NamedTuple):
    key: str
    name: str
    colour: str


def headings(play: Play) -> list[Heading]:
    """The sides in turn order, with numbers where two would have one name: Guest 1, Guest 2."""
    sides = list(play.sides.all())
    names = [_("Everyone") if play.is_together and len(sides) == 1 else str(side) for side in sides]
    name_of = dict(zip(sides, told_apart(names), strict=True))
    return [Heading(side.key, name_of[side], side.colour) for side in _in_turn_order(sides)]


def told_apart(names: Sequence[str]) -> list[str]:
    """Two who are both Sam become Sam 1 and Sam 2."""
    seen: Counter[str] = Counter()
    found = []
    for name in names:
        seen[name] += 1
        found.append(name if names.count(name) == 1 else f"{name} {seen[name]}")
    return found


def _in_turn_order(sides: list[Side]) -> list[Side]:
    """Sides with no known turn fill the gaps, going round the table from the first player."""
    turns = {
        side: min(known)
        for side in sides
        if (known := [seat.turn for seat in side.seats.all() if seat.turn])
    }
    first = next((index for index, side in enumerate(sides) if turns.get(side) == 1), 0)
    others = [side for side in sides[first:] + sides[:first] if side not in turns]
    ordered: list[Side] = []
    for side in sorted(turns, key=lambda side: turns[side]):
        while others and len(ordered) + 1 < turns[side]:
            ordered.append(others.pop(0))
        ordered.append(side)
    return ordered + others
