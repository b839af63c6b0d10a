"""Each game with its copies, its ratings and how much it is played."""

import datetime
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from decimal import Decimal
from typing import NamedTuple

from django.db.models import QuerySet

from journal.language.locales import sort_key
from journal.language.rounding import rounded
from journal.models import Copy, Game, Group, Player, Rating
from journal.stats.games.usage import UNUSED, UsageTally, Use, uses_of
from journal.stats.history.cache import History, history_of

OWNED, WISHED, HAD = Copy.Status.values


class Holding(NamedTuple):
    """A `Copy` that is read as a row, since a shelf can have thousands."""

    uid: str
    player: Player
    status: str
    price: Decimal | None
    currency: str
    acquired_on: datetime.date | None
    edition: str
    note: str
    wants_to_buy: bool


@dataclass(slots=True, eq=False)
class Box:
    """A game with all that the shelf knows of it: its use, copies, ratings and expansions."""

    game: Game
    use: Use
    copies: list[Holding] = field(default_factory=list)
    ratings: dict[Player, Decimal] = field(default_factory=dict)
    expansions: list["Box"] = field(default_factory=list, repr=False)

    @property
    def name(self) -> str:
        return self.game.name

    @property
    def status(self) -> str:
        return next((status for status in (OWNED, WISHED, HAD) if self.holders(status)), "")

    @property
    def owners(self) -> list[Player]:
        return self.holders(OWNED)

    @property
    def owned_since(self) -> datetime.date | None:
        dates = (copy.acquired_on for copy in self.copies if copy.status == OWNED)
        return min(filter(None, dates), default=None)

    @property
    def rating(self) -> Decimal | None:
        return mean(self.ratings.values())

    @property
    def minutes(self) -> int | None:
        return self.use.typical_minutes() or self.game.minutes

    @property
    def base_ids(self) -> set[int]:
        """The game that it is said to expand, and any that it was played with."""
        return {pk for pk in (self.game.base_id, *self.use.bases) if pk and pk != self.game.pk}

    @property
    def is_an_expansion(self) -> bool:
        return self.use.is_only_an_expansion(self.game)

    @property
    def is_unplayed(self) -> bool:
        return not (self.use.last_played or self.is_an_expansion) and bool(self.owners)

    def holders(self, status: str) -> list[Player]:
        return [*dict.fromkeys(copy.player for copy in self.copies if copy.status == status)]


def boxes_of(group: Group) -> list[Box]:
    """A box for each of the journal's games, from A to Z."""
    return _boxes(group, group.games.filter(deleted_at=None), history_of(group))


def boxes_on_shelf_of(player: Player) -> list[Box]:
    copies = player.copies.filter(deleted_at=None)
    games = player.group.games.filter(deleted_at=None, pk__in=copies.values("game"))
    return _boxes(player.group, games, history_of(player.group))


def box_of(game: Game, history: History) -> Box:
    """The game's box, with its expansions."""
    used = [pk for pk, use in history.summarise(UsageTally).items() if game.pk in use.bases]
    kept = game.group.games.filter(deleted_at=None)
    family = kept.filter(base=game) | kept.filter(pk__in=used) | Game.objects.filter(pk=game.pk)
    return next(box for box in _boxes(game.group, family, history) if box.game == game)


def without_nested_expansions(boxes: Sequence[Box]) -> list[Box]:
    """Leaves out each expansion whose base game is among the boxes, since it is shown under that.

    A list of games and any count that leads to that list both use this, so that they agree.
    """
    bases = {box.game.pk for box in boxes if not box.is_an_expansion}
    return [box for box in boxes if not (box.is_an_expansion and bases & box.base_ids)]


def mean(values: Iterable[Decimal]) -> Decimal | None:
    found = list(values)
    return rounded(sum(found, Decimal()) / len(found), 1) if found else None


def _boxes(group: Group, games: QuerySet[Game], history: History) -> list[Box]:
    uses = uses_of(group, history)
    boxes = {game.pk: Box(game, uses.get(game.pk, UNUSED)) for game in sorted(games, key=sort_key)}
    _add_copies_and_ratings(boxes, games)
    for box in boxes.values():
        for pk in box.base_ids & boxes.keys():
            boxes[pk].expansions.append(box)
    return list(boxes.values())


def _add_copies_and_ratings(boxes: dict[int, Box], games: QuerySet[Game]) -> None:
    """A game that was added after the boxes were made has none, and is passed over."""
    copies = list(
        Copy.objects.filter(game__in=games, deleted_at=None).values("game", *Holding._fields)
    )
    rows = Rating.objects.filter(game__in=games).values_list("player", "game", "value")
    latest_ratings = {(player_id, game_id): value for player_id, game_id, value in rows}
    player_ids = {copy["player"] for copy in copies} | {pk for pk, _game_id in latest_ratings}
    players = Player._base_manager.in_bulk(player_ids)
    for copy in copies:
        if box := boxes.get(copy.pop("game")):
            copy["player"] = players[copy["player"]]
            box.copies.append(Holding(**copy))
    for (player_id, game_id), value in latest_ratings.items():
        if value is not None and game_id in boxes:
            boxes[game_id].ratings[players[player_id]] = value
