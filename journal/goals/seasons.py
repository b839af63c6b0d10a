"""A season's table, its leaders, and the titles that a player has won."""

from collections.abc import Sequence

from journal.filters.stored import with_conditions
from journal.goals.choosing import filter_in_period
from journal.models import Player, Season
from journal.stats.group.seasons import Entrant, SeasonTally
from journal.stats.history.cache import History
from journal.stats.history.results import PlayResult


def table_of(season: Season, history: History) -> list[Entrant]:
    return history.summarise(SeasonTally, among=filter_in_period(season, history).selection)


def contests_of(season: Season, history: History) -> list[PlayResult]:
    """The plays that gave points."""
    plays = filter_in_period(season, history).plays
    return [play for play in plays if play.in_stats and play.is_competitive]


def leaders_of(table: Sequence[Entrant]) -> list[Player]:
    return [entrant.player for entrant in table if entrant.rank == 1]


def titles_of(player: Player, history: History) -> list[Season]:
    """The seasons that are over and that the player won."""
    group = player.group
    over = with_conditions(group.seasons.filter(deleted_at=None, ends_on__lt=group.night_date()))
    return [season for season in over if player in leaders_of(table_of(season, history))]
