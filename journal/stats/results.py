"""Finished plays as light, plain records. Every figure is worked out from these."""

import datetime
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from decimal import Decimal
from enum import StrEnum

from django.db.models import QuerySet

from journal.models import Game, Group, Play, Player, Seat, Side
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
    breakdown: Sequence[dict[str, str]] = ()

    @property
    def head_count(self) -> int:
        return len(self.players) + len(self.guests)

    def against(self, other: "SideResult") -> float | None:
        """1 if it finished ahead, 0 if behind, a half if level, and None if nobody knows."""
        if self.won or other.won:
            return (1 + bool(self.won) - bool(other.won)) / 2
        if self.rank is None or other.rank is None:
            return None
        return (1 + (self.rank < other.rank) - (self.rank > other.rank)) / 2

    @property
    def name(self) -> str:
        return join_names([*(player.name for player in self.players), *self.guests], "&")


@dataclass(slots=True)
class PlayResult:
    uid: str
    game: Game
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

    @property
    def is_competitive(self) -> bool:
        return self.contest is Contest.VERSUS and self.is_decided

    @property
    def head_count(self) -> int:
        return sum(side.head_count for side in self.sides)


def load_results(
    group: Group, among: QuerySet[Play] | None = None, *, with_breakdowns: bool = False
) -> list[PlayResult]:
    """The plays that count, oldest first, in a fixed number of queries however many there are."""
    plays = group.plays.counted() if among is None else among & Play.objects.counted()
    columns = ("pk", "uid", "game", "night__date", "win_rule", "is_coop")
    rows = list(plays.order_by("night__date", "position").values_list(*columns))
    seats = Seat.objects.filter(side__play__in=plays).order_by("side__position", "position")
    seat_rows = list(
        seats.values_list(
            "side__play", "side", "side__score", "side__rank", "side__won", "player", "guest_name"
        )
    )
    # Read last, and merged ones too, so that a change made meanwhile leaves no id unknown.
    players = Player._base_manager.filter(group=group).in_bulk()
    games = Game._base_manager.filter(group=group).in_bulk()
    results = {row[0]: PlayResult(row[1], games[row[2]], *row[3:]) for row in rows}

    sides: dict[int, SideResult] = {}
    for play_id, side_id, score, rank, won, player_id, guest_name in seat_rows:
        player = players.get(player_id)
        if play_id not in results or (player and player.is_bot):
            continue
        if side_id not in sides:
            sides[side_id] = SideResult(score, rank, won)
            results[play_id].sides.append(sides[side_id])
        if player:
            sides[side_id].players.append(player)
        else:
            sides[side_id].guests.append(guest_name or "Guest")
    if with_breakdowns:
        filled = Side.objects.filter(play__in=plays).exclude(breakdown=[]).order_by()
        for side_id, breakdown in filled.values_list("pk", "breakdown"):
            if side_id in sides:
                sides[side_id].breakdown = breakdown
    return list(results.values())


def by_game(results: Iterable[PlayResult]) -> dict[Game, list[PlayResult]]:
    games: dict[Game, list[PlayResult]] = {}
    for result in results:
        games.setdefault(result.game, []).append(result)
    return games
