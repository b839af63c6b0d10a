"""Who has won each game, for all of a journal's games at once."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from journal.stats.history.results import Contest, PlayResult, by_game
from journal.stats.tallies.standings import CoopAndSoloTally, Standing, StandingsTally, WinCount


class Wins(NamedTuple):
    table: list[Standing]
    coop: WinCount
    solo: WinCount


class WinsTally:
    def __init__(self) -> None:
        self._standings: dict[int, StandingsTally] = defaultdict(StandingsTally)
        self._apart: dict[int, CoopAndSoloTally] = defaultdict(CoopAndSoloTally)

    def add(self, results: Sequence[PlayResult]) -> None:
        for game, own in by_game(results).items():
            self._standings[game].add(own)
            self._apart[game].add(own)

    def summary(self) -> dict[int, Wins]:
        """Each game's wins, by the game's id."""
        return {
            game: Wins(
                self._standings[game].summary(), tally.of(Contest.COOP), tally.of(Contest.SOLO)
            )
            for game, tally in self._apart.items()
        }
