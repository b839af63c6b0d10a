"""What an import writes to one row that is not a play, such as a copy or a challenge.

An import writes a field only if it is blank, or is still what the last import said. So each
import's origins keep what it said, and what it wrote over.
"""

from collections import defaultdict
from dataclasses import dataclass, field
from decimal import Decimal
from typing import Any

from journal.models import Challenge, Copy, Game, Group, KeptView, Place, Player, Rating, Season
from scorepad.models import Origin
from scorepad.transfer.formats.fields import SharedFields
from scorepad.transfer.planning.matching import Matches

_Kind = Origin.Kind
SHELF_MODELS: dict[str, Any] = {
    _Kind.COPY: Copy,
    _Kind.RATING: Rating,
    _Kind.CHALLENGE: Challenge,
    _Kind.SEASON: Season,
    _Kind.VIEW: KeptView,
    _Kind.GAME_FACTS: Game,
    _Kind.PLAYER_FACTS: Player,
    _Kind.PLACE_FACTS: Place,
}
_NOT_SAID = ("deleted_at", "has_final_shelf")  # A change to these is no edit of the record.
Values = dict[str, Any]  # They are keyed by the field's name.


@dataclass(slots=True)
class ShelfEntry:
    """One record of a file, and the row that it adds or changes."""

    kind: str
    key: str
    row: Any  # It is unsaved if it is new.
    said: Values  # What the file says, as JSON values.
    changes: Values = field(default_factory=dict)  # What to write to a row that is here already.
    # The lists of games of a new challenge, by the field's name.
    lists: dict[str, list[Game]] = field(default_factory=dict)
    # The filter of a new goal or view. Labels are still names, since they may be new.
    conditions: list[Values] = field(default_factory=list)
    is_correction: bool = False  # If so, `conditions` replace the filter of a challenge here.


def as_json_value(value: object) -> object:
    """Returns the value as it comes back from an origin's JSON, so that the two compare."""
    if isinstance(value, Decimal):
        return f"{value:.2f}"
    return value if isinstance(value, int | list | None) else str(value)


class Comparison:
    """The journal, the matches of an import, and what earlier imports said of each row."""

    def __init__(self, group: Group, matches: Matches) -> None:
        self.group, self.players, self.games = group, matches.players, matches.games
        origins: Any = Origin.objects.filter(source__group=group, source__undone_at=None)
        told = origins.filter(kind__in=SHELF_MODELS).order_by("pk")
        self.said: dict[str, Values] = defaultdict(dict)  # It is keyed by uid.
        self._uids: dict[str, str] = {}
        self.last_written: dict[tuple[str, str], Values] = {}  # They are keyed by id and uid.
        for key, uid, replaced in told.values_list("key", "uid", "replaced"):
            self.said[uid] |= replaced["said"]
            self._uids[key] = uid
            if "ties" in replaced:
                self.last_written[key, uid] = replaced

    def uid_of(self, key: str) -> str:
        """Returns the uid that an earlier import gave this id. An archive's ids are uids."""
        return self._uids.get(key, key)

    def entry_for(self, kind: str, key: str, record: Any, row: Any) -> ShelfEntry:
        """`row` is the journal's twin of the record, or None if the record is new."""
        model = SHELF_MODELS[kind]
        values = {name: getattr(record, name) for name in SharedFields(type(record), model).columns}
        said = {
            name: as_json_value(value) for name, value in values.items() if name not in _NOT_SAID
        }
        if not row:
            for name, matches in (("game", self.games), ("player", self.players)):
                if reference := getattr(record, name, None):
                    values[name] = matches[reference].target
            return ShelfEntry(kind, key, model(group=self.group, **values), said)
        told = self.said[row.uid]
        said = {name: value for name, value in said.items() if value}
        # A rating that was taken back is an answer, and a wish is a copy that is yet to come.
        blank = () if model is Rating else (None, "", False, Copy.Status.WISHED)
        changes = {}
        for name, value in said.items():
            now = as_json_value(getattr(row, name))
            is_unedited = now == told[name] if told.get(name) else now in blank
            if now != value and is_unedited:
                changes[name] = values[name]
        if (
            "currency" in changes
            and "price" not in changes
            and as_json_value(row.price) != said.get("price")
        ):
            del changes["currency"]  # It is the currency of another price.
        return ShelfEntry(kind, key, row, said, changes)
