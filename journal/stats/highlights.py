"""One line about a play that is worth reading aloud. It looks only at the plays before it.

It looks backwards, and most plays are ordinary, so it seldom has to look far.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from decimal import Decimal
from itertools import takewhile

from journal.models import Play, Player
from journal.stats.history import history_of
from journal.stats.results import PlayResult
from journal.stats.scores import Bests, comparer, usual_way, way_of
from journal.wording import join_names, points

_SHORTEST_STREAK = 3


def highlight(play: Play) -> str:
    """A record, a first win, a streak or a personal best: the first of those that there is."""
    so_far = history_of(play.group).up_to(play.pk)
    if not so_far:
        return ""
    result, game_id = so_far[-1], so_far[-1].game.id
    of_the_game = [other for other in so_far if other.game.id == game_id]
    is_usual = usual_way(Counter(map(way_of, of_the_game))) == result.way
    earlier = of_the_game[:-1]
    alike = [other for other in earlier if other.way == result.way] if is_usual else []
    return (
        _record(result, alike)
        or _first_win(result, earlier)
        or _streak(result, so_far)
        or _personal_best(result, alike)
    )


def _record(play: PlayResult, earlier: Sequence[PlayResult]) -> str:
    own = Bests(play.way)
    own.add([play])
    if not own.record or (beaten := _beaten(own.record.score, _scores(earlier), play)) is None:
        return ""
    return (
        f"A new {play.game} record: {points(own.record.score)} by "
        f"{join_names(own.record.holders)}, beating {points(beaten)}."
    )


def _first_win(play: PlayResult, earlier: Sequence[PlayResult]) -> str:
    firsts = [winner for winner in _winners(play) if not any(_wins(winner, earlier))]
    if not (earlier and firsts):
        return ""
    if len(firsts) == 1 and (losses := len(list(_wins(firsts[0], earlier)))):
        return f"A first {play.game} win for {firsts[0]}, after {losses + 1} tries."
    return f"A first {play.game} win for {join_names([winner.name for winner in firsts])}."


def _streak(play: PlayResult, so_far: Sequence[PlayResult]) -> str:
    streaks = [(p.name, sum(takewhile(bool, _wins(p, so_far)))) for p in _winners(play)]
    longest = max((streak for _, streak in streaks), default=0)
    if longest < _SHORTEST_STREAK:
        return ""
    names = join_names([name for name, streak in streaks if streak == longest])
    return f"That is {longest} wins in a row for {names}."


def _personal_best(play: PlayResult, earlier: Sequence[PlayResult]) -> str:
    bests = [
        f"{player} ({points(side.score)})"
        for side in sorted(play.sides, key=lambda side: side.rank or 0)
        for player in side.players
        if side.score is not None
        and _beaten(side.score, _scores_of(player, earlier), play) is not None
    ]
    return f"A personal best for {join_names(bests)}." if bests else ""


def _beaten(score: Decimal, others: Iterator[Decimal | None], play: PlayResult) -> Decimal | None:
    """The best of the others, if there are any and `score` beats them all."""
    beats, best = comparer(play.way), None
    for other in others:
        if other is not None and (best is None or beats(other, best)):
            if not beats(score, other):
                return None
            best = other
    return best


def _winners(play: PlayResult) -> list[Player]:
    return [p for side in play.sides if side.won and play.is_competitive for p in side.players]


def _scores(results: Sequence[PlayResult]) -> Iterator[Decimal | None]:
    return (side.score for result in reversed(results) for side in result.sides)


def _scores_of(player: Player, results: Sequence[PlayResult]) -> Iterator[Decimal | None]:
    return (result.side_of(player.id).score for result in _plays_of(player, results))


def _wins(player: Player, results: Sequence[PlayResult]) -> Iterator[bool]:
    """Whether they won each of their plays against other people, the latest first."""
    plays = (result for result in _plays_of(player, results) if result.is_competitive)
    return (bool(result.side_of(player.id).won) for result in plays)


def _plays_of(player: Player, results: Sequence[PlayResult]) -> Iterator[PlayResult]:
    return (result for result in reversed(results) if player.id in result.player_ids)
