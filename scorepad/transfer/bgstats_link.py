"""The address that hands one play to the BG Stats app."""

import datetime
import json
from typing import Any
from urllib.parse import quote

from journal.models import Play, Seat, Side, WinRule

_ADDRESS = "https://app.bgstatsapp.com/createPlay.html?data="
_MOST_NOTES = 1000  # Servers refuse a very long address.
_LONGEST_PLAY = datetime.timedelta(hours=12)


def bgstats_link(play: Play) -> str:
    game, start, end = play.game, play.started_at, play.finished_at
    is_timed = start == _moment(play)
    length = end - start if is_timed and start and end and end - start < _LONGEST_PLAY else None
    description = {
        "sourceName": "Tallynight",
        "sourcePlayId": play.uid,
        "playDate": f"{_moment(play).astimezone(datetime.UTC):%Y-%m-%d %H:%M:%S}",
        "durationMin": round(length.total_seconds() / 60) or None if length else None,
        "location": play.night.place or None,
        "comments": play.notes[:_MOST_NOTES] or None,
        "game": _given(
            name=game.name,
            sourceGameId=game.uid,
            bggId=game.bgg_id,
            highestWins=play.win_rule != WinRule.LOWEST,
            noPoints=not play.has_points,
        ),
        "players": [
            _player(play, side, seat) for side in play.sides.all() for seat in side.seats.all()
        ],
    }
    text = json.dumps(_given(**description), ensure_ascii=False, separators=(",", ":"))
    return _ADDRESS + quote(text, safe="")


def _moment(play: Play) -> datetime.datetime:
    """When it began, unless it was written up on another day."""
    if play.started_at and play.group.night_date(play.started_at) == play.night.date:
        return play.started_at
    return play.group.noon_on(play.night.date)


def _player(play: Play, side: Side, seat: Seat) -> dict[str, Any]:
    score = side.score
    return _given(
        name=seat.name,
        sourcePlayerId=seat.player.uid if seat.player else f"{play.uid}-{side.key}-{seat.position}",
        startPlayer=False,
        winner=bool(side.won),
        score=None if score is None else float(score) if score % 1 else int(score),
        rank=side.rank,
    )


def _given(**fields: Any) -> dict[str, Any]:
    return {name: value for name, value in fields.items() if value is not None}
