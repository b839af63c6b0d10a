"""Compares files' shelves, goals, views, and facts of games, people and places with the journal's.

An import writes a field only if it is blank, or is still what the last import said. So each
import's origins keep what it said, and what it wrote over.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import asdict, dataclass, field
from decimal import Decimal
from typing import Any

from journal.language.folding import match_key
from journal.language.sentences import Sentence
from journal.models import Challenge, Copy, Game, Group, KeptView, Place, Player, Rating, Season
from journal.models.tags import MOST_TAGS, clean_tags
from journal.shelf.base_games import bases_in, circle_refusal, closes_a_circle
from scorepad.models import Origin
from scorepad.transfer.formats.bgstats import PREFIX
from scorepad.transfer.formats.fields import SharedFields
from scorepad.transfer.formats.records import (
    ConditionRecord,
    CopyRecord,
    Log,
    PlaceRecord,
    ViewRecord,
)
from scorepad.transfer.planning.challenges import has_filter, is_as_imported
from scorepad.transfer.planning.matching import GameMatch, Matches, match_places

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
_GAME_FACTS = (*Game.FACTS, *Game.CREDITS, "is_expansion", "tags", "cover_url")
_NOT_SAID = ("deleted_at", "has_final_shelf")  # A change to these is no edit of the record.
_MOST_SHELVES_NAMED = 5
_MOST_CIRCLES_NAMED = 5
_Values = dict[str, Any]  # They are keyed by the field's name.


@dataclass(slots=True)
class ShelfEntry:
    """One record of a file, and the row that it adds or changes."""

    kind: str
    key: str
    row: Any  # It is unsaved if it is new.
    said: _Values  # What the file says, as JSON values.
    changes: _Values = field(default_factory=dict)  # What to write to a row that is here already.
    # The lists of games of a new challenge, by the field's name.
    lists: dict[str, list[Game]] = field(default_factory=dict)
    # The filter of a new goal or view. Labels are still names, since they may be new.
    conditions: list[_Values] = field(default_factory=list)
    is_correction: bool = False  # If so, `conditions` replace the filter of a challenge here.


def as_json_value(value: object) -> object:
    """Returns the value as it comes back from an origin's JSON, so that the two compare."""
    if isinstance(value, Decimal):
        return f"{value:.2f}"
    return value if isinstance(value, int | list | None) else str(value)


