"""Reads results from the database, in a fixed number of queries however many there are."""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Sequence
from decimal import Decimal
from functools import cache
from itertools import compress
from typing import Any, TypeVar

from django.db.models import QuerySet

from journal import _rounds
from journal.models import Game, Group, Play, Player, Seat, Side, WinRule
from journal.stats.results import Contest, PlayResult, RowScore, SideResult, Way
from journal.wording import guest_label

_Value = TypeVar("_Value", bound=Hashable)
_Seats = tuple[tuple[int | None, str], ...]  # A player's id, or a guest's name.
_BY_SCORES = (Play.Decision.SCORE, Play.Decision.TIEBREAK)


class _Pool(dict[Hashable, Any]):
    """Equal values share one object, which makes a long history several times smaller."""

    def __call__(self, value: _Value) -> _Value:
        shared: _Value = self.setdefault(value, value)
        return shared


def load_results(group: Group, ids: Iterable[int] | None = None) -> list[PlayResult]:
    """The plays that count, or those of them with these ids, oldest first."""
    plays = group.plays.counted() if ids is None else Play.objects.counted().filter(pk__in=ids)
    columns = ("pk", "uid", "game", "night__date", "position", "win_rule", "is_coop", "decided_by")
    rows = list(plays.order_by("night__date", "position", "pk").values_list(*columns))
    share = _Pool()
    sides = _sides_by_play(group, plays, share)
    # Read after the plays, and merged ones too, so that a change made meanwhile hides none.
    games = Game._base_manager.filter(group=group).in_bulk()
    results = []
    for pk, uid, game_id, date, position, win_rule, is_coop, decided_by in rows:
        own = tuple(sides.pop(pk, ()))
        _mark_blanks(own, decided_by)
        _number_guests(own)
        if win_rule == WinRule.LOWEST:
            _drop_short_scores(own)
        contest = Contest.COOP if is_coop else Contest.VERSUS if own[1:] else Contest.SOLO
        way = share(Way(win_rule, contest))
        seated = share(frozenset(player.id for side in own for player in side.players))
        if game := games.get(game_id):
            results.append(PlayResult(pk, uid, game, share(date), position, way, own, seated))
    return results


def _mark_blanks(sides: Sequence[SideResult], decided_by: str) -> None:
    for side in sides:
        side.is_blank = side.is_blank and decided_by in _BY_SCORES


def _number_guests(sides: Sequence[SideResult]) -> None:
    if unnamed := sum(side.guests.count("") for side in sides):
        labels = (guest_label(number + 1, of=unnamed) for number in range(unnamed))
        for side in sides:
            side.guests = tuple([name or next(labels) for name in side.guests])


def _drop_short_scores(sides: Sequence[SideResult]) -> None:
    """The total of fewer rounds is lower than it should be, so it compares with no other."""
    missed = _rounds.missed([[row.key for row in side.breakdown] for side in sides])
    for side in compress(sides, missed):
        side.score, side.breakdown = None, ()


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
        guests = tuple(name for pk, name in seated if pk is None)
        return tuple(players[pk] for pk, _ in seated if pk in players), guests

    @cache
    def row_score(key: str, label: str, value: str) -> RowScore:
        return RowScore(share(key), share(label), Decimal(value))

    sides = defaultdict(list)
    rows = Side.objects.filter(play__in=plays).order_by("position")
    columns = ("pk", "play", "score", "rank", "won", "breakdown", "is_doubtful")
    for pk, play_id, score, rank, won, lines, is_doubtful in rows.values_list(*columns).iterator():
        if any(theirs := people(seats.pop(pk, ()))):
            scored = tuple([row_score(row["row"], row["label"], row["value"]) for row in lines])
            side = SideResult(share(score), rank, won, *theirs, scored, score is None and not won)
            if is_doubtful:
                side.score, side.breakdown = None, ()
            sides[play_id].append(side)
    return sides
