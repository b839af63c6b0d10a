"""What a player's page says about them."""

import datetime
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from decimal import Decimal

from journal.models import Game, Player
from journal.stats.games import WinCount, win_count
from journal.stats.results import Contest, PlayResult, by_game
from journal.stats.scores import Scores
from journal.stats.standings import Standing, standings

_LOSSES_FOR_A_NEMESIS = 3


@dataclass
class Rivalry:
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
    standing: Standing
    best: Decimal | None


@dataclass(frozen=True)
class PlayerSummary:
    standing: Standing
    nights: int
    games: list[GameStanding]  # Furthest above expected first.
    rivalries: list[Rivalry]
    nemesis: Rivalry | None
    coop: WinCount
    solo: WinCount


def summarise_player(
    player: Player, results: Sequence[PlayResult], watched: Iterable[datetime.date] = ()
) -> PlayerSummary:
    """`results` are the plays that they sat in."""
    games = []
    for game, plays in by_game(results).items():
        best = Scores(plays).personal_bests().get(player)
        games.append(GameStanding(game, _standing(player, plays), best.score if best else None))
    games.sort(key=lambda g: (not g.standing.wins, -g.standing.above_expected, -g.standing.plays))
    rivalries = _rivalries(player, results)
    feared = [r for r in rivalries if r.behind >= _LOSSES_FOR_A_NEMESIS and r.behind > r.ahead]
    return PlayerSummary(
        standing=_standing(player, results),
        nights=len({*watched, *(result.date for result in results)}),
        games=games,
        rivalries=rivalries,
        nemesis=max(feared, key=lambda rivalry: rivalry.behind / rivalry.meetings, default=None),
        coop=win_count(results, Contest.COOP),
        solo=win_count(results, Contest.SOLO),
    )


def _standing(player: Player, results: Sequence[PlayResult]) -> Standing:
    return next((s for s in standings(results) if s.player == player), Standing(player))


def _rivalries(player: Player, results: Sequence[PlayResult]) -> list[Rivalry]:
    found: dict[Player, Rivalry] = {}
    for result in results:
        own = next((side for side in result.sides if player in side.players), None)
        if not own or not result.is_competitive:
            continue
        for side in result.sides:
            outcome = own.against(side)
            for opponent in () if side is own else side.players:
                rivalry = found.setdefault(opponent, Rivalry(opponent))
                rivalry.ahead += outcome == 1
                rivalry.behind += outcome == 0
                rivalry.level += outcome not in (0, 1)
    return sorted(found.values(), key=lambda rivalry: (-rivalry.meetings, rivalry.opponent.pk))
