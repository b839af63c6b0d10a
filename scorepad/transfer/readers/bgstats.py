"""Reads the JSON export of BG Stats, and its .bgsplay files of shared plays."""

import datetime
import hashlib
import json
from collections import Counter
from functools import partial
from typing import Any

from journal.language.sentences import Sentence
from journal.models import Play, WinRule
from scorepad.transfer.builders.plays import Entry, LogBuilder, which_play
from scorepad.transfer.builders.shelves import ShelfBuilder, check_game_count, shelf_facts
from scorepad.transfer.builders.values import read_number, tidy, whole_number
from scorepad.transfer.formats.bgstats import (
    BUILT_IN_TAGS,
    ENDING,
    IS_GUEST,
    IS_ONLINE,
    PREFIX,
    RULES,
    UNKNOWN_TIME,
    id_from,
    scenarios_in,
)
from scorepad.transfer.formats.phrases import (
    BETWEEN_ROLES,
    NO_DATE,
    UNKNOWN_DATE,
    UNKNOWN_GAME,
    not_a_date,
    too_many_plays,
)
from scorepad.transfer.formats.reading import Options, Reading, TransferError, UnusablePlayError
from scorepad.transfer.formats.records import MOST_PLAYS, MOST_SEATS, SeatRecord
from scorepad.transfer.readers import bg_catalog, bgstats_shelves, leftovers
from scorepad.transfer.readers.bgstats_challenges import ChallengeReader
from scorepad.transfer.readers.bgstats_sheets import breakdowns
from scorepad.transfer.readers.loose_json import (
    Fields,
    Watched,
    as_fields,
    flag,
    parse,
    records_by_id,
    records_in,
)

_WITHOUT_A_RESULT = ("", Play.Decision.ABANDONED)


def read(text: str, options: Options) -> Reading:
    export = parse(text)
    if not isinstance(export, dict) or not isinstance(export.get("plays"), list):
        raise TransferError(Sentence("this JSON has no list of plays, so it is not from BG Stats."))
    if "format" in export:
        raise TransferError(Sentence("this is part of a Tallynight archive. Import the whole zip."))
    if len(export["plays"]) > MOST_PLAYS:
        raise TransferError(too_many_plays(MOST_PLAYS))
    check_game_count(len(records_in(export.get("games"))))
    file = Watched(export)
    is_a_catalog = "playersPlays" in export
    reading = bg_catalog.read(file, options) if is_a_catalog else _Reader(file, options).read()
    reading.remarks += leftovers.remarks(file, reading.log)
    return reading


