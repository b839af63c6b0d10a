"""Counts who won how often in an import's files, so that a wrong reading is plain."""

from collections import Counter
from typing import NamedTuple

from django.utils.translation import gettext as _

from scorepad.transfer.formats.records import SeatRecord
from scorepad.transfer.planning.plan import Plan

_MOST_SHOWN = 10


class Person(NamedTuple):
    name: str
    wins: int
    plays: int


class Wins(NamedTuple):
    people: list[Person]  # Those with the most wins, and then the most plays.
    more: int  # How many people are not among them.
    without_a_winner: int


def count_wins(plan: Plan) -> Wins:
    """Counts every play in the files, new or not, since that is what their owner can check."""
    guest = _("Guest")

    def who(seat: SeatRecord) -> tuple[str, str]:
        if seat.player and (player := plan.all_matches.players[seat.player].target):
            return player.uid, player.name
        return "", seat.guest_name or guest

    plays = {play.id: play for log in plan.logs for play in log.plays if not play.deleted_at}
    played: Counter[tuple[str, str]] = Counter()
    won: Counter[tuple[str, str]] = Counter()
    for play in plays.values():
        played.update({who(seat) for seat in play.seats})
        won.update({who(seat) for side in play.sides if side.won for seat in side.seats})
    people = [Person(name, won[uid, name], count) for (uid, name), count in played.items()]
    people.sort(key=lambda person: (-person.wins, -person.plays, person.name))
    return Wins(
        people[:_MOST_SHOWN],
        len(people[_MOST_SHOWN:]),
        sum(not any(side.won for side in play.sides) for play in plays.values()),
    )
