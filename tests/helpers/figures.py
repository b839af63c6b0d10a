"""Every figure of a journal, in a form that can be compared, and a plain count to check them by."""

import dataclasses
import datetime
import inspect
import pkgutil
from collections import Counter
from importlib import import_module

from django.db.models import Model

import journal
import scorepad
from journal.filters.rules import is_in_campaign
from journal.keepsakes.memories import MilestoneTally
from journal.models import Campaign
from journal.plays.outcomes import headline
from journal.stats.games.details import DetailsTally, PartTally
from journal.stats.games.highlights import BestsTally
from journal.stats.games.past_seating import HabitsTally
from journal.stats.games.reminders import ReminderTally
from journal.stats.games.summary import GameTally
from journal.stats.games.usage import UsageTally
from journal.stats.games.wins import WinsTally
from journal.stats.group.places import PlacesTally
from journal.stats.group.ratings import LeaderboardTally
from journal.stats.group.seasons import SeasonTally
from journal.stats.group.summary import GroupTally
from journal.stats.group.years import ReviewTally
from journal.stats.history.cache import Tally
from journal.stats.history.results import PlayResult
from journal.stats.history.selection import ALL_TIME, EVERY_PLAY, Rule, Selection, Span
from journal.stats.players.details import TastesTally
from journal.stats.players.summary import PlayerTally
from journal.stats.tallies.first_plays import FirstPlaysTally
from journal.stats.tallies.standings import StandingsTally
from journal.stats.tallies.trends import TrendTally
from scorepad.arboretum.stats import ArboretumTally

_MARCH = Span(datetime.date(2025, 3, 1), datetime.date(2025, 3, 31))


def _once(group):
    return [()]


def _each_game(group):
    return [(game.pk,) for game in group.games.all()]


def _games(group):
    return [Selection.of_game(game.pk) for game in group.games.all()]


def _games_and_campaigns(group):
    campaigns = Campaign.objects.filter(group=group).values_list("pk", flat=True)
    rules = [Rule(is_in_campaign, frozenset([pk])) for pk in campaigns]
    return [*_games(group), *(Selection(rules=frozenset([rule])) for rule in rules)]


def _arboretum(group):
    return [Selection.of_game(game.pk) for game in group.games.filter(name="Arboretum")]


# For each tally, the arguments to try it with.
ARGUMENTS = {
    GroupTally: _once,
    StandingsTally: _once,
    LeaderboardTally: _once,
    HabitsTally: _once,
    ReminderTally: _once,
    UsageTally: _once,
    WinsTally: _once,
    PlacesTally: _once,
    MilestoneTally: _once,
    GameTally: _once,
    BestsTally: _once,
    FirstPlaysTally: lambda group: [(None,), *group.players.values_list("pk")],
    DetailsTally: _once,
    ArboretumTally: _once,
    PlayerTally: lambda group: group.players.values_list("pk"),
    TastesTally: lambda group: group.players.values_list("pk"),
    SeasonTally: _once,
    ReviewTally: lambda group: [
        (span,) for span in (_MARCH, Span.of_year(2025), Span.of_year(group.night_date().year))
    ],
}
# For each tally that is not meant for all plays, the selections to try it on.
SELECTIONS = {
    GameTally: _games,
    BestsTally: _games,
    DetailsTally: _games_and_campaigns,
    ArboretumTally: _arboretum,
}
# No page asks for these by themselves. Each is compared as a part of the tally beside it.
PARTS = {TrendTally: GameTally, PartTally: DetailsTally}


def tallies_in_the_source():
    """Whatever has the methods of a tally, however it is named."""
    found = set()
    for package in (journal, scorepad):
        for module in pkgutil.walk_packages(package.__path__, f"{package.__name__}."):
            if "def summary(" in _source_of(module):
                members = inspect.getmembers(import_module(module.name), inspect.isclass)
                found |= {kind for _name, kind in members if _is_a_tally(kind)}
    return found


def of(group, history):
    return {
        (kind.__name__, arguments, among, span): _plain(
            history.summarise(kind, *arguments, among=among.during(span))
        )
        for kind, arguments_for in ARGUMENTS.items()
        for arguments in arguments_for(group)
        for among in (SELECTIONS[kind](group) if kind in SELECTIONS else [EVERY_PLAY])
        for span in (ALL_TIME, _MARCH)
    }


def as_tallied(group, history):
    counts = Counter()
    for player in group.players.all():
        own = history.summarise(PlayerTally, player.pk)
        counts["plays", player.pk] = own.standing.plays
        counts["wins", player.pk] = own.standing.wins
        counts["co-op wins", player.pk] = own.coop.wins
        counts["solo wins", player.pk] = own.solo.wins
        counts["wins by game", player.pk] = sum(game.standing.wins for game in own.games)
    for standing in history.summarise(StandingsTally):
        counts["wins in the list", standing.player.pk] = standing.wins
    for entrant in history.summarise(SeasonTally):
        counts["wins in a season", entrant.player.pk] = entrant.wins
    for result in history.results:
        counts["scores", result.id] = sum(side.score is not None for side in result.sides)
    return +counts


def as_read_from_results(group):
    """What someone would count who read each play's own page. It uses nothing of the stats."""
    counts = Counter()
    for play in group.plays.finished().filter(in_stats=True).with_results():
        sides = play.sides.all()
        people = [side for side in sides if not all(seat.is_bot for seat in side.seats.all())]
        words = headline(play)
        is_won = words.endswith((" wins", " win", " share it", "Won together"))
        kinds = ["wins", "wins by game", "wins in the list", "wins in a season"]
        if play.is_coop or len(people) < 2:
            kinds = ["co-op wins" if play.is_coop else "solo wins"]
        for seat in play.seats():
            if seat.player and not seat.is_bot:
                counts["plays", seat.player_id] += 1
                for kind in kinds:
                    counts[kind, seat.player_id] += is_won and bool(seat.side.won)
        is_perfect = play.win_rule == "lowest" and len(sides) == 1 and sides[0].won is not False
        has_scores = play.has_points and (is_perfect or any(side.score for side in sides))
        if has_scores and words != "Left unfinished":
            counts["scores", play.pk] = sum(side.score is not None for side in people)
    return +counts


def _source_of(module):
    spec = module.module_finder.find_spec(module.name)
    return spec.loader.get_source(module.name) or ""


def _is_a_tally(kind):
    return kind is not Tally and hasattr(kind, "add") and hasattr(kind, "summary")


def _plain(value):
    """Records are equal by their ids alone, which would hide a name that is out of date."""
    if isinstance(value, Model):
        return type(value).__name__, value.pk, str(value)
    if isinstance(value, PlayResult):
        return value.id, value.date, _plain(value.game)
    if dataclasses.is_dataclass(value):
        return [_plain(getattr(value, field.name)) for field in dataclasses.fields(value)]
    if isinstance(value, dict):
        return {_plain(key): _plain(each) for key, each in value.items()}
    if isinstance(value, list | tuple):
        return tuple(map(_plain, value))
    return value
