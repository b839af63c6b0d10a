"""Writes finished plays as one BG Stats file, with the games, people and places that they name."""

import datetime
import json
import uuid
from collections.abc import Collection, Iterable
from contextlib import suppress
from typing import IO, Any

from journal.language.folding import match_key
from journal.models import Group, Player
from scorepad.models import Origin
from scorepad.rules.sums import SumError, evaluate
from scorepad.system import bulk
from scorepad.transfer.exporting.bgstats_copies import copies_by_game
from scorepad.transfer.exporting.gathering import finished_ids, gather_outline, gather_plays_by_id
from scorepad.transfer.formats.bgstats import (
    BUILT_IN_TAGS,
    ENDING,
    IS_GUEST,
    IS_ONLINE,
    RULES,
    UNKNOWN_TIME,
    board_of,
    rule_flags,
    uuid_for,
    uuid_in,
    without_none,
)
from scorepad.transfer.formats.phrases import BETWEEN_ROLES
from scorepad.transfer.formats.records import PlayRecord, SeatRecord, SideRecord

_Fields = dict[str, Any]
_Kind = Origin.Kind
_TAG_KEYS = {name: key for key, name in BUILT_IN_TAGS.items()}


def write_bgstats(
    group: Group,
    output: IO[bytes],
    play_ids: Collection[int] | None = None,
    owner: Player | None = None,
) -> None:
    """Writes every finished play, or those with these ids. An `owner` adds their shelf."""
    with bulk.snapshot():
        file = _File(group)
        # The plays come first, so that they need not all be in memory.
        output.write(b'{"plays":[')
        plays = gather_plays_by_id(finished_ids(group, play_ids), with_pads=False)
        for index, play in enumerate(plays):
            output.write((b",\n" if index else b"\n") + _as_json(file.play(play)))
        output.write(b"]")
        user = {"meRefId": file.add_owner(owner)} if owner else {}
    for name, records in file.lists.items():
        output.write(b",\n" + _as_json(name) + b":" + _as_json([*records.values()]))
    output.write(b',\n"challenges":[],"userInfo":' + _as_json(user) + b"}\n")


