"""One line about a play that is worth reading aloud. It looks only at the plays before it."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from decimal import Decimal
from itertools import takewhile, zip_longest

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from journal.language.wording import join_names, points
from journal.models import Play, Player
from journal.stats.history.cache import History, history_of
from journal.stats.history.results import Contest, PlayResult, Way
from journal.stats.history.selection import Selection
from journal.stats.tallies.scores import Bests, comparer, usual_way, way_of

_SHORTEST_STREAK = 3

# It holds a best score for each player's id, and under None the best of anyone.
_BestScores = dict[int | None, Decimal]


def highlight(play: Play) -> str:
    """The play's most notable line, or an empty string if it has none."""
    return next(filter(None, _lines(history_of(play.group), play.pk)), "")


def best_highlight(plays: Sequence[Play]) -> tuple[Play, str] | None:
    """The most notable line among some plays of one journal. Of two alike, the later wins."""
    if not plays:
        return None
    history = history_of(plays[0].group)
    latest_first = plays[::-1]
    for lines_of_a_kind in zip_longest(*(_lines(history, play.pk) for play in latest_first)):
        for play, line in zip(latest_first, lines_of_a_kind, strict=True):
            if line:
                return play, line
    return None


def _lines(history: History, play_id: int) -> Iterator[str]:
    """Yields one line of each kind, the most notable first. Any of them may be empty."""
    if not (so_far := history.up_to(play_id)):
        return
    result = so_far[-1]
    its_game = Selection.of_game(result.game.id)
    of_the_game = its_game.apply_to(so_far)
    earlier = of_the_game[:-1]
    beaten = history.summarise(BestsTally, among=its_game).get(result.id, {})
    if beaten and usual_way(Counter(map(way_of, of_the_game))) != result.way:
        beaten = {}  # A variant sets no record.
    yield _beaten_at_last(result, earlier)
    yield _record(result, beaten)
    yield _first_win(result, earlier)
    yield _first_win_of_a_role(result, earlier)
    yield _streak(result, so_far)
    yield _personal_best(result, beaten)


class BestsTally:
    """Of one game's plays, finds those that beat a best score, and the scores that each beat."""

    def __init__(self) -> None:
        self._bests: dict[Way, _BestScores] = defaultdict(dict)
        self._beaten: dict[int, _BestScores] = defaultdict(dict)

    def add(self, results: Sequence[PlayResult]) -> None:
        for result in results:
            self._count(result)

    def summary(self) -> dict[int, _BestScores]:
        return dict(self._beaten)

    def _count(self, play: PlayResult) -> None:
        bests = self._bests[play.way]
        before = bests.copy()
        beats = comparer(play.way)
        for side in play.sides:
            if side.score is None:
                continue
            for whose in (None, *(player.id for player in side.players)):
                if whose not in bests or beats(side.score, bests[whose]):
                    bests[whose] = side.score
                    if whose in before:
                        self._beaten[play.id][whose] = before[whose]


def _record(play: PlayResult, beaten: _BestScores) -> str:
    own = Bests(play.way)
    own.add([play])
    if not own.record or None not in beaten:
        return ""
    return _("A new %(game)s record: %(score)s by %(names)s, beating %(before)s.") % {
        "game": play.game,
        "score": points(own.record.score),
        "names": join_names(own.record.holders),
        "before": points(beaten[None]),
    }


def _first_win(play: PlayResult, earlier: Sequence[PlayResult]) -> str:
    firsts = [winner for winner in _winners(play) if not any(_wins(winner, earlier))]
    if not (earlier and firsts):
        return ""
    values = {"game": play.game, "names": join_names([winner.name for winner in firsts])}
    if len(firsts) == 1 and (losses := len(list(_wins(firsts[0], earlier)))):
        return ngettext(
            "A first %(game)s win for %(names)s, after %(count)s try.",
            "A first %(game)s win for %(names)s, after %(count)s tries.",
            losses + 1,
        ) % {**values, "count": losses + 1}
    return _("A first %(game)s win for %(names)s.") % values


def _beaten_at_last(play: PlayResult, earlier: Sequence[PlayResult]) -> str:
    """For the first co-op or solo win of just these scenarios or, with none, of the game."""
    if play.way.contest is Contest.VERSUS or not play.winner_count:
        return ""
    tries = 1
    for result in earlier:
        is_alike = (
            result.way.contest is play.way.contest
            and result.facts.scenarios == play.facts.scenarios
        )
        if is_alike and result.is_decided:
            if result.winner_count:
                return ""
            tries += 1
    words = {
        1: "",
        2: _("Beaten at the second try."),
        3: _("Beaten at the third try."),
        4: _("Beaten at the fourth try."),
    }
    at_last = ngettext(
        "Beaten at last, after %(count)s try.", "Beaten at last, after %(count)s tries.", tries
    )
    return words.get(tries, at_last % {"count": tries})


def _first_win_of_a_role(play: PlayResult, earlier: Sequence[PlayResult]) -> str:
    """It says nothing until some role has won before, since until then every win is a first."""
    firsts = _winning_roles(play) if play.is_competitive else {}
    has_any_role_won = False
    for result in reversed(earlier):
        if not firsts:
            break
        for role_id in _winning_roles(result):
            firsts.pop(role_id, None)
            has_any_role_won = True
    if not (firsts and has_any_role_won):
        return ""
    return _("The first win for %(roles)s in this journal.") % {
        "roles": join_names([*firsts.values()])
    }


def _winning_roles(play: PlayResult) -> dict[int, str]:
    seats = (seat for side in play.sides if side.won for seat in side.seats)
    return {role.id: role.name for seat in seats for role in seat.roles}


def _streak(play: PlayResult, so_far: Sequence[PlayResult]) -> str:
    streaks = [(winner.name, _wins_in_a_row(winner, so_far)) for winner in _winners(play)]
    longest = max((streak for _, streak in streaks), default=0)
    if longest < _SHORTEST_STREAK:
        return ""
    names = join_names([name for name, streak in streaks if streak == longest])
    return ngettext(
        "That is %(count)s win in a row for %(names)s.",
        "That is %(count)s wins in a row for %(names)s.",
        longest,
    ) % {"count": longest, "names": names}


def _personal_best(play: PlayResult, beaten: _BestScores) -> str:
    bests = [
        f"{player} ({points(side.score)})"
        for side in sorted(play.sides, key=lambda side: side.rank or 0)
        for player in side.players
        if player.id in beaten
    ]
    return _("A personal best for %(names)s.") % {"names": join_names(bests)} if bests else ""


def _winners(play: PlayResult) -> list[Player]:
    if not play.is_competitive:
        return []
    return [player for side in play.sides if side.won for player in side.players]


def _wins_in_a_row(player: Player, results: Sequence[PlayResult]) -> int:
    return len(list(takewhile(bool, _wins(player, results))))


def _wins(player: Player, results: Sequence[PlayResult]) -> Iterator[bool]:
    """Whether they won each of their plays against other people, the latest first."""
    for result in reversed(results):
        if player.id in result.player_ids and result.is_competitive:
            side = result.side_of(player.id)
            if not side.is_blank:
                yield bool(side.won)