class _Reader:
    def __init__(self, export: Fields, options: Options) -> None:
        self._plays: list[Any] = export["plays"]
        self._games = records_by_id(export.get("games"))
        self._players = records_by_id(export.get("players"))
        self._places = records_by_id(export.get("locations"))
        self._tags = records_by_id(export.get("tags"))
        self._builder = LogBuilder("BG Stats", options)
        self._seats: dict[str, SeatRecord] = {}
        self._without_id: Counter[str] = Counter()
        self._game_ids: dict[int, str] = {}
        self._export, self._options = export, options

    def read(self) -> Reading:
        for position, play in enumerate(map(as_fields, self._plays), 1):
            game = self._games.get(tidy(play.get("gameRefId")), {})
            name, date = game.get("name") or UNKNOWN_GAME, play.get("playDate") or UNKNOWN_DATE
            with self._builder.leaving_out_if_unusable(partial(which_play, position, name, date)):
                self._add(play, game)
        log = self._builder.reading.log
        log.plays.sort(
            key=lambda play: (play.date, play.started_at or self._unknown_start(play.date))
        )
        return self._with_shelf()

    def _unknown_start(self, date: datetime.date) -> datetime.datetime:
        """The day's next untimed plays follow it, a second apart."""
        return datetime.datetime.combine(date, UNKNOWN_TIME, self._options.zone)

    def _with_shelf(self) -> Reading:
        me = self._seat(tidy(as_fields(self._export.get("userInfo")).get("meRefId")))
        shelf = ShelfBuilder(self._builder, self._options, me)
        reading = self._builder.reading
        ids = {key: self._game(game) for key, game in self._games.items() if _name_of(game)}
        for key, game_id in ids.items():
            bgstats_shelves.add_copies(shelf, game_id, self._games[key])
        challenges = ChallengeReader(
            log=reading.log,
            game_ids=ids,
            player_ids=frozenset(self._seat(key).player for key in self._players),
            owner_id=shelf.owner_id,
        )
        for fields in records_in(self._export.get("challenges")):
            name = tidy(fields.get("name"))[:180]
            with self._builder.leaving_out_if_unusable(
                Sentence("The challenge “%(name)s”", name=name)
            ):
                challenges.add(fields)
        return shelf.close()

    def _add(self, play: Fields, game: Fields) -> None:
        win_rule, is_coop = _rules(play, game)
        lines = records_in(play.get("playerScores"))
        entries = [self._entry(line, flag(play.get("usesTeams")), is_coop) for line in lines]
        if play.get("scoresheet"):
            for entry, rows in zip(entries, breakdowns(play["scoresheet"], lines), strict=True):
                entry.breakdown = rows
        ending = _ending(play, entries)
        if ending in _WITHOUT_A_RESULT:
            for entry in entries:
                entry.won = None
        expansions = [
            self._games.get(tidy(expansion.get("gameRefId")), {})
            for expansion in records_in(play.get("expansionPlays"))
        ]
        place = self._places.get(tidy(play.get("locationRefId")), {})
        self._builder.add(
            id=self._id(play),
            game=self._game(game),
            when=_when(tidy(play.get("playDate"))),
            entries=entries,
            # A game set to "no points" may have been given some all the same.
            win_rule=None if win_rule is WinRule.NO_POINTS and _has_scores(entries) else win_rule,
            is_coop=is_coop,
            decided_by=ending,
            in_stats=not flag(play.get("ignored")),
            minutes=play.get("durationMin"),
            rounds=play.get("rounds"),
            place=tidy(place.get("name")),
            notes=str(play.get("comments") or ""),
            scenarios=scenarios_in(tidy(play.get("board"))),
            expansions=[self._game(each) for each in expansions if tidy(each.get("name"))],
            tags=self._tags_of(play),
        )
        said = as_fields(place.get("metaData")).get(IS_ONLINE)
        is_online = None if said is None else flag(said)
        self._builder.describe_place(tidy(place.get("name")), self._tags_of(place), is_online)

    def _tags_of(self, record: Fields) -> list[str]:
        references = (tidy(tag.get("tagRefId")) for tag in records_in(record.get("tags")))
        names = (tidy(self._tags.get(reference, {}).get("name")) for reference in references)
        return self._builder.tags(BUILT_IN_TAGS.get(name, name) for name in names)

    def _id(self, play: Fields) -> str:
        if play_id := _id_of(play):
            return play_id
        text = json.dumps(play, sort_keys=True, default=lambda watched: watched.raw)
        digest = hashlib.sha256(text.encode()).hexdigest()[:20]
        self._without_id[digest] += 1
        return f"{PREFIX}{digest}-{self._without_id[digest]}"

    def _game(self, game: Fields) -> str:
        if id(game) in self._game_ids:
            return self._game_ids[id(game)]
        win_rule, is_coop = _rules({}, game)
        self._game_ids[id(game)] = self._builder.game(
            _name_of(game),
            _id_of(game),
            bgg_id=whole_number(game.get("bggId"), 10**9),
            min_players=whole_number(game.get("minPlayerCount")),
            max_players=whole_number(game.get("maxPlayerCount")),
            minutes=whole_number(game.get("maxPlayTime")),
            win_rule=win_rule,
            is_coop=is_coop,
            tags=self._tags_of(game),
            **self._builder.credits(game.get("bggYear"), game.get("designers")),
            **shelf_facts(
                flag(game.get("isExpansion")) and not flag(game.get("isBaseGame")),
                game.get("urlImage") or game.get("urlThumb"),
            ),
        )
        return self._game_ids[id(game)]

    def _entry(self, line: Fields, has_teams: bool, is_coop: bool) -> Entry:
        score = tidy(line.get("score"))
        roles = [tidy(line.get("role"))]
        team = "all" if is_coop else ""
        if has_teams:
            roles.append(tidy(line.get("teamRole")))
            team = tidy(line.get("team"))
        position = whole_number(line.get("startPosition"), MOST_SEATS)
        return Entry(
            seat=self._seat(tidy(line.get("playerRefId"))),
            score_text=score,
            score=read_number(score),
            rank=whole_number(line.get("rank")),
            won=flag(line.get("winner")),
            team=team,
            role=tidy(line.get("role")),
            roles=[role for text in roles if text for role in text.split(BETWEEN_ROLES)],
            turn=1 if flag(line.get("startPlayer")) else position,
        )

    def _seat(self, reference: str) -> SeatRecord:
        if reference not in self._seats:
            player = self._players.get(reference, {})
            if flag(as_fields(player.get("metaData")).get(IS_GUEST)):
                return self._builder.guest(tidy(player.get("name")))
            self._seats[reference] = self._builder.seat(
                "" if flag(player.get("isAnonymous")) else tidy(player.get("name")),
                _id_of(player),
                is_bot=flag(as_fields(player.get("metaData")).get("isNpc")),
                tags=self._tags_of(player),
            )
        return self._seats[reference]


def _name_of(game: Fields) -> str:
    return tidy(game.get("name") or game.get("bggName"))


def _id_of(record: Fields) -> str:
    return id_from(tidy(record.get("uuid")))


def _ending(play: Fields, entries: list[Entry]) -> str | None:
    """How a play with no winner ended, if it is from our own export and has none still."""
    said = as_fields(play.get("metaData")).get(ENDING)
    is_known = said in ("", *Play.Decision.values)
    return said if is_known and not any(entry.won for entry in entries) else None


def _has_scores(entries: list[Entry]) -> bool:
    return any(entry.score is not None for entry in entries)


def _rules(play: Fields, game: Fields) -> tuple[WinRule, bool]:
    """Returns the win rule, and whether it is co-op. A play can overrule its game."""
    setting = (whole_number(play.get("scoringSetting")) or 0) % 8
    if 1 <= setting <= 6:
        return RULES[(setting - 1) % 3], setting > 3
    is_highest = game.get("highestWins") in (None, "") or flag(game["highestWins"])
    rule = WinRule.HIGHEST if is_highest else WinRule.LOWEST
    return WinRule.NO_POINTS if flag(game.get("noPoints")) else rule, flag(game.get("cooperative"))


def _when(text: str) -> datetime.datetime:
    try:
        when = datetime.datetime.fromisoformat(text)
    except ValueError:
        raise UnusablePlayError(not_a_date(text) if text else NO_DATE) from None
    return when.replace(hour=0) if when.timetz() == UNKNOWN_TIME else when
