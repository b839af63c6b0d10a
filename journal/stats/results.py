"""Finished plays as light, plain records. Every figure is worked out from these."""

import datetime
from dataclasses import dataclass, field
from decimal import Decimal
from enum import StrEnum

from journal.models import Game, Group, Player, Seat
from journal.wording import join_names


class Contest(StrEnum):
    VERSUS = "versus"  # People against people: the only kind in competitive figures.
    SOLO = "solo"  # One side of people, alone or against bots.
    COOP = "coop"


@dataclass(slots=True)
class SideResult:
    score: Decimal | None
    rank: int | None
    won: bool | None
    players: list[Player] = field(default_factory=list)  # Never a bot.
    guests: list[str] = field(default_factory=list)

    @property
    def name(self) -> str:
        return join_names([*(player.name for player in self.players), *self.guests], "&")


@dataclass(slots=True)
class PlayResult:
    uid: str
    game_id: int
    date: datetime.date
    win_rule: str
    is_coop: bool
    sides: list[SideResult] = field(default_factory=list)  # Only those with a person on them.

    @property
    def contest(self) -> Contest:
        if self.is_coop:
            return Contest.COOP
        return Contest.VERSUS if len(self.sides) > 1 else Contest.SOLO

    @property
    def is_decided(self) -> bool:
        return any(side.won is not None for side in self.sides)


def load_results(group: Group, game: Game | None = None) -> list[PlayResult]:
    """The plays that count, oldest first, in three queries however many there are."""
    plays = group.plays.counted()
    if game:
        plays = plays.filter(game=game)
    players = group.players.in_bulk()
    columns = ("pk", "uid", "game", "night__date", "win_rule", "is_coop")
    rows = plays.order_by("night__date", "position").values_list(*columns)
    results = {row[0]: PlayResult(*row[1:]) for row in rows}

    sides: dict[int, SideResult] = {}
    seats = Seat.objects.filter(side__play__in=plays).order_by("side__position", "position")
    for play_id, side_id, score, rank, won, player_id, guest_name in seats.values_list(
        "side__play", "side", "side__score", "side__rank", "side__won", "player", "guest_name"
    ):
        player = players.get(player_id)
        # A play may have been finished since the query before this one.
        if play_id not in results or (player and player.is_bot):
            continue
        if side_id not in sides:
            sides[side_id] = SideResult(score, rank, won)
            results[play_id].sides.append(sides[side_id])
        if player:
            sides[side_id].players.append(player)
        else:
            sides[side_id].guests.append(guest_name or "Guest")
    return list(results.values())
