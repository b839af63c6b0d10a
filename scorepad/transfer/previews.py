"""The parts of a plan that its preview shows."""

import datetime
from collections.abc import Mapping
from typing import Any, NamedTuple

from journal.wording import join_names
from scorepad.transfer.matching import Match
from scorepad.transfer.planning import Plan
from scorepad.transfer.records import SeatRecord, SideRecord

# Each is a field of one form. Any beyond these can be merged afterwards.
MOST_PEOPLE, MOST_GAMES = 300, 500
_SAMPLES = 4


class Sample(NamedTuple):
    game: str
    date: datetime.date
    sides: list[tuple[str, SideRecord]]


def samples(plan: Plan) -> list[Sample]:
    """The first and last plays, and some between."""

    def name(seat: SeatRecord) -> str:
        return str(plan.players[seat.player].target if seat.player else seat.guest_name or "Guest")

    plays = [play for play in plan.plays if play.sides] or plan.plays
    picks = {(len(plays) - 1) * step // (_SAMPLES - 1) for step in range(_SAMPLES) if plays}
    return [
        Sample(
            plan.games[play.game].target.name,
            play.date,
            [(join_names([*map(name, side.seats)], "&"), side) for side in play.sides],
        )
        for play in (plays[index] for index in sorted(picks))
    ]


def choices(
    matches: Mapping[str, Match[Any, Any]], typed: Mapping[str, str], most: int
) -> list[tuple[Match[Any, Any], str]]:
    """The most played first, each with whatever was typed in its place."""
    in_order = sorted(matches.values(), key=lambda match: -match.plays)
    return [(match, typed.get(match.record.id, "")) for match in in_order[:most]]
