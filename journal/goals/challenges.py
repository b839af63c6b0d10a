"""How far a challenge has come."""

import datetime
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from math import ceil
from typing import NamedTuple

from django.db.models import QuerySet

from journal.filters.stored import with_conditions
from journal.goals.choosing import filter_in_period
from journal.language.locales import sort_key
from journal.models import Challenge, Game, Group, Play
from journal.stats.games.usage import UNUSED, UsageTally
from journal.stats.history.cache import History, history_of
from journal.stats.history.results import PlayResult
from journal.stats.history.selection import Selection, Span

_MOST_CELLS = 500
_Kind = Challenge.Kind


class Line(NamedTuple):
    game: Game | None  # None is a place that no game has taken yet.
    plays: int


@dataclass(frozen=True)
class Progress:
    lines: list[Line]  # The most played game comes first.
    each: int  # No more than this many plays of any one game count.
    target: int
    plays: list[PlayResult]  # These are the plays of the lines, oldest first.

    @property
    def done(self) -> int:
        return min(sum(line.plays for line in self.lines), self.target)

    @property
    def counted(self) -> list[PlayResult]:
        """The plays behind `done`. The lines of a number of plays go on after it is reached."""
        return self.plays[: self.done]

    @property
    def is_complete(self) -> bool:
        return self.done == self.target > 0

    @property
    def plays_in_a_cell(self) -> int:
        return max(ceil(self.target / _MOST_CELLS), 1)

    def cells(self) -> list[Game | None]:
        """The challenge's grid, with the game that completed each cell that is filled."""
        filled = [game for game, plays in self.lines for _ in range(plays)][: self.done]
        cells = []
        for start in range(0, self.target, self.plays_in_a_cell):
            end = min(start + self.plays_in_a_cell, self.target)
            cells.append(filled[end - 1] if end <= len(filled) else None)
        return cells


def running_on(group: Group, date: datetime.date) -> QuerySet[Challenge]:
    running = group.challenges.filter(deleted_at=None, starts_on__lte=date, ends_on__gte=date)
    return with_conditions(running)


def progress_of(challenge: Challenge, history: History) -> Progress:
    rule = _Rule(challenge, history)
    return rule.progress(rule.plays)


def challenges_moved(play: Play) -> list[tuple[Challenge, Progress]]:
    """Each challenge that this play moved on, as it stood straight afterwards."""
    moved = []
    for challenge in running_on(play.group, play.night.date):
        rule = _Rule(challenge, history_of(play.group))
        play_ids = [result.id for result in rule.plays]
        if play.pk not in play_ids:
            continue
        index = play_ids.index(play.pk)
        before = rule.progress(rule.plays[:index])
        after = rule.progress(rule.plays[: index + 1])
        if after.done > before.done:
            moved.append((challenge, after))
    return moved


class _Rule:
    """Finds the plays that count for a challenge, and works out how far any of them take it."""

    def __init__(self, challenge: Challenge, history: History) -> None:
        self._challenge = challenge
        self._history = history
        chosen = filter_in_period(challenge, history)
        if challenge.kind == _Kind.UNPLAYED:  # The shelf is its list.
            chosen = chosen.without("game")
        self._people = chosen.values("player")
        listed = list(Game.objects.filter(pk__in=chosen.values("game")).order_by("pk"))
        self._is_listed = bool(listed) or challenge.kind == _Kind.UNPLAYED
        # With no number and no list, a filter of owned games asks for every one of them.
        has_no_number = challenge.kind != _Kind.PLAYS and not challenge.game_count
        if has_no_number and chosen.has("owner") and not self._is_listed:
            listed = self._playable(Game.objects.filter(pk__in=chosen.owned_games()))
            self._is_listed = True
        must_be_new = challenge.kind in (_Kind.NEW, _Kind.UNPLAYED)
        self._played_already = self._played_before() if must_be_new else set()
        games = self._playable(challenge.shelf()) if challenge.kind == _Kind.UNPLAYED else listed
        excluded = self._played_already | chosen.values("without_game")
        self._listed = {
            game.pk: game for game in games if game.pk not in excluded and not game.deleted_at
        }
        self.plays = [play for play in chosen.plays if play.in_stats and self._counts(play.game.id)]

    def progress(self, plays: Sequence[PlayResult]) -> Progress:
        challenge = self._challenge
        each = challenge.play_count
        games = {result.game.id: result.game for result in plays} | self._listed
        counts = Counter(result.game.id for result in plays)
        # The sort is stable, so of games that are level the first to be played stays ahead.
        lines = [Line(game, min(counts[pk], each)) for pk, game in games.items()]
        lines.sort(key=lambda line: -line.plays)
        if challenge.kind == _Kind.PLAYS:
            return Progress(lines, each, each, _plays_in(lines, plays))
        wanted = challenge.game_count or 0
        if self._is_listed:
            wanted = challenge.games_asked_of(len(self._listed))
        empty_lines = [Line(None, 0)] * (wanted - len(lines))
        lines = lines[:wanted] + empty_lines
        return Progress(lines, each, wanted * each, _plays_in(lines, plays))

    def _counts(self, game_id: int) -> bool:
        return game_id in self._listed if self._is_listed else game_id not in self._played_already

    def _played_before(self) -> set[int]:
        """The games that the group or, if the filter names people, every one of them had played."""
        eve = self._challenge.starts_on - datetime.timedelta(days=1)
        uses = self._history.summarise(UsageTally, among=Selection(Span(end=eve)))
        return {pk for pk, use in uses.items() if use.plays and self._people <= use.player_ids}

    def _playable(self, games: QuerySet[Game]) -> list[Game]:
        uses = self._history.summarise(
            UsageTally, among=Selection(Span(end=self._challenge.ends_on))
        )
        return [
            game
            for game in sorted(games, key=sort_key)
            if not uses.get(game.pk, UNUSED).is_only_an_expansion(game)
        ]


def _plays_in(lines: list[Line], plays: Sequence[PlayResult]) -> list[PlayResult]:
    """Each game's earliest plays, as many as its line has."""
    left = Counter({line.game.pk: line.plays for line in lines if line.game})
    taken = []
    for play in plays:
        if left[play.game.id]:
            left[play.game.id] -= 1
            taken.append(play)
    return taken
