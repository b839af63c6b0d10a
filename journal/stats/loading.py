"""Reads results from the database, in a fixed number of queries however many there are."""

from collections import defaultdict
from collections.abc import Hashable, Iterable
from decimal import Decimal
from functools import cache
from typing import Any, TypeVar

from django.db.models import QuerySet

from journal.models import Game, Group, Play, Player, Seat, Side
from journal.stats.results import Contest, PlayResult, RowScore, SideResult, Way

_Value = TypeVar("_Value", bound=Hashable)
_Seats = tuple[tuple[int | None, str], ...]  # A player's id, or a guest's name.


class _Pool(dict[Hashable, Any]):
    """Equal values share one object, which makes a long history several times smaller."""

    def __call__(self, value: _Value) -> _Value:
        shared: _Value = self.setdefault(value, value)
        return shared


def load_results(group: Group, ids: Iterable[int] | None = None) -> list[PlayResult]:
    """The plays that count, or those of them with these ids, oldest first."""
    plays = group.plays.counted() if ids is None else Play.objects.counted().filter(pk__in=ids)
    columns = ("pk", "uid", "game", "night__date", "position", "win_rule", "is_coop")
    rows = list(plays.order_by("night__date", "position", "pk").values_list(*columns))
    share = _Pool()
    sides = _sides_by_play(group, plays, share)
    # Read after the plays, and merged ones too, so that a change made meanwhile hides none.
    games = Game._base_manager.filter(group=group).in_bulk()
    results = []
    for pk, uid, game_id, date, position, win_rule, is_coop in rows:
        own = tuple(sides.pop(pk, ()))
        contest = Contest.COOP if is_coop else Contest.VERSUS if own[1:] else Contest.SOLO
        way = share(Way(win_rule, contest))
        seated = share(frozenset(player.id for side in own for player in side.players))
        if game := games.get(game_id):
            results.append(PlayResult(pk, uid, game, share(date), position, way, own, seated))
    return results


def _sides_by_play(
    group: Group, plays: QuerySet[Play], share: _Pool
) -> dict[int, list[SideResult]]:
    seats: dict[int, _Seats] = defaultdict(tuple)
    in_order = Seat.objects.filter(side__play__in=plays).order_by("position")
    for side_id, *seat in in_order.values_list("side", "player", "guest_name").iterator():
        seats[side_id] = share((*seats[side_id], tuple(seat)))  # type: ignore[arg-type]
    players = Player._base_manager.filter(group=group, is_bot=False).in_bulk()

    @cache
    def people(seated: _Seats) -> tuple[tuple[Player, ...], tuple[str, ...]]:
        guests = tuple(name or "Guest" for pk, name in seated if pk is None)
        return tuple(players[pk] for pk, _ in seated if pk in players), guests

    @cache
    def row_score(key: str, label: str, value: str) -> RowScore:
        return RowScore(share(key), share(label), Decimal(value))

    sides = defaultdict(list)
    rows = Side.objects.filter(play__in=plays).order_by("position")
    columns = ("pk", "play", "score", "rank", "won", "breakdown")
    for pk, play_id, score, rank, won, breakdown in rows.values_list(*columns).iterator():
        if any(theirs := people(seats.pop(pk, ()))):
            scored = tuple([row_score(row["row"], row["label"], row["value"]) for row in breakdown])
            sides[play_id].append(SideResult(share(score), rank, won, *theirs, scored))
    return sides
