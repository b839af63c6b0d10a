from collections import Counter
from typing import NamedTuple

from journal.models import Play


class Heading(NamedTuple):
    key: str
    name: str
    colour: str


def headings(play: Play) -> list[Heading]:
    """The sides, with numbers where two would have the same name: Guest 1, Guest 2."""
    sides = play.sides.all()
    names = ["Everyone" if play.is_coop and len(sides) == 1 else str(side) for side in sides]
    seen: Counter[str] = Counter()
    found = []
    for side, name in zip(sides, names, strict=True):
        seen[name] += 1
        unique = name if names.count(name) == 1 else f"{name} {seen[name]}"
        found.append(Heading(side.key, unique, side.colour))
    return found
