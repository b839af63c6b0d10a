"""Matches the players and games in an import's files with those of the journal."""

import datetime
from collections import Counter, defaultdict
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Generic, NamedTuple, TypeVar

from django.conf import settings
from django.utils import translation

from journal.language.folding import match_key
from journal.models import Change, Colour, Game, Group, Place, Player
from journal.models.people import least_used_colour
from journal.search.game_names import other_names
from scorepad.models import Origin
from scorepad.transfer.formats.records import GameRecord, Log, PlaceRecord, PlayerRecord, PlayRecord
from scorepad.transfer.planning.known_plays.same_play import Summary, summary_of

_Record = TypeVar("_Record", PlayerRecord, GameRecord)
_Target = TypeVar("_Target", bound=Player | Game | None)
_Mergeable = TypeVar("_Mergeable", Player, Game)


@dataclass
class Match(Generic[_Record, _Target]):
    """A player or game of a file, and the one in the journal that it will be."""

    record: _Record
    target: _Target  # It is unsaved if it is new. None makes a guest of a person.
    plays: int = 0  # How many of the plays that will be written have it.
    since: datetime.date | None = None  # The first of their dates, which tells namesakes apart.

    @property
    def is_new(self) -> bool:
        return self.target is not None and self.target.pk is None


PlayerMatch = Match[PlayerRecord, Player | None]
GameMatch = Match[GameRecord, Game]


class Matches(NamedTuple):
    """The matches of an import, each under its id in the files."""

    players: dict[str, PlayerMatch]
    games: dict[str, GameMatch]

    def player_uid(self, key: str) -> str:
        """Returns "" for someone who is to be a guest."""
        player = self.players[key].target
        return player.uid if player else ""

    def game_uid(self, key: str) -> str:
        return self.games[key].target.uid

    def summary_of(self, play: PlayRecord) -> Summary:
        """Summarises a file's play with the journal's uids, so that it can be compared."""
        return summary_of(play, self.game_uid(play.game), self.player_uid)

    def uids_and_names(self) -> list[tuple[str, str]]:
        games = [match.target for match in self.games.values()]
        players = [match.target for match in self.players.values() if match.target]
        return [(each.uid, each.name) for each in games] + [
            (each.uid, each.name) for each in players
        ]


def match_players(
    group: Group, logs: Sequence[Log], names: Mapping[str, str]
) -> dict[str, PlayerMatch]:
    """Matches by id, then by name. `names` overrules both, and "Guest" there makes a guest."""
    everyone = list(Player._base_manager.filter(group=group).order_by("pk"))
    known = _known_ids(everyone, Origin.uids(group, Origin.Kind.PLAYER))
    by_name = _by_name(everyone)
    colours = Counter(player.colour for player in everyone)

    def add(record: PlayerRecord, name: str) -> Player:
        colour = record.colour or (Colour.GREY if record.is_bot else least_used_colour(colours))
        colours[colour] += 1
        player = Player(
            group=group,
            name=name,
            colour=colour,
            is_bot=record.is_bot,
            archived_at=record.archived_at,
        )
        by_name[match_key(name)].append(player)
        return player

    matches: dict[str, PlayerMatch] = {}
    for log in logs:
        for record in log.players:
            if record.id in known and record.id not in names:
                matches[record.id] = Match(record, known[record.id])
        # Two people in one file are two people, even if they share a name.
        taken = {id(matches[r.id].target) for r in log.players if r.id in matches}
        for record in log.players:
            if record.id not in matches and record.id not in names:
                namesakes = (p for p in by_name[match_key(record.name)] if id(p) not in taken)
                target = next(namesakes, None) or add(record, record.name)
                taken.add(id(target))
                matches[record.id] = Match(record, target)
    for record in [record for log in logs for record in log.players]:
        if record.id in matches:
            continue
        name = names[record.id]
        named = by_name[match_key(name)]
        if match_key(name) == "guest" or (not named and _is_a_word_for_guest(name)):
            matches[record.id] = Match(record, None)
        else:
            matches[record.id] = Match(record, named[0] if named else add(record, name))
    return matches


def _is_a_word_for_guest(name: str) -> bool:
    """Any language counts, so that an answer means the same whoever gives it."""
    for code, _language in settings.LANGUAGES:
        with translation.override(code):
            if match_key(translation.gettext("Guest")) == match_key(name):
                return True
    return False


