"""Fills the blank facts of games, people and places from an import's files."""

from collections.abc import Iterator, Sequence
from typing import Any

from journal.language.folding import match_key
from journal.models import Game, Place, Player
from journal.models.tags import MOST_TAGS, clean_tags
from journal.shelf.base_games import bases_in, circle_refusal, closes_a_circle
from scorepad.models import Origin
from scorepad.transfer.formats.records import (
    Log,
    PlaceRecord,
)
from scorepad.transfer.planning.entries import Comparison, ShelfEntry
from scorepad.transfer.planning.matching import GameMatch, match_places

_Kind = Origin.Kind
_GAME_FACTS = (*Game.FACTS, *Game.CREDITS, "is_expansion", "tags", "cover_url")
_MOST_CIRCLES_NAMED = 5


class FactChanges:
    def __init__(self, comparison: Comparison, logs: Sequence[Log]) -> None:
        self._comparison = comparison
        self._players, self._games = comparison.players, comparison.games
        self._circles: list[str] = []
        self.entries = [*self._facts(), *self._people_and_places(logs)]

    def remarks(self) -> list[str]:
        return self._circles[:_MOST_CIRCLES_NAMED]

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
        places = match_places(self._comparison.group, logs)
        entries = {entry.row.uid: entry for entry in self._tags(places)}
        for record, place in places:
            if place and record.is_online not in (None, Place.is_a_known_site(record.name)):
                blank = ShelfEntry(_Kind.PLACE_FACTS, record.name, place, {})
                entry = entries.setdefault(place.uid, blank)
                entry.said["is_online"] = record.is_online
                is_unsaid = "is_online" not in self._comparison.said[place.uid]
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
        return not getattr(row, name) and name not in self._comparison.said[row.uid]

    def _bases(self, matches: Sequence[GameMatch]) -> dict[str, int]:
        """Returns the id of the base that the files give each game, by uid, leaving out circles."""
        known, given = bases_in(self._comparison.group.pk), {}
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