class _File:
    """Describes plays, and lists whatever they refer to."""

    def __init__(self, group: Group) -> None:
        log = gather_outline(group)
        self._group = group
        self._games = {game.id: game for game in log.games}
        self._players = {player.id: player for player in log.players}
        self._places = {place.name: place for place in group.places.all()}
        self._uuids = _imported_uuids(group)
        self.lists: dict[str, dict[object, _Fields]] = {
            name: {} for name in ("games", "players", "locations", "tags")
        }

    def play(self, play: PlayRecord) -> _Fields:
        has_teams = not play.is_coop and len(play.seats) > len(play.sides)
        has_winner = any(side.won for side in play.sides)
        return without_none(
            uuid=self._uuid(play.id),
            gameRefId=self._game(play.game),
            playDate=_play_date(self._group, play).isoformat(" ", "seconds"),
            durationMin=play.minutes or 0,
            rounds=play.rounds or 0,
            locationRefId=self._place(play.place) if play.place else None,
            board=board_of(play.scenarios),
            comments=play.notes or None,
            ignored=not play.in_stats,
            manualWinner=play.decided_by != "score" and has_winner,
            metaData=None if has_winner else json.dumps({ENDING: play.decided_by}),
            usesTeams=has_teams,
            scoringSetting=self._scoring_setting(play),
            expansionPlays=[{"gameRefId": self._game(key)} for key in play.expansions],
            tags=self._tags("Play", play.tags),
            playerScores=[
                self._line(side, seat, str(team) if has_teams else None)
                for team, side in enumerate(play.sides)
                for seat in side.seats
            ],
        )

    def add_owner(self, owner: Player) -> int:
        """Lists the owner and their shelf, and returns the owner's number."""
        for uid, copies in copies_by_game(owner).items():
            self._game(uid)
            self.lists["games"][uid]["copies"] = copies
        return self._person(SeatRecord(player=owner.uid))

    def _scoring_setting(self, play: PlayRecord) -> int:
        game = self._games[play.game]
        if (play.win_rule, play.is_coop) == (game.win_rule, game.is_coop):
            return 0
        return RULES.index(play.win_rule) + 1 + (len(RULES) if play.is_coop else 0)

    def _line(self, side: SideRecord, seat: SeatRecord, team: str | None) -> _Fields:
        return without_none(
            playerRefId=self._person(seat),
            score=_score(side),
            winner=bool(side.won),
            rank=side.rank or 0,
            seatOrder=0,
            startPlayer=seat.turn == 1,
            startPosition=str(seat.turn) if seat.turn and seat.turn > 1 else None,
            role=BETWEEN_ROLES.join(seat.roles) or None,
            team=team,
        )

    def _game(self, uid: str) -> int:
        game = self._games[uid]
        return self._number("games", uid) or self._add(
            "games",
            uid,
            uuid=self._uuid(uid),
            name=game.name,
            bggId=game.bgg_id or 0,
            bggYear=game.year,
            designers=game.designers or None,
            **rule_flags(game.win_rule),
            cooperative=bool(game.is_coop),
            isBaseGame=int(not game.is_expansion),
            isExpansion=int(game.is_expansion),
            minPlayerCount=game.min_players,
            maxPlayerCount=game.max_players,
            maxPlayTime=game.minutes,
            urlImage=game.cover_url or None,
            tags=self._tags("Game", game.tags),
        )

    def _person(self, seat: SeatRecord) -> int:
        if not seat.player:
            return self._guest(seat.guest_name)
        player = self._players[seat.player]
        return self._number("players", player.id) or self._add(
            "players",
            player.id,
            uuid=self._uuid(player.id),
            name=player.name,
            isAnonymous=False,
            metaData='{"isNpc":1}' if player.is_bot else None,
            tags=self._tags("Player", player.tags),
        )

    def _guest(self, name: str) -> int:
        """The app has one anonymous player, so a guest keeps a name only by becoming a player."""
        key = f"guest/{match_key(name)}"
        return self._number("players", key) or self._add(
            "players",
            key,
            uuid=self._uuid_by_name(key),
            name=name or "Anonymous player",
            isAnonymous=not name,
            metaData=json.dumps({IS_GUEST: 1}) if name else None,
        )

    def _place(self, name: str) -> int:
        place = self._places[name]
        is_as_named = place.is_online == place.is_a_known_site(name)
        return self._number("locations", name) or self._add(
            "locations",
            name,
            uuid=uuid_for(place.uid),
            name=name,
            metaData=None if is_as_named else json.dumps({IS_ONLINE: int(place.is_online)}),
            tags=self._tags("Location", place.tags),
        )

    def _tags(self, kind: str, names: Iterable[str]) -> list[_Fields]:
        references = []
        for name in names:
            key = f"{kind}/{name}"
            written = _TAG_KEYS.get(name, name) if kind == "Play" else name
            number = self._number("tags", key) or self._add(
                "tags", key, uuid=self._uuid_by_name(key), name=written, type=kind
            )
            references.append({"tagRefId": number})
        return references

    def _number(self, kind: str, key: str) -> int:
        """Returns the number by which the file refers to a record, or 0 if it is not listed yet."""
        return int(self.lists[kind].get(key, {}).get("id", 0))

    def _add(self, kind: str, key: str, **fields: Any) -> int:
        number = len(self.lists[kind]) + 1
        self.lists[kind][key] = without_none(id=number, **fields)
        return number

    def _uuid(self, uid: str) -> str:
        return self._uuids.get(uid) or uuid_for(uid)

    def _uuid_by_name(self, key: str) -> str:
        return str(uuid.uuid5(uuid.NAMESPACE_OID, f"{self._group.uid}/{key}")).upper()


def _imported_uuids(group: Group) -> dict[str, str]:
    """Returns the first UUID that each play, person and game came with, by uid."""
    found: dict[str, str] = {}
    for kind in (_Kind.PLAY, _Kind.PLAYER, _Kind.GAME):
        for key, uid in Origin.uids(group, kind).items():
            if imported := uuid_in(key):
                found.setdefault(uid, imported)
    # One that came with none takes that of a record that was merged into it.
    for model in (group.players.model, group.games.model):
        merged: Any = model._base_manager.filter(group=group).exclude(merged_into=None)
        for record in merged.order_by("pk"):
            if record.uid in found:
                found.setdefault(record.survivor().uid, found[record.uid])
    return found


def _play_date(group: Group, play: PlayRecord) -> datetime.datetime:
    if not (start := group.start_on(play.date, play.started_at)):
        return datetime.datetime.combine(play.date, UNKNOWN_TIME)
    start = start.replace(tzinfo=None, microsecond=0)
    # Either of these would be read as no time at all, and midnight as the next night.
    return start.replace(second=30) if start.time() in (datetime.time(), UNKNOWN_TIME) else start


def _score(side: SideRecord) -> str:
    """What was typed is kept, such as a sum, unless it would be read as another score."""
    if side.score is None:
        return side.score_text
    with suppress(SumError):
        if evaluate(side.score_text) == side.score:
            return side.score_text
    return f"{side.score.normalize():zf}"


def _as_json(value: object) -> bytes:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":")).encode()
