"""Reads results from the database, as rows: models of every seat would cost far more."""

import datetime
from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator, Sequence
from decimal import Decimal
from functools import cache, lru_cache
from typing import Any, NamedTuple, TypeVar

from django.db.models import Model, QuerySet, TextField
from django.db.models.functions import Cast
from pydantic_core import from_json

from journal.batches import batches
from journal.language.sentences import Sentence
from journal.models import (
    Campaign,
    Game,
    Group,
    Label,
    Place,
    Play,
    Player,
    Role,
    Scenario,
    Seat,
    Side,
)
from journal.models.plays import PlayQuerySet
from journal.stats.history.counting import contest_of, counted_sides
from journal.stats.history.results import (
    PlayFacts,
    PlayResult,
    RowScore,
    SeatFacts,
    SideResult,
    Way,
)

_Value = TypeVar("_Value", bound=Hashable)
# Each seat is a player's id or, with none, a guest's name.
_Seats = tuple[tuple[int | None, str], ...]
_BATCH = 2000  # Memory that the rows took is not given back, so few are read at once.
_PLACES = Decimal("0.0001")  # A stored score has four decimal places.


class _PlayRow(NamedTuple):
    """The columns that are read of a play."""

    pk: int
    uid: str
    game: int
    night__date: datetime.date
    position: int
    win_rule: str
    is_coop: bool
    in_stats: bool
    decided_by: str
    minutes: int | None
    place: int | None
    campaign: int | None


class _People(NamedTuple):
    players: tuple[Player, ...]
    guests: tuple[str, ...]
    bot_ids: tuple[int, ...]


class _Pool(dict[Hashable, Any]):
    """Lets equal values share one object, which makes a long history several times smaller."""

    def share(self, value: _Value) -> _Value:
        shared: _Value = self.setdefault(value, value)
        return shared


class _Records(dict[int, Any]):
    """One object for each row of a model, merged ones too, read when it is first wanted."""

    def __init__(self, model: type[Model]) -> None:
        self._rows = model._base_manager

    def __missing__(self, pk: int) -> Any:
        """Reads all of that record's journal at once, since the others will be wanted too."""
        of_its_group = self._rows.filter(group__in=self._rows.filter(pk=pk).values("group"))
        self.update({row.pk: row for row in of_its_group if row.pk not in self})
        return self.get(pk)

    def refresh(self) -> None:
        """Reads the rows again into the same objects, which results and tallies hold."""
        for pk, row in self._rows.in_bulk(self).items():
            vars(self[pk]).update(vars(row))