def match_games(
    group: Group, logs: Sequence[Log], names: Mapping[str, str]
) -> dict[str, GameMatch]:
    """Tries each way of matching on a whole file before the next. `names` overrules them all."""
    everything = list(Game._base_manager.filter(group=group).order_by("pk"))
    known = _known_ids(everything, Origin.uids(group, Origin.Kind.GAME))
    by_name = _by_name(everything)
    by_bgg_id = {g.bgg_id: g for g in reversed(everything) if g.bgg_id and not g.merged_into_id}
    matches: dict[str, GameMatch] = {}
    taken: set[int] = set()

    def namesake(record: GameRecord, name: str = "") -> Game | None:
        alike = by_name[match_key(name or record.name)]
        same = (game for game in alike if game.bgg_id == record.bgg_id)
        possible = (game for game in alike if not (game.bgg_id and record.bgg_id))
        return next(same, None) or next(possible, None)

    def renamed(record: GameRecord) -> Game | None:
        """One file may keep several games, such as variants, under one BoardGameGeek id."""
        game = by_bgg_id.get(record.bgg_id or 0)
        return None if id(game) in taken else game

    def translated(record: GameRecord) -> Game | None:
        """Finds a built-in game that is here under its name in another language."""
        games = (namesake(record, name) for name in other_names(record))
        return next((game for game in games if game and id(game) not in taken), None)

    def add(record: GameRecord, name: str) -> Game:
        facts = (*Game.FACTS, *Game.CREDITS, "is_expansion", "tags", "cover_url", "deleted_at")
        game = Game(group=group, name=name, **{fact: getattr(record, fact) for fact in facts})
        by_name[match_key(name)].append(game)
        if game.bgg_id:
            by_bgg_id.setdefault(game.bgg_id, game)
        return game

    ways: list[Callable[[GameRecord], Game | None]] = [
        lambda record: known.get(record.id),
        namesake,
        renamed,
        translated,
        lambda record: namesake(record) or add(record, record.name),
    ]
    for log in logs:
        taken.clear()
        for way in ways:
            for record in log.games:
                if record.id not in matches and record.id not in names and (game := way(record)):
                    matches[record.id] = Match(record, game)
                    taken.add(id(game))
    for record in [record for log in logs for record in log.games]:
        if record.id in matches:
            continue
        name = names[record.id]
        named = by_name[match_key(name)]
        matches[record.id] = Match(record, named[0] if named else add(record, name))
    return matches


def match_places(group: Group, logs: Sequence[Log]) -> list[tuple[PlaceRecord, Place | None]]:
    """Matches by name, and then by a name that a place had before. None stands for a new one."""
    records = [record for log in logs for record in log.places]
    if not records:
        return []
    places = Place._base_manager.filter(group=group).in_bulk()
    by_name = {
        step["old"]: places.get(step["ids"][0])
        for step in Change.steps_in_force(group, Place)
        if step["field"] == "name_key"
    }
    unmerged_last = sorted(places.values(), key=lambda place: not place.merged_into_id)
    by_name |= {place.name_key: place for place in unmerged_last}
    found = [(record, by_name.get(match_key(record.name))) for record in records]
    return [(record, place.survivor() if place else None) for record, place in found]


def _known_ids(records: list[_Mergeable], origins: dict[str, str]) -> dict[str, _Mergeable | None]:
    """Indexes records by their uids and by the ids of earlier files, following merges."""
    by_pk = {record.pk: record for record in records}
    known: dict[str, _Mergeable | None] = {}
    for record in records:
        survivor = record
        while survivor.merged_into_id:
            survivor = by_pk[survivor.merged_into_id]
        known[record.uid] = survivor
    return known | {key: known.get(uid) for key, uid in origins.items() if uid in known or not uid}


def _by_name(records: list[_Mergeable]) -> dict[str, list[_Mergeable]]:
    """The old name of one that was merged leads to what it became, unless another bears it."""
    by_name: dict[str, list[_Mergeable]] = defaultdict(list)
    survivors = _known_ids(records, {})
    for record in sorted(records, key=lambda record: bool(record.merged_into_id)):
        survivor = survivors[record.uid]
        if survivor and survivor not in by_name[record.name_key]:
            by_name[record.name_key].append(survivor)
    return by_name