class ShelfChanges:
    """Lists the changes in `entries`. Their rows can be saved once the matches have been."""

    def __init__(
        self, group: Group, logs: Sequence[Log], matches: Matches, play_uids: Mapping[str, str]
    ) -> None:
        self._play_uids = play_uids
        self._group, self._players, self._games = group, matches.players, matches.games
        origins: Any = Origin.objects.filter(source__group=group, source__undone_at=None)
        told = origins.filter(kind__in=SHELF_MODELS).order_by("pk")
        self._said: dict[str, _Values] = defaultdict(dict)
        self._uids: dict[str, str] = {}
        self._last_written: dict[tuple[str, str], _Values] = {}  # They are keyed by id and uid.
        for key, uid, replaced in told.values_list("key", "uid", "replaced"):
            self._said[uid] |= replaced["said"]
            self._uids[key] = uid
            if "ties" in replaced:
                self._last_written[key, uid] = replaced
        self._circles: list[str] = []
        self._naming_guests = 0
        self.entries = [*self._facts(), *self._copies(logs), *self._ratings(logs)]
        self.entries += self._people_and_places(logs)
        challenges = [challenge for log in logs for challenge in log.challenges]
        seasons = [season for log in logs for season in log.seasons]
        self.entries += self._filtered(_Kind.CHALLENGE, challenges)
        self.entries += self._filtered(_Kind.SEASON, seasons)
        self.entries += self._filtered(_Kind.VIEW, [view for log in logs for view in log.views])

    def count_new(self, kind: str) -> int:
        return sum(entry.kind == kind and not entry.row.pk for entry in self.entries)

    def count_updated(self) -> int:
        others = (entry for entry in self.entries if not entry.is_correction)
        return sum(bool(entry.changes and entry.row.pk) for entry in others)

    def count_corrected(self) -> int:
        return sum(entry.is_correction for entry in self.entries)

    def remarks(self) -> Iterator[str]:
        yield from self._circles[:_MOST_CIRCLES_NAMED]
        corrections = [entry for entry in self.entries if entry.is_correction]
        withdrawn = sum("deleted_at" in entry.changes for entry in corrections)
        if count := len(corrections) - withdrawn:
            yield Sentence(
                "%(count)s challenge from an earlier import is corrected.",
                "%(count)s challenges from an earlier import are corrected.",
                count=count,
            )
        if withdrawn:
            yield Sentence(
                "%(count)s challenge from an earlier import counted wrongly, and goes to Deleted.",
                "%(count)s challenges from an earlier import counted wrongly, and go to Deleted.",
                count=withdrawn,
            )
        if self._naming_guests:
            yield Sentence(
                "%(count)s challenge, season or view is left out, "
                "because it names someone who is to be a guest.",
                "%(count)s challenges, seasons or views are left out, "
                "because they name someone who is to be a guest.",
                count=self._naming_guests,
            )
        copies = [entry.row for entry in self.entries if entry.kind == _Kind.COPY]
        added = Counter(row.player.name for row in copies if not row.pk)
        for name, count in added.most_common(_MOST_SHELVES_NAMED):
            yield Sentence(
                "%(name)s’s shelf gains %(count)s game.",
                "%(name)s’s shelf gains %(count)s games.",
                name=name,
                count=count,
            )
        if count := sum(bool(row.pk and row.deleted_at and self._said[row.uid]) for row in copies):
            yield Sentence(
                "%(count)s copy was taken off its shelf here, and stays in Deleted.",
                "%(count)s copies were taken off their shelves here, and stay in Deleted.",
                count=count,
            )

    def _facts(self) -> Iterator[ShelfEntry]:
        described = self._described_games()
        bases = self._bases(list(described.values()))
        for key, match in described.items():
            game = match.target
            said = {name: getattr(match.record, name) for name in _GAME_FACTS}
            said["base_id"] = bases.get(game.uid)
            if said := {name: value for name, value in said.items() if value}:
                blanks = {name: value for name, value in said.items() if self._is_blank(game, name)}
                yield ShelfEntry(_Kind.GAME_FACTS, key, game, said, blanks)

    def _described_games(self) -> dict[str, GameMatch]:
        """Returns each game's first record that is of that very game, not just put with it."""
        described, seen = {}, set()
        for key, match in self._games.items():
            record, game = match.record, match.target
            is_it = match_key(record.name) == match_key(game.name)
            if id(game) not in seen and (is_it or (record.bgg_id or 0) == game.bgg_id):
                seen.add(id(game))
                described[key] = match
        return described

    def _people_and_places(self, logs: Sequence[Log]) -> list[ShelfEntry]:
        places = match_places(self._group, logs)
        entries = {entry.row.uid: entry for entry in self._tags(places)}
        for record, place in places:
            if place and record.is_online not in (None, Place.is_a_known_site(record.name)):
                blank = ShelfEntry(_Kind.PLACE_FACTS, record.name, place, {})
                entry = entries.setdefault(place.uid, blank)
                entry.said["is_online"] = record.is_online
                is_unsaid = "is_online" not in self._said[place.uid]
                if is_unsaid and place.is_online != record.is_online:
                    entry.changes["is_online"] = record.is_online
        return list(entries.values())

    def _tags(self, places: list[tuple[PlaceRecord, Place | None]]) -> Iterator[ShelfEntry]:
        """Several records of the files may be one person or place here, which gets all the tags."""
        given: list[tuple[str, str, Any, list[str]]] = [
            (_Kind.PLAYER_FACTS, key, match.target, match.record.tags)
            for key, match in self._players.items()
        ]
        given += [(_Kind.PLACE_FACTS, record.name, place, record.tags) for record, place in places]
        entries: dict[str, ShelfEntry] = {}
        for kind, key, row, tags in given:
            if row and tags:
                entry = entries.setdefault(row.uid, ShelfEntry(kind, key, row, {"tags": []}))
                entry.said["tags"] = clean_tags([*entry.said["tags"], *tags])[:MOST_TAGS]
                entry.changes = dict(entry.said) if self._is_blank(row, "tags") else {}
        yield from entries.values()

    def _is_blank(self, row: Game | Player | Place, name: str) -> bool:
        """A field that an earlier import filled and someone has since cleared is not blank."""
        return not getattr(row, name) and name not in self._said[row.uid]

    def _bases(self, matches: Sequence[GameMatch]) -> dict[str, int]:
        """Returns the id of the base that the files give each game, by uid, leaving out circles."""
        known, given = bases_in(self._group.pk), {}
        # The last to come in a circle loses its base, so that should be the likeliest base game.
        base_games_first = sorted(matches, key=lambda each: each.record.is_expansion)
        for match in reversed(base_games_first):
            game = match.target
            base = self._games.get(match.record.base or "", match).target
            if base is game:
                continue
            if self._is_blank(game, "base_id"):
                if closes_a_circle(game, base, known):
                    self._circles.append(circle_refusal(game, base))
                    continue
                known[game.uid] = base.uid
            given[game.uid] = base.pk
        return given

    def _copies(self, logs: Sequence[Log]) -> Iterator[ShelfEntry]:
        rows = {row.uid: row for row in Copy.objects.filter(group=self._group)}
        shelves = defaultdict(list)
        for row in rows.values():
            shelves[row.game_id, row.player_id].append(row)
        wanted = self._listed_copies(logs)

        def on_same_shelf(record: CopyRecord) -> list[Copy]:
            """A copy that was taken off its shelf is the file's only if a file brought it."""
            found = shelves[self._pks(record)]
            if record.deleted_at:
                return [row for row in found if row.deleted_at]
            return [row for row in found if not row.deleted_at or self._said[row.uid]]

        ways: list[Callable[[str, CopyRecord], list[Any]]] = [
            lambda key, record: [rows.get(self._uids.get(key, key))] if record.id else [],
            lambda key, record: [
                r for r in on_same_shelf(record) if self._status(r) == record.status
            ],
            lambda key, record: on_same_shelf(record),
            lambda key, record: [rows.get(self._uids.get(key, key))],  # It has changed hands.
        ]
        twins: dict[str, Copy] = {}
        taken = set()
        for way in ways:
            for key, record in wanted.items():
                free = (row for row in way(key, record) if row and row.pk not in taken)
                if key not in twins and (twin := next(free, None)):
                    twins[key] = twin
                    taken.add(twin.pk)
        bought = {
            self._game_and_owner(record)
            for key, record in wanted.items()
            if record.status == Copy.Status.OWNED and not record.deleted_at and key not in twins
        }
        for key, record in wanted.items():
            entry = self._entry(_Kind.COPY, key, record, twins.get(key))
            is_wish = entry.row.status == Copy.Status.WISHED and not entry.row.deleted_at
            # An archive shows a wish that came true as a deleted wish beside an owned copy.
            if is_wish and record.deleted_at and self._game_and_owner(record) in bought:
                entry.changes["deleted_at"] = record.deleted_at
                entry.said["deleted_at"] = as_json_value(record.deleted_at)
            yield entry

    def _listed_copies(self, logs: Sequence[Log]) -> dict[str, CopyRecord]:
        """Returns the copies by key. Two files that each list someone's copy mean the same one."""
        wanted: dict[tuple[object, ...], tuple[str, CopyRecord]] = {}
        for log in logs:
            seen: Counter[object] = Counter()
            for record in (each for each in log.copies if self._players[each.player].target):
                whose = self._game_and_owner(record)
                seen[whose] += 1
                key = record.id or f"{record.game}|{record.player}|{seen[whose]}"
                wanted.setdefault((whose, seen[whose]), (key, record))
        return dict(wanted.values())

    def _status(self, copy: Copy) -> object:
        return self._said[copy.uid].get("status", copy.status)

    def _ratings(self, logs: Sequence[Log]) -> Iterator[ShelfEntry]:
        rows = {(r.game_id, r.player_id): r for r in Rating.objects.filter(group=self._group)}
        given = (r for log in logs for r in log.ratings if self._players[r.player].target)
        for record in {self._game_and_owner(each): each for each in given}.values():
            key = f"{record.game}|{record.player}"
            yield self._entry(_Kind.RATING, key, record, rows.get(self._pks(record)))

    def _filtered(self, kind: str, records: Sequence[Any]) -> Iterator[ShelfEntry]:
        """One that is here already stays as it is, unless BG Stats corrects it."""
        rows = list(SHELF_MODELS[kind].objects.filter(group=self._group))
        by_uid = {row.uid: row for row in rows}
        by_name = {_identity(row): row for row in rows if not row.deleted_at}
        for key, record in {record.id: record for record in records}.items():
            if twin := by_uid.get(self._uids.get(key, key)) or by_name.get(_identity(record)):
                yield self._correction(record, twin) or ShelfEntry(kind, key, twin, {})
            elif record.deleted_at and key.startswith(PREFIX):
                continue  # The reader has left it out, and said why.
            elif any(map(self._names_a_guest, record.filter)):
                self._naming_guests += 1  # Without that condition, it would choose more plays.
            else:
                entry = self._entry(kind, key, record, None)
                entry.conditions = [self._condition(each) for each in record.filter]
                for listing in SharedFields(type(record), SHELF_MODELS[kind]).lists:
                    ids = getattr(record, listing.name)
                    entry.lists[listing.name] = [self._games[game].target for game in ids]
                yield entry

    def _correction(self, record: Any, row: Any) -> ShelfEntry | None:
        noted = self._last_written.get((record.id, row.uid))
        if not (noted and record.id.startswith(PREFIX) and is_as_imported(row, noted)):
            return None
        if row.deleted_at or any(map(self._names_a_guest, record.filter)):
            return None
        entry = ShelfEntry(_Kind.CHALLENGE, record.id, row, dict(noted["said"]), is_correction=True)
        names = ["deleted_at"] if record.deleted_at else noted["said"]
        for name in names:
            value = getattr(record, name)
            if as_json_value(value) != entry.said.get(name):
                entry.changes[name], entry.said[name] = value, as_json_value(value)
        entry.conditions = [self._condition(each) for each in record.filter]
        if "conditions" not in noted and not record.deleted_at:
            # An older import noted only how long the list was, so a swapped game shows only here.
            named = {each["game"].pk for each in entry.conditions if "game" in each}
            if named and any(game.pk not in named for game in row.listed_games()):
                return None
        return entry if entry.changes or not has_filter(row, entry.conditions) else None

    def _names_a_guest(self, condition: ConditionRecord) -> bool:
        people = filter(None, (condition.player, condition.other_player))
        return not all(self._players[key].target for key in people)

    def _condition(self, record: ConditionRecord) -> _Values:
        values = {name: value for name, value in asdict(record).items() if value}
        for name in values.keys() & {"game", "player", "other_player"}:
            matches = self._games if name == "game" else self._players
            values[name] = matches[values[name]].target
        if record.name == "without_play":
            values["text"] = self._play_uids.get(record.text, record.text)
        return values

    def _entry(self, kind: str, key: str, record: Any, row: Any) -> ShelfEntry:
        model = SHELF_MODELS[kind]
        values = {name: getattr(record, name) for name in SharedFields(type(record), model).columns}
        said = {
            name: as_json_value(value) for name, value in values.items() if name not in _NOT_SAID
        }
        if not row:
            for name, matches in (("game", self._games), ("player", self._players)):
                if reference := getattr(record, name, None):
                    values[name] = matches[reference].target
            return ShelfEntry(kind, key, model(group=self._group, **values), said)
        told = self._said[row.uid]
        said = {name: value for name, value in said.items() if value}
        # A rating that was taken back is an answer, and a wish is a copy that is yet to come.
        blank = () if model is Rating else (None, "", Copy.Status.WISHED)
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

    def _game_and_owner(self, record: Any) -> tuple[int, int]:
        """New games and players are unsaved, so only their identity tells them apart."""
        return id(self._games[record.game].target), id(self._players[record.player].target)

    def _pks(self, record: Any) -> tuple[Any, Any]:
        player: Any = self._players[record.player].target
        return self._games[record.game].target.pk, player.pk


def _identity(goal: Any) -> tuple[object, ...]:
    if isinstance(goal, KeptView | ViewRecord):
        return (match_key(goal.name),)
    name = match_key(goal.name) or (goal.kind, goal.game_count, goal.play_count)
    return name, goal.starts_on, goal.ends_on
