"""A night's plays as the book and its picture show them, with repeats folded."""

from collections.abc import Hashable, Iterable
from typing import NamedTuple

from journal.models import Game, Play, Scenario
from journal.plays.outcomes import headline_for_repeats, outcomes_of
from journal.plays.repeats import folded


class Repeats(NamedTuple):
    """One play, or all of a night's plays of one game."""

    plays: list[Play]

    @property
    def game(self) -> Game:
        return self.plays[0].game

    @property
    def title(self) -> str:
        return f"{self.game} ×{len(self.plays)}" if len(self.plays) > 1 else str(self.game)

    @property
    def headline(self) -> str:
        return headline_for_repeats([outcomes_of(play) for play in self.plays])

    @property
    def people(self) -> list[str]:
        return [*dict.fromkeys(seat.name for play in self.plays for seat in play.seats())]

    @property
    def scenarios(self) -> list[Scenario]:
        return [*dict.fromkeys(each for play in self.plays for each in play.scenarios.all())]

    @property
    def notes(self) -> str:
        return "\n".join(play.notes for play in self.plays if play.notes)

    @property
    def has_a_winner(self) -> bool:
        return any(play.winners() for play in self.plays)


def repeats_in(plays: Iterable[Play]) -> list[Repeats]:
    """Takes one night's plays, with their results. One that is still going on is not folded."""
    return [Repeats(run) for run in folded(plays, lambda play: play.game_id, _kind_of)]


def _kind_of(play: Play) -> Hashable:
    return (play.in_stats, play.is_coop, play.has_opponents) if play.finished_at else play.pk
