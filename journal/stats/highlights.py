"""One line about a play that is worth reading aloud. It looks only at the plays before it."""

from collections.abc import Sequence

from django.db.models import Q

from journal.models import Play
from journal.stats.results import PlayResult, load_results
from journal.stats.scores import Scores
from journal.stats.standings import standings
from journal.wording import join_names, points

_SHORTEST_STREAK = 3
_STREAK_LOOKBACK = 200


def highlight(play: Play) -> str:
    """A record, a first win, a streak or a personal best: the first of those that there is."""
    group = play.group
    so_far = group.plays.filter(Q(pk=play.pk) | Q(pk__in=group.plays.before(play).values("pk")))
    history = load_results(group, among=so_far.filter(game=play.game_id))
    if not history or history[-1].uid != play.uid:
        return ""
    winners = [seat.player_id for side in play.winners() for seat in side.seats.all()]
    theirs = so_far.counted().filter(sides__seats__player__in=winners).newest_first()
    recent = group.plays.filter(pk__in=theirs.values("pk")[:_STREAK_LOOKBACK])
    scores = Scores(history)
    return (
        _record(scores, history[-1])
        or _first_win(history)
        or _streak(load_results(group, among=recent), history[-1])
        or _personal_best(scores, history[-1])
    )


def _record(scores: Scores, play: PlayResult) -> str:
    record = scores.record()
    beaten = next((entry for entry in scores.best_first if entry.play is not play), None)
    if not (record and beaten and record.play is play):
        return ""
    return (
        f"A new {play.game} record: {points(record.score)} by {join_names(record.holders)}, "
        f"beating {points(beaten.score)}."
    )


def _first_win(history: Sequence[PlayResult]) -> str:
    play = history[-1]
    if len(history) < 2 or not play.is_competitive:
        return ""
    winners = {player for side in play.sides if side.won for player in side.players}
    firsts = [s for s in standings(history) if s.player in winners and s.wins == 1]
    if len(firsts) == 1 and firsts[0].contests > 1:
        return f"A first {play.game} win for {firsts[0].player}, after {firsts[0].contests} tries."
    names = join_names([standing.player.name for standing in firsts])
    return f"A first {play.game} win for {names}." if firsts else ""


def _streak(recent: Sequence[PlayResult], play: PlayResult) -> str:
    winners = {player for side in play.sides if side.won for player in side.players}
    streaks = {s.player.name: s.streak for s in standings(recent) if s.player in winners}
    longest = max(streaks.values(), default=0)
    if longest < _SHORTEST_STREAK or not play.is_competitive:
        return ""
    names = join_names([name for name, streak in streaks.items() if streak == longest])
    return f"That is {longest} wins in a row for {names}."


def _personal_best(scores: Scores, play: PlayResult) -> str:
    veterans = {
        p for entry in scores.in_order if entry.play is not play for p in entry.side.players
    }
    bests = [
        f"{player} ({points(best.score)})"
        for player, best in scores.personal_bests().items()
        if best.play is play and player in veterans
    ]
    return f"A personal best for {join_names(bests)}." if bests else ""
