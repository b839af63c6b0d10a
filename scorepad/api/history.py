"""The routes that read nights, games, players and figures."""

from django.db.models import Prefetch
from django.http import HttpRequest
from ninja import Query, Router

from journal import access
from journal.filters.nights import FoundNights
from journal.models import Play, Watcher
from journal.stats.group.places import PlacesTally
from journal.stats.group.ratings import LeaderboardTally, Rated
from journal.stats.group.summary import GroupTally
from journal.stats.tallies.standings import Standing, StandingsTally
from scorepad.api import outputs
from scorepad.api.inputs import Day
from scorepad.api.routing import (
    TAKES_A_FILTER,
    Paging,
    address_before,
    answers,
    filter_of,
)
from scorepad.system.api_errors import ApiError

router = Router(tags=["The journal"])


class NightPaging(Paging):
    before: Day | None = None


@router.get("/nights/", response=answers({200: outputs.Nights}), openapi_extra=TAKES_A_FILTER)
def list_nights(request: HttpRequest, paging: Query[NightPaging]) -> outputs.Nights:
    """The nights that the History's filter finds, newest first."""
    found = FoundNights(filter_of(request, NightPaging.model_fields))
    limit = paging.limit
    nights = found.newest(limit + 1, paging.before).prefetch_related(
        Prefetch("plays", Play.objects.finished().select_related("place")),
        Prefetch("watchers", Watcher.objects.select_related("player").order_by("pk")),
    )
    shown = [outputs.Night.of(night) for night in nights[: limit + 1]]
    following = address_before(request, str(shown[limit - 1].date)) if shown[limit:] else None
    return outputs.Nights(count=found.count(), next=following, results=shown[:limit])


@router.get("/games/", response=answers({200: outputs.Games}))
def list_games(request: HttpRequest) -> outputs.Games:
    """Every game and expansion, by name."""
    _refuse_a_query(request)
    games = access.group(request).games.filter(deleted_at=None).order_by("name_key", "pk")
    facts = [name for name in outputs.Game.model_fields if name != "id"]
    return outputs.Games(
        results=[outputs.Game(id=row.pop("uid"), **row) for row in games.values("uid", *facts)]
    )


@router.get("/players/", response=answers({200: outputs.Players}))
def list_players(request: HttpRequest) -> outputs.Players:
    """Every player and bot, by name."""
    _refuse_a_query(request)
    players = [
        outputs.Player(
            id=player.uid,
            name=player.name,
            colour=player.colour,
            is_bot=player.is_bot,
            is_archived=bool(player.archived_at),
            tags=player.tags,
        )
        for player in access.group(request).players.order_by("name_key", "pk")
    ]
    return outputs.Players(results=players)


@router.get("/figures/", response=answers({200: outputs.Figures}), openapi_extra=TAKES_A_FILTER)
def get_figures(request: HttpRequest) -> outputs.Figures:
    """What the Stats page counts, for the plays that the History's filter finds."""
    chosen = filter_of(request)
    history, among = chosen.history, chosen.selection
    summary = history.summarise(GroupTally, among=among)
    places = history.summarise(PlacesTally, among=among)
    board = {
        row.standing.player.pk: row for row in history.summarise(LeaderboardTally, among=among)
    }
    standings = history.summarise(StandingsTally, among=among)
    return outputs.Figures(
        plays=summary.plays,
        nights=summary.nights,
        h_index=summary.h_index,
        minutes=places.minutes,
        timed_plays=places.timed,
        players=[_player_figures(each, board.get(each.player.pk)) for each in standings],
        games=[
            outputs.GameFigures(
                id=game.uid, name=game.name, plays=plays, last_played=summary.last_played[game]
            )
            for game, plays in summary.most_played
        ],
        places=[
            outputs.PlaceFigures(
                id=each.place.uid, name=each.place.name, plays=each.plays, minutes=each.minutes
            )
            for each in places.places
        ],
    )


def _player_figures(standing: Standing, rated: Rated | None) -> outputs.PlayerFigures:
    return outputs.PlayerFigures(
        id=standing.player.uid,
        name=standing.player.name,
        plays=standing.plays,
        contests=standing.contests,
        wins=standing.wins,
        win_percent=standing.win_percent,
        expected_wins=standing.expected_wins,
        streak=standing.streak,
        longest_streak=standing.longest_streak,
        rating=rated.rating if rated else None,
        rank=rated.rank if rated else None,
    )


def _refuse_a_query(request: HttpRequest) -> None:
    """A filter that was passed over would look as if everything matched it."""
    for name in request.GET:
        raise ApiError(name, "This list takes no parameters. /api/figures/ takes a filter.", 400)
