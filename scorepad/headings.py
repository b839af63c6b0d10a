from collections import Counter
from typing import NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import override

from journal.access import _UNNAMED_GUEST, Visitor
from journal.models import Play


class Heading(NamedTuple):
    key: str
    name: str
    colour: str


def headings(play: Play) -> list[Heading]:
    """The sides, with numbers where two would have the same name: Guest 1, Guest 2."""
    sides = play.sides.all()
    names = [_("Everyone") if play.is_coop and len(sides) == 1 else str(side) for side in sides]
    seen: Counter[str] = Counter()
    found = []
    for side, name in zip(sides, names, strict=True):
        seen[name] += 1
        unique = name if names.count(name) == 1 else f"{name} {seen[name]}"
        found.append(Heading(side.key, unique, side.colour))
    return found


def _stored_names(play: Play) -> dict[str, str]:
    """By side key. A guest signs edits with one, and is known by it at the night's next play."""
    with override(None):
        return {column.key: column.name for column in headings(play)}


def _tapped_side(play: Play, visitor: Visitor) -> str | None:
    """The key of the column that is theirs by the guest link."""
    names = _stored_names(play) if visitor.seat_name else {}
    if visitor._side_key in names:
        return visitor._side_key
    return next((key for key, name in names.items() if name == visitor.seat_name), None)


def _author_names(play: Play) -> dict[str, str]:
    """What the reader calls those who gave no name, by the name that is stored."""
    stored = _stored_names(play)
    names = {_UNNAMED_GUEST: _(_UNNAMED_GUEST)} | {stored[c.key]: c.name for c in headings(play)}
    return {english: own for english, own in names.items() if english != own}