class Loader:
    """Loads results that share their players and games, so that a new name reaches every figure."""

    def __init__(self) -> None:
        self._pool = _Pool()
        self._records: dict[type[Model], _Records] = {
            model: _Records(model) for model in (Game, Player, *Label.__subclasses__())
        }
        # Many plays have the same people or facts, so each answer is worked out once and shared.
        self._people = lru_cache(20_000)(self._people_in)
        self._seat_facts = cache(self._seat_facts_of)
        self._play_facts = cache(self._play_facts_of)
        self._breakdown = lru_cache(1000)(self._breakdown_in)

    def refresh(self) -> None:
        for records in self._records.values():
            records.refresh()

    def merged(self) -> dict[type[Model], set[int]]:
        """The ids of the records that have been merged into others, for each model that has any."""
        merged = defaultdict(set)
        for model, records in self._records.items():
            for pk, record in records.items():
                if record.merged_into_id:
                    merged[model].add(pk)
        return merged

    def load(self, group: Group, ids: Iterable[int] | None = None) -> list[PlayResult]:
        """The finished plays, or those of them with these ids, oldest first."""
        batches = _batches(group) if ids is None else _batches_of(sorted(ids))
        return self._in_order(batch.finished() for batch in batches)

    def load_unfinished(self, group: Group) -> list[PlayResult]:
        # The journal's few uncounted plays have an index.
        return self._in_order([group.plays.uncounted().kept().filter(finished_at=None)])

    def _in_order(self, batches: Iterable[PlayQuerySet]) -> list[PlayResult]:
        results = [result for batch in batches for result in self._plays(batch.order_by())]
        return sorted(results, key=lambda result: (result.date, result.position, result.id))

    def _plays(self, plays: QuerySet[Play]) -> Iterator[PlayResult]:
        share = self._pool.share
        rows = [_PlayRow(*row) for row in plays.values_list(*_PlayRow._fields)]
        if not rows:
            return
        links = Play.expansions.through.objects.filter(play__in=plays)
        expansions = _linked_ids(links, "play", "game")
        filed = Play.scenarios.through.objects.filter(play__in=plays)
        scenarios = _linked_ids(filed.order_by("scenario_id"), "play", "scenario")
        stored_sides = self._sides_by_play(plays)
        for row in rows:
            game = self._records[Game][row.game]
            if not game:
                continue
            with_bots = stored_sides[row.pk]
            sides = counted_sides(with_bots, row.win_rule, row.decided_by)
            _number_guests(sides)
            player_ids = frozenset([player.id for side in sides for player in side.players])
            yield PlayResult(
                id=row.pk,
                uid=row.uid,
                game=game,
                date=share(row.night__date),
                position=row.position,
                way=share(Way(row.win_rule, contest_of(sides, is_coop=row.is_coop))),
                sides=sides,
                player_ids=share(player_ids),
                seated_ids=share(_seated_on(with_bots)),
                winner_ids=share(_seated_on([side for side in with_bots if side.won])),
                in_stats=row.in_stats,
                minutes=row.minutes,
                facts=self._play_facts(
                    row.place, scenarios.get(row.pk, ()), row.campaign, expansions.get(row.pk, ())
                ),
            )

    def _seats_by_side(
        self, plays: QuerySet[Play]
    ) -> tuple[dict[int, _Seats], dict[int, tuple[SeatFacts, ...]]]:
        """Who sat on each side, and the facts of those seats that have a role or a turn."""
        links = Seat.roles.through.objects.filter(seat__side__play__in=plays)
        roles = _linked_ids(links, "seat", "role")
        seats: dict[int, _Seats] = defaultdict(tuple)
        facts: dict[int, tuple[SeatFacts, ...]] = defaultdict(tuple)
        in_order = Seat.objects.filter(side__play__in=plays).order_by("position")
        rows = in_order.values_list("pk", "side", "player", "guest_name", "turn")
        for pk, side_id, player_id, guest_name, turn in rows:
            seats[side_id] += ((player_id, guest_name),)
            if turn or pk in roles:
                facts[side_id] += self._seat_facts(player_id, roles.get(pk, ()), turn)
        return seats, facts

    def _sides_by_play(self, plays: QuerySet[Play]) -> dict[int, list[SideResult]]:
        seats, seat_facts = self._seats_by_side(plays)
        # They are read as text, so that each distinct score and breakdown is parsed only once.
        as_text = Cast("score", TextField()), Cast("breakdown", TextField())
        in_order = Side.objects.filter(play__in=plays).order_by("position")
        rows = in_order.values_list("pk", "play", "rank", "won", "is_doubtful", *as_text)
        sides = defaultdict(list)
        for pk, play_id, rank, won, is_doubtful, score_text, breakdown_text in rows:
            score = _score(score_text)
            players, guests, bot_ids = self._people(seats[pk])
            side = SideResult(
                points=score,
                score=score,
                rank=rank,
                won=won,
                players=players,
                guests=guests,
                breakdown=self._breakdown(breakdown_text),
                seats=seat_facts.get(pk, ()),
                is_doubtful=is_doubtful,
                bot_ids=bot_ids,
            )
            sides[play_id].append(side)
        return sides

    def _people_in(self, seats: _Seats) -> _People:
        seated = [player for pk, _ in seats if pk and (player := self._records[Player][pk])]
        return _People(
            players=tuple(player for player in seated if not player.is_bot),
            guests=tuple(name for pk, name in seats if pk is None),
            bot_ids=tuple(player.id for player in seated if player.is_bot),
        )

    def _seat_facts_of(
        self, player_id: int | None, role_ids: tuple[int, ...], turn: int | None
    ) -> tuple[SeatFacts, ...]:
        """The seat's facts as a tuple of one, or an empty tuple for a bot."""
        player = self._one(Player, player_id)
        facts = SeatFacts(player, self._each(Role, role_ids), turn)
        return () if player and player.is_bot else (facts,)

    def _play_facts_of(
        self,
        place: int | None,
        scenarios: tuple[int, ...],
        campaign: int | None,
        games: tuple[int, ...],
    ) -> PlayFacts:
        return PlayFacts(
            place=self._one(Place, place),
            scenarios=self._each(Scenario, scenarios),
            campaign=self._one(Campaign, campaign),
            expansions=self._each(Game, games),
        )

    def _one(self, model: type[Model], pk: int | None) -> Any:
        return self._records[model][pk] if pk else None

    def _each(self, model: type[Model], pks: tuple[int, ...]) -> tuple[Any, ...]:
        return tuple(filter(None, (self._one(model, pk) for pk in pks)))

    def _breakdown_in(self, text: str) -> tuple[RowScore, ...]:
        return tuple(
            [_row_score(row["row"], row["label"], row["value"]) for row in from_json(text)]
        )


def _seated_on(sides: list[SideResult]) -> frozenset[int]:
    people = [player.id for side in sides for player in side.players]
    return frozenset(people + [pk for side in sides for pk in side.bot_ids])


def _batches(group: Group) -> list[PlayQuerySet]:
    pks = list(group.plays.order_by("pk").values_list("pk", flat=True))
    return [group.plays.filter(pk__range=(run[0], run[-1])) for run in batches(pks, _BATCH)]


def _batches_of(ids: list[int]) -> list[PlayQuerySet]:
    return [Play.objects.filter(pk__in=run) for run in batches(ids, _BATCH)]


def _linked_ids(links: QuerySet[Any], owner: str, target: str) -> dict[int, tuple[int, ...]]:
    """The ids of each owner's unmerged targets, from the table of a many-to-many field."""
    found: dict[int, tuple[int, ...]] = {}
    for pk, other in links.filter(**{f"{target}__merged_into": None}).values_list(owner, target):
        found[pk] = (*found.get(pk, ()), other)
    return found


@lru_cache(10_000)
def _score(text: str | None) -> Decimal | None:
    return None if text is None else Decimal(text).quantize(_PLACES)


@lru_cache(10_000)
def _row_score(key: str, label: str, value: str) -> RowScore:
    return RowScore(key, label, Decimal(value))


def _number_guests(sides: Sequence[SideResult]) -> None:
    """Calls those who gave no name "Guest 1", "Guest 2" and so on."""
    if unnamed := sum([side.guests.count("") for side in sides if side.guests]):
        labels = (_guest(number + 1, of=unnamed) for number in range(unnamed))
        for side in sides:
            side.guests = tuple([name or next(labels) for name in side.guests])


@cache
def _guest(number: int, *, of: int) -> Sentence:
    """A guest's label, which is not yet translated since readers of every language share it."""
    return Sentence("Guest") if of == 1 else Sentence("Guest %(number)s", number=number)
