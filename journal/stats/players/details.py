"""A player's roles, partners and hours."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from journal.models import Game, Player, Role
from journal.stats.games.details import FEWEST_TO_RANK
from journal.stats.history.results import Contest, PlayResult
from journal.stats.tallies.samples import plays_needed


class Partner(NamedTuple):
    player: Player
    contest: Contest  # Wins in co-op are never added to wins as a team.
    wins: int
    plays: int


class RolesOfAGame(NamedTuple):
    game: Game
    favourites: list[Role]
    times: int  # The player has had each favourite this many times.
    untried: list[Role]  # Only others have had these.


class Tastes(NamedTuple):
    minutes: int
    timed: int
    games: list[RolesOfAGame]  # The game in which they have had most roles comes first.
    best_partners: list[Partner]


class TastesTally:
    def __init__(self, player_id: int) -> None:
        self._player_id = player_id
        self._minutes = 0
        self._timed = 0
        self._games: dict[int, Game] = {}
        # It has everyone's roles, by game.
        self._roles: dict[int, dict[int, Role]] = defaultdict(dict)
        self._had: dict[int, Counter[int]] = defaultdict(Counter)
        self._partners: dict[tuple[int, Contest], Partner] = {}

    def add(self, results: Sequence[PlayResult]) -> None:
        for result in results:
            self._add_roles(result)
            if self._player_id in result.player_ids:
                self._add_own(result)

    def summary(self) -> Tastes:
        games = sorted(self._games, key=lambda pk: -self._had[pk].total())
        partners = self._partners.values()
        needed = plays_needed((each.plays for each in partners), FEWEST_TO_RANK)
        ranked = [each for each in partners if each.plays >= needed and each.wins]
        best = max((partner.wins / partner.plays for partner in ranked), default=0)
        return Tastes(
            minutes=self._minutes,
            timed=self._timed,
            games=[self._roles_of(game_id) for game_id in games],
            best_partners=[partner for partner in ranked if partner.wins / partner.plays == best],
        )

    def _add_roles(self, result: PlayResult) -> None:
        for side in result.sides:
            for seat in side.seats:
                for role in seat.roles:
                    self._roles[result.game.id][role.id] = role
                    if seat.player and seat.player.id == self._player_id:
                        self._games[result.game.id] = result.game
                        self._had[result.game.id][role.id] += 1

    def _add_own(self, result: PlayResult) -> None:
        if result.minutes:
            self._minutes += result.minutes
            self._timed += 1
        side = result.side_of(self._player_id)
        if side.won is None or side.is_blank:
            return
        contest = result.way.contest
        for other in side.players:
            if other.id != self._player_id:
                key = (other.id, contest)
                before = self._partners.get(key) or Partner(other, contest, wins=0, plays=0)
                wins = before.wins + bool(side.won)
                self._partners[key] = Partner(other, contest, wins, before.plays + 1)

    def _roles_of(self, game_id: int) -> RolesOfAGame:
        roles = self._roles[game_id]
        had = self._had[game_id]
        most = max(had.values())
        favourites = [roles[pk] for pk, times in had.items() if times == most]
        untried = [role for pk, role in roles.items() if pk not in had]
        return RolesOfAGame(self._games[game_id], favourites, most, untried)
