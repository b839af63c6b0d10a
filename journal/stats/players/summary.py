"""What a player's page says about them."""

import datetime
from collections import Counter, defaultdict
from collections.abc import Sequence
from copy import copy
from dataclasses import dataclass
from decimal import Decimal
from itertools import chain
from typing import NamedTuple

from journal.models import Game, Player
from journal.stats.history.results import Contest, PlayResult, SideResult, Way, by_game
from journal.stats.tallies.h_index import h_index
from journal.stats.tallies.samples import plays_needed
from journal.stats.tallies.scores import comparer, usual_way, way_of
from journal.stats.tallies.standings import CoopAndSoloTally, Showing, WinCount

_LOSSES_FOR_A_NEMESIS = 3


@dataclass
class Rivalry:
    """How often a player has finished ahead of, level with and behind one opponent."""

    opponent: Player
    ahead: int = 0
    level: int = 0
    behind: int = 0

    @property
    def meetings(self) -> int:
        return self.ahead + self.level + self.behind


@dataclass(frozen=True)
class GameStanding:
    game: Game
    standing: Showing
    best: Decimal | None
    coop: WinCount
    solo: WinCount


class Companion(NamedTuple):
    player: Player
    plays: int


@dataclass(frozen=True)
class PlayerSummary:
    standing: Showing
    dates: frozenset[datetime.date]
    games: list[GameStanding]  # The game in which they win most above chance comes first.
    rivalries: list[Rivalry]
    coop: WinCount
    solo: WinCount
    company: list[Companion]  # Whoever shared most of their plays comes first.

    @property
    def most_played(self) -> list[GameStanding]:
        return sorted(self.games, key=lambda row: -row.standing.plays)

    @property
    def h_index(self) -> int:
        return h_index(row.standing.plays for row in self.games)

    @property
    def nemeses(self) -> list[Rivalry]:
        return _nemeses(self.rivalries)


class _GameCounts(NamedTuple):
    game: Game
    standing: Showing
    bests: dict[Way, Decimal]
    coop_and_solo: CoopAndSoloTally

    def add(self, result: PlayResult, own: SideResult) -> None:
        self.standing.count(result, own.won, is_blank=own.is_blank)
        if own.score is not None:
            best = self.bests.get(result.way)
            if best is None or comparer(result.way)(own.score, best):
                self.bests[result.way] = own.score


class PlayerTally:
    def __init__(self, player_id: int) -> None:
        self._player_id = player_id
        self._standing = Showing()
        self._coop_and_solo = CoopAndSoloTally()
        self._dates: set[datetime.date] = set()
        self._games: dict[int, _GameCounts] = {}
        # These count everyone's plays, not only theirs.
        self._ways: dict[int, Counter[Way]] = defaultdict(Counter)
        self._rivalries: dict[int, Rivalry] = {}
        self._people: dict[int, Player] = {}
        self._plays_with: Counter[int] = Counter()

    def add(self, results: Sequence[PlayResult]) -> None:
        player_id = self._player_id
        for game_id, plays in by_game(results).items():
            self._ways[game_id].update(map(way_of, plays))
        results = [result for result in results if player_id in result.player_ids]
        self._dates.update(result.date for result in results)
        self._coop_and_solo.add(results)
        for game_id, plays in by_game(results).items():
            if game_id not in self._games:
                self._games[game_id] = _GameCounts(plays[0].game, Showing(), {}, CoopAndSoloTally())
            self._games[game_id].coop_and_solo.add(plays)
        self._count_company(results)
        for result in results:
            own = result.side_of(player_id)
            self._standing.count(result, own.won, is_blank=own.is_blank)
            self._games[result.game.id].add(result, own)
            if result.is_competitive and not own.is_blank:
                self._count_rivalries(own, result.sides)

    def summary(self) -> PlayerSummary:
        games = []
        for game_id, (game, standing, bests, apart) in self._games.items():
            best = bests.get(usual_way(self._ways[game_id]))
            coop, solo = apart.of(Contest.COOP), apart.of(Contest.SOLO)
            games.append(GameStanding(game, copy(standing), best, coop, solo))
        games.sort(key=_best_first)
        rivalries = list(map(copy, self._rivalries.values()))
        rivalries.sort(key=lambda rivalry: (-rivalry.meetings, rivalry.opponent.id))
        return PlayerSummary(
            standing=copy(self._standing),
            dates=frozenset(self._dates),
            games=games,
            rivalries=rivalries,
            coop=self._coop_and_solo.of(Contest.COOP),
            solo=self._coop_and_solo.of(Contest.SOLO),
            company=[
                Companion(self._people[pk], plays)
                for pk, plays in sorted(self._plays_with.items(), key=_most_first)
                if pk != self._player_id
            ],
        )

    def _count_company(self, results: Sequence[PlayResult]) -> None:
        self._plays_with.update(chain.from_iterable(result.player_ids for result in results))
        for result in results:
            if not self._people.keys() >= result.player_ids:
                self._people |= {each.id: each for side in result.sides for each in side.players}

    def _count_rivalries(self, own: SideResult, sides: Sequence[SideResult]) -> None:
        for side in sides:
            if side is own or side.is_blank:
                continue
            outcome = own.against(side)
            for opponent in side.players:
                if opponent.id not in self._rivalries:
                    self._rivalries[opponent.id] = Rivalry(opponent)
                rivalry = self._rivalries[opponent.id]
                if outcome == 1:
                    rivalry.ahead += 1
                elif outcome == 0:
                    rivalry.behind += 1
                else:
                    rivalry.level += 1


def _most_first(count: tuple[int, int]) -> tuple[int, int]:
    player_id, plays = count
    return -plays, player_id


def _best_first(row: GameStanding) -> tuple[bool, float, int]:
    return not row.standing.contests, -row.standing.above_expected, -row.standing.plays


def _nemeses(rivalries: Sequence[Rivalry]) -> list[Rivalry]:
    """Of the opponents who usually beat the player, those who do so most reliably."""
    needed = plays_needed(each.meetings for each in rivalries)
    losing = [
        each
        for each in rivalries
        if each.meetings >= needed
        and each.behind >= _LOSSES_FOR_A_NEMESIS
        and each.behind > each.ahead
    ]
    worst = max((each.behind / each.meetings for each in losing), default=0)
    return [each for each in losing if each.behind / each.meetings == worst]
