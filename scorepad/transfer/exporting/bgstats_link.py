"""The address that hands one play to the BG Stats app."""

import datetime
import json
from decimal import Decimal
from typing import Any
from urllib.parse import quote
from zoneinfo import ZoneInfo

from django.utils import translation

from journal.language.locales import listed
from journal.models import Play, Seat, Side
from journal.models.groups import NIGHT_ENDS_AT
from scorepad.transfer.formats.bgstats import board_of, rule_flags, without_none
from scorepad.transfer.formats.phrases import BETWEEN_ROLES

_ADDRESS = "https://app.bgstatsapp.com/createPlay.html?data="
_MOST_NOTES = 1000  # Servers refuse a very long address.


def bgstats_link(play: Play) -> str:
    with translation.override(None):  # Like every export, it is the same whoever asks for it.
        description = _description(play)
    text = json.dumps(without_none(**description), ensure_ascii=False, separators=(",", ":"))
    return _ADDRESS + quote(text, safe="")


def _description(play: Play) -> dict[str, Any]:
    game = play.game
    return {
        "sourceName": "Tallynight",
        "sourcePlayId": play.uid,
        "playDate": f"{_play_date(play):%Y-%m-%d %H:%M:%S}",
        "durationMin": play.minutes,
        "location": play.place and play.place.name,
        "board": board_of(each.name for each in play.scenarios.all()),
        "comments": _comments(play)[:_MOST_NOTES] or None,
        "game": without_none(
            name=game.name,
            sourceGameId=game.uid,
            bggId=game.bgg_id,
            **rule_flags(play.win_rule),
        ),
        "players": [
            _player(play, side, seat) for side in play.sides.all() for seat in side.seats.all()
        ],
    }


def _comments(play: Play) -> str:
    """The link has no key for expansions or a campaign."""
    lines = []
    if names := [game.name for game in play.expansions.all()]:
        lines.append(f"Played with {listed(names)}.")
    if play.campaign:
        lines.append(f"Part of the campaign “{play.campaign.name}”.")
    return "\n".join([*lines, play.notes]).strip()


def _play_date(play: Play) -> datetime.datetime:
    """Returns a time in UTC, moved if need be so that it is on the night's date in either zone.

    The link gives no zone, so the app may read it as local time. Before 05:00 it would belong to
    the night before.
    """
    zone = ZoneInfo(play.group.time_zone)
    first = datetime.datetime.combine(play.night.date, datetime.time()) + NIGHT_ENDS_AT
    last = datetime.datetime.combine(play.night.date, datetime.time(23, 59))
    earliest = max(first, _in_utc(first.replace(tzinfo=zone)))
    latest = min(last, _in_utc(last.replace(tzinfo=zone)))
    return min(max(_in_utc(_moment(play)), earliest), latest)


def _in_utc(moment: datetime.datetime) -> datetime.datetime:
    return moment.astimezone(datetime.UTC).replace(tzinfo=None)


def _moment(play: Play) -> datetime.datetime:
    """Returns when the play began, or noon if it was written up on another day."""
    return play.start or play.group.noon_on(play.night.date)


def _player(play: Play, side: Side, seat: Seat) -> dict[str, Any]:

    return without_none(
        name=seat.name,
        sourcePlayerId=seat.player.uid if seat.player else f"{play.uid}-{side.key}-{seat.position}",
        startPlayer=seat.turn == 1,
        role=BETWEEN_ROLES.join(role.name for role in seat.roles.all()) or None,
        team=str(side.position + 1) if play.has_teams else None,
        winner=bool(side.won),
        score=None if side.score is None else _json_number(side.score),
        rank=side.rank,
    )


def _json_number(score: Decimal) -> int | float:
    return float(score) if score % 1 else int(score)
