"""The last few nights' plays, from which a line-up guesses its people, its place and its fields.

They come from the database and not from the stats, so that starting a game never waits for those.
"""

from collections import defaultdict
from collections.abc import Sequence
from itertools import groupby
from operator import itemgetter
from typing import NamedTuple

from django.db.models import Exists, OuterRef

from journal.models import Game, Group, Play
from journal.models.plays import PlayQuerySet

_NIGHTS_OF_A_GROUP = 30
_NIGHTS_OF_A_GAME = 5
_FADING = 0.96  # Each night counts for this much of the night after it.
_SAME_GAME = 4
_SAME_PLACE = 2
_USUAL = 2 / 3  # A place with a smaller share of the nights would too often be saved by mistake.


class PastSeat(NamedTuple):
    pk: int
    side: int
    player: int | None
    guest_name: str
    turn: int | None


class PastPlay(NamedTuple):
    pk: int
    night: int
    game: int
    place: str | None
    win_rule: str
    is_coop: bool
    minutes: int | None
    rounds: int | None
    seats: list[PastSeat]

    @property
    def sides(self) -> str:
        """How its people were split, as the line-up's choice of that name says it."""
        if self.is_coop:
            return "coop"
        return "teams" if len({seat.side for seat in self.seats}) < len(self.seats) else "alone"


class Places(NamedTuple):
    usual: str  # It is "" if the group has no usual place.
    likely: list[str]  # The likeliest comes first.


class Company(NamedTuple):
    table: PastPlay | None  # This is the latest play of the likeliest set of people.
    chances: dict[int | None, float]  # The keys are the ids of players.


def plays_of_group(group: Group) -> list[PastPlay]:
    return _latest(group, Play.objects.kept(), _NIGHTS_OF_A_GROUP)


def plays_of_game(game: Game, of_group: Sequence[PastPlay]) -> list[PastPlay]:
    """A game that is played often has enough plays among the group's, which are read already."""
    plays = [play for play in of_group if play.game == game.pk]
    if not game.pk or len({play.night for play in plays}) >= _NIGHTS_OF_A_GAME:
        return plays
    return _latest(game.group, Play.objects.kept().filter(game=game), _NIGHTS_OF_A_GAME)


def places(plays: Sequence[PastPlay]) -> Places:
    nights = [
        dict.fromkeys(play.place for play in of_night if play.place)
        for _night, of_night in groupby(plays, lambda play: play.night)
    ]
    weights: dict[str, float] = defaultdict(float)
    for age, of_night in enumerate(nights):
        for place in of_night:
            weights[place] += _FADING**age
    likely = sorted(weights, key=weights.__getitem__, reverse=True)
    whole = sum(_FADING**age for age in range(len(nights)))
    is_usual = likely and weights[likely[0]] >= _USUAL * whole
    return Places(likely[0] if is_usual else "", likely)


def company(plays: Sequence[PastPlay], game: Game, place: str) -> Company:
    """Weighs each play by how recent it is, and by whether it has this game and this place."""
    chances: dict[int | None, float] = defaultdict(float)
    weights: dict[object, float] = defaultdict(float)
    tables: dict[object, PastPlay] = {}
    ages = {night: age for age, night in enumerate(dict.fromkeys(play.night for play in plays))}
    for play in plays:
        weight = _FADING ** ages[play.night]
        weight *= _SAME_GAME if play.game == game.pk else 1
        weight *= _SAME_PLACE if play.place == place else 1
        for seat in play.seats:
            chances[seat.player] += weight
        if people := frozenset(seat.player or seat.guest_name for seat in play.seats):
            tables.setdefault(people, play)
            weights[people] += weight
    likeliest = max(weights, key=weights.__getitem__, default=None)
    return Company(tables.get(likeliest), chances)


def _latest(group: Group, plays: PlayQuerySet, count: int) -> list[PastPlay]:
    """Returns the newest first. Going back night by night is quicker than sorting every play."""
    nights = group.nights.filter(Exists(plays.filter(night=OuterRef("pk"))))[:count]
    in_order = plays.filter(night__in=nights).order_by(
        "-night__date", "-position", "-pk", "sides__position", "sides__seats__position"
    )
    of_play = ("pk", "night", "game", "place__name", "win_rule", "is_coop", "minutes", "rounds")
    of_seat = ("pk", "side__position", "player", "guest_name", "turn")
    rows = in_order.values_list(*of_play, *(f"sides__seats__{name}" for name in of_seat))
    split = len(of_play)
    return [
        PastPlay._make([*facts, [PastSeat(*row[split:]) for row in seats if row[split]]])
        for facts, seats in groupby(rows, itemgetter(slice(split)))
    ]
