"""Writes every finished play as CSV, with a row for each seat."""

import codecs
import csv
import datetime
import re
from collections.abc import Collection, Iterable, Iterator
from typing import IO

from journal.language.folding import match_key
from journal.language.lists import join_list, join_scenarios
from journal.models import Group
from journal.models.tags import ONLINE_TAG, has_tag
from scorepad.system import bulk
from scorepad.transfer.exporting.gathering import finished_ids, gather_outline, gather_plays_by_id
from scorepad.transfer.formats.records import PlayerRecord, PlayRecord

COLUMNS = (
    *("play", "date", "game", "player", "team", "score", "score_text", "rank", "won"),
    *("kind", "player_id", "bgg_id", "win_rule", "coop", "in_stats", "decided_by", "reason"),
    *("place", "notes", "started_at", "finished_at"),
    *("role", "first", "scenario", "expansions", "minutes", "campaign"),
    *("rounds", "online", "tags"),
)
# Text that only looks guarded is guarded again, so that taking one guard off is always right.
_LIKE_A_FORMULA = re.compile(r"'*(?:[\t\r\n]|\s*[-=+@＝＋－＠])")  # noqa: RUF001
_NEGATIVE_NUMBER = re.compile(r"-[0-9]+(\.[0-9]+)?")
_LONGEST_PLAY = datetime.timedelta(hours=12)
FLAGS = {True: "yes", False: "no", None: ""}

_Row = dict[str, object]


def write_csv(group: Group, output: IO[bytes], play_ids: Collection[int] | None = None) -> None:
    """Writes every finished play, or those with these ids."""
    writer = csv.DictWriter(codecs.getwriter("utf-8")(output), COLUMNS)
    writer.writeheader()
    with bulk.snapshot():
        log = gather_outline(group)
        players = {player.id: player for player in log.players}
        games = {game.id: game for game in log.games}
        placed = group.plays.kept().exclude(place=None).values("night")
        places = dict(group.nights.kept().exclude(pk__in=placed).values_list("date", "place"))
        online = set(group.places.filter(is_online=True).values_list("name_key", flat=True))
        for play in gather_plays_by_id(finished_ids(group, play_ids), with_pads=False):
            game = games[play.game]
            facts = _facts(play) | {"game": guarded_cell(game.name), "bgg_id": game.bgg_id}
            facts |= _moments(group, play)
            place = play.place or places.get(play.date, "")
            facts["place"] = guarded_cell(place)
            facts["online"] = FLAGS[match_key(place) in online or has_tag(play.tags, ONLINE_TAG)]
            facts["expansions"] = listed_cell(games[key].name for key in play.expansions)
            writer.writerows([facts | seat for seat in _seats(play, players)] or [facts])


def unguarded(text: str) -> str:
    """Takes off the apostrophe that `guarded_cell` put on."""
    return text[1:] if text.startswith("'") and _LIKE_A_FORMULA.match(text) else text


def guarded_cell(text: str) -> str:
    """Puts an apostrophe before text that a spreadsheet program would run as a formula."""
    is_risky = _LIKE_A_FORMULA.match(text) and not _NEGATIVE_NUMBER.fullmatch(text)
    return f"'{text}" if is_risky else text


def listed_cell(names: Iterable[str]) -> str:
    return guarded_cell(join_list(names, ";"))


def _facts(play: PlayRecord) -> _Row:
    return {
        "play": play.id,
        "date": play.date,
        "win_rule": play.win_rule,
        "coop": FLAGS[play.is_coop],
        "in_stats": FLAGS[play.in_stats],
        "decided_by": play.decided_by,
        "reason": guarded_cell(play.reason),
        "notes": guarded_cell(play.notes),
        "scenario": guarded_cell(join_scenarios(play.scenarios)),
        "minutes": play.minutes,
        "campaign": guarded_cell(play.campaign),
        "rounds": play.rounds,
        "tags": listed_cell(play.tags),
    }


def _seats(play: PlayRecord, players: dict[str, PlayerRecord]) -> Iterator[_Row]:
    for number, side in enumerate(play.sides, 1):
        for seat in side.seats:
            player = players.get(seat.player or "")
            yield {
                "player": guarded_cell(player.name if player else seat.guest_name or "Guest"),
                "player_id": seat.player,
                "kind": _kind_of(player),
                "team": number if len(side.seats) > 1 else "",
                "score": "" if side.score is None else f"{side.score.normalize():zf}",
                "score_text": guarded_cell(side.score_text),
                "rank": side.rank,
                "won": FLAGS[side.won],
                "role": listed_cell(seat.roles),
                "first": FLAGS[seat.turn == 1],
            }


def _kind_of(player: PlayerRecord | None) -> str:
    if not player:
        return "guest"
    return "bot" if player.is_bot else "player"


def _moments(group: Group, play: PlayRecord) -> _Row:
    start, end = play.started_at, play.finished_at
    if not (start and group.start_on(play.date, start)):
        return {}
    moments = {"started_at": start}
    # A play that was given its start by a later file may still have a stand-in for its end.
    if end and end >= start and (group.night_date(end) == play.date or end - start < _LONGEST_PLAY):
        moments["finished_at"] = end
    return {name: moment.isoformat(timespec="seconds") for name, moment in moments.items()}
