"""The one thing, if any, that the home page recalls."""

import datetime
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import chain
from typing import NamedTuple

from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from journal.keepsakes import albums
from journal.language.wording import join_names
from journal.models import Group, Photo
from journal.stats.history.cache import History, history_of
from journal.stats.history.results import PlayResult
from journal.stats.history.selection import Span
from journal.stats.tallies.standings import StandingsTally

_NEWS_FOR = datetime.timedelta(days=7)
_AROUND = datetime.timedelta(days=3)  # Groups meet on a weekday, and dates move through the week.
_STILL_PLAYING = datetime.timedelta(days=30)
_LATELY = datetime.timedelta(days=730)
_EARLY_MILESTONES = (100, 250, 500)  # After these, each thousand is one.
_ANNIVERSARY_YEARS = 5
_FEWEST_FOR_AN_ANNIVERSARY = 5
_SHORTEST_RECORD_STREAK = 4
_GAMES_NAMED = 3


class Memory(NamedTuple):
    heading: str
    words: str
    url: str
    photo: Photo | None = None


class _GameLife(NamedTuple):
    first: PlayResult
    last: PlayResult
    plays: int


class _RoundNumber(NamedTuple):
    play: PlayResult
    number: int
    is_of_its_game: bool  # Otherwise it is its number among all of the journal's plays.


class _Milestones(NamedTuple):
    latest: _RoundNumber | None
    games: list[_GameLife]


class MilestoneTally:
    def __init__(self) -> None:
        # It is by the game's id, with all games under None.
        self._counts: Counter[int | None] = Counter()
        self._first: dict[int, PlayResult] = {}
        self._last: dict[int, PlayResult] = {}
        self._latest: _RoundNumber | None = None

    def add(self, results: Sequence[PlayResult]) -> None:
        for result in results:
            self._first.setdefault(result.game.id, result)
            self._last[result.game.id] = result
            for game_id in (result.game.id, None):
                self._counts[game_id] += 1
                number = self._counts[game_id]
                if number in _EARLY_MILESTONES or number % 1000 == 0:
                    self._latest = _RoundNumber(result, number, is_of_its_game=game_id is not None)

    def summary(self) -> _Milestones:
        games = [
            _GameLife(self._first[pk], last, self._counts[pk]) for pk, last in self._last.items()
        ]
        return _Milestones(self._latest, sorted(games, key=lambda life: -life.plays))


def memory_of(group: Group) -> Memory | None:
    """The memory to show today. If there are several, it is the one of the rarest kind."""
    history, today = history_of(group), group.night_date()
    milestones = history.summarise(MilestoneTally)
    kinds = (
        _round_number(milestones, today),
        _anniversaries(milestones, today),
        _record_streak(history, today),
        _years_ago(group, history, today),
    )
    return next(chain(*kinds), None)


def _round_number(milestones: _Milestones, today: datetime.date) -> Iterator[Memory]:
    if not (milestones.latest and _is_news(milestones.latest.play.date, today)):
        return
    play, number, is_of_its_game = milestones.latest
    if is_of_its_game:
        words = ngettext(
            "You have played %(game)s %(number)s time.",
            "You have played %(game)s %(number)s times.",
            number,
        )
    else:
        words = _("%(game)s was play number %(number)s in this journal.")
    words %= {"game": play.game, "number": number}
    yield Memory(_("A milestone"), words, reverse("play", args=[play.uid]))


def _anniversaries(milestones: _Milestones, today: datetime.date) -> Iterator[Memory]:
    for first, last, plays in milestones.games:
        years = round((today - first.date).days / 365.25)
        is_round = years > 0 and years % _ANNIVERSARY_YEARS == 0
        is_alive = plays >= _FEWEST_FOR_AN_ANNIVERSARY and today - last.date <= _LATELY
        if is_round and is_alive and _is_news(_shifted(first.date, years), today):
            words = ngettext(
                "That is %(years)s year of %(game)s.", "That is %(years)s years of %(game)s.", years
            )
            words %= {"years": years, "game": first.game}
            yield Memory(_("A milestone"), words, first.game.get_absolute_url())


def _record_streak(history: History, today: datetime.date) -> Iterator[Memory]:
    table = history.summarise(StandingsTally)
    record = max((each.longest_streak for each in table), default=0)
    recent = history.within(Span(today - _STILL_PLAYING, today))
    if record < _SHORTEST_RECORD_STREAK:
        return
    for each in table:
        is_still_playing = any(each.player.id in result.player_ids for result in recent)
        if each.streak < record - 1 or not is_still_playing:
            continue
        if each.streak == record:
            words = _("%(count)s wins in a row for %(name)s. One more would be a new record.")
        else:
            words = _("%(count)s wins in a row for %(name)s. One more would equal the record.")
        words %= {"name": each.player, "count": each.streak}
        yield Memory(_("A record in reach"), words, each.player.get_absolute_url())


def _years_ago(group: Group, history: History, today: datetime.date) -> Iterator[Memory]:
    """Recalls the night of an earlier year nearest to today's date, or the older of two."""
    found = []
    first_year = min(history.years(), default=today.year)
    for years in range(1, today.year - first_year + 2):  # A week can span New Year.
        day = _shifted(today, -years)
        for result in history.within(Span(day - _AROUND, day + _AROUND)):
            found.append((abs(result.date - day), result.date, years))
    if not found:
        return
    distance, date, years = min(found)
    if distance:
        heading = ngettext("A year ago this week", "%(count)s years ago this week", years)
    else:
        heading = ngettext("A year ago tonight", "%(count)s years ago tonight", years)
    games = [*dict.fromkeys(result.game.name for result in history.within(Span(date, date)))]
    words = _("You played %(games)s.") % {"games": join_names(games[:_GAMES_NAMED])}
    night = group.nights.kept().get(date=date)
    photos = albums.best_of(albums.photos_of(group, Span(date, date)), 1)
    yield Memory(
        heading % {"count": years},
        str(night) if night.title else words,
        night.get_absolute_url(),
        photos[0] if photos else None,
    )


def _is_news(date: datetime.date, today: datetime.date) -> bool:
    return date <= today < date + _NEWS_FOR


def _shifted(date: datetime.date, years: int) -> datetime.date:
    """The same day so many years later. 29 February becomes 1 March."""
    return datetime.date(date.year + years, date.month, 1) + datetime.timedelta(date.day - 1)
