"""Finished plays as light, plain records. Every figure is worked out from these."""

import datetime
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from decimal import Decimal
from enum import StrEnum
from typing import NamedTuple

from journal.language.sentences import worded
from journal.language.wording import join_names
from journal.models import Campaign, Game, Place, Player, Role, Scenario


class Contest(StrEnum):
    VERSUS = "versus"  # People play against people. Only this kind counts in competitive figures.
    SOLO = "solo"  # One side of people plays alone or against bots.
    COOP = "coop"


class Way(NamedTuple):
    """The way in which a game was played. Only scores made in the same way can be compared."""

    win_rule: str
    contest: Contest


class RowScore(NamedTuple):
    key: str
    label: str
    value: Decimal


class SeatFacts(NamedTuple):
    player: Player | None
    roles: tuple[Role, ...]
    turn: int | None


class PlayFacts(NamedTuple):
    place: Place | None = None
    scenarios: tuple[Scenario, ...] = ()  # They are in the order of their ids.
    campaign: Campaign | None = None
    expansions: tuple[Game, ...] = ()


_NO_FACTS = PlayFacts()


@dataclass(slots=True)
class SideResult:
    """One side's result. `journal.stats.history.counting` decides what it keeps of the stored."""

    points: Decimal | None  # Points are for adding up, as in a campaign's table.
    # It is the points, if they can be compared for records, bests and averages.
    score: Decimal | None
    rank: int | None
    won: bool | None
    players: tuple[Player, ...]  # Bots are left out.
    guests: tuple[str, ...]
    breakdown: tuple[RowScore, ...]
    seats: tuple[SeatFacts, ...]  # Seats with no role and no turn are left out.
    is_doubtful: bool
    bot_ids: tuple[int, ...] = ()
    is_blank: bool = False  # It sat the play out, and so neither won nor lost.

    @property
    def head_count(self) -> int:
        return len(self.players) + len(self.guests)

    @property
    def name(self) -> str:
        """The side's name in the reader's language, which is why no tally may keep it."""
        return join_names([*(p.name for p in self.players), *map(worded, self.guests)], "&")

    def against(self, other: "SideResult") -> float | None:
        """1 if it finished ahead, 0 if behind, a half if level, and None if nobody knows."""
        if self.is_blank or other.is_blank:
            return None
        if self.won:
            return 0.5 if other.won else 1
        if other.won:
            return 0
        if self.rank is None or other.rank is None:
            return None
        if self.rank == other.rank:
            return 0.5
        return 1 if self.rank < other.rank else 0


@dataclass(slots=True)
class PlayResult:
    """One play, as figures and filters see it."""

    id: int
    uid: str
    game: Game
    date: datetime.date
    position: int
    way: Way
    sides: tuple[SideResult, ...]  # Sides with only bots are left out.
    player_ids: frozenset[int]
    seated_ids: frozenset[int]  # These are the players and the bots.
    winner_ids: frozenset[int]  # A bot that won is among them.
    in_stats: bool
    minutes: int | None = None
    facts: PlayFacts = _NO_FACTS
    head_count: int = field(init=False, default=0)
    # This many people have a column that is not blank.
    contenders: int = field(init=False, default=0)
    winner_count: int = field(init=False, default=0)
    is_decided: bool = field(init=False, default=False)
    is_competitive: bool = field(init=False)

    def __post_init__(self) -> None:
        for side in self.sides:
            self.head_count += side.head_count
            if not side.is_blank:
                self.contenders += side.head_count
                self.winner_count += side.head_count if side.won else 0
                self.is_decided |= side.won is not None
        self.is_competitive = self.is_decided and self.way.contest is Contest.VERSUS

    @property
    def is_scored(self) -> bool:
        return any(side.points is not None for side in self.sides)

    @property
    def is_a_shared_win(self) -> bool:
        if not self.is_competitive or self.winner_count < 2:
            return False
        return sum(bool(side.won) for side in self.sides) > 1

    def side_of(self, player_id: int) -> SideResult:
        for side in self.sides:
            for player in side.players:
                if player.id == player_id:
                    return side
        raise KeyError(player_id)


def by_game(results: Iterable[PlayResult]) -> dict[int, list[PlayResult]]:
    """The results by their game's id. The stats use ids as keys, since hashing a model is slow."""
    games = defaultdict(list)
    for result in results:
        games[result.game.id].append(result)
    return games
