"""What a finished play counts for. No figure reads a stored score or win except through this."""

from collections.abc import Sequence

from journal.models import Play, WinRule
from journal.plays import empty_rounds
from journal.stats.history.results import Contest, SideResult

_BY_SCORES = (Play.Decision.SCORE.value, Play.Decision.TIEBREAK.value)
_ABANDONED = Play.Decision.ABANDONED.value
_DRAW = Play.Decision.DRAW.value


def counted_sides(
    stored: Sequence[SideResult], win_rule: str, decided_by: str
) -> tuple[SideResult, ...]:
    """Takes every side as it is stored, and leaves on each only what counts.

    Bots affect what the others' results mean, but their own sides are not returned.
    """
    people = tuple([side for side in stored if side.players or side.guests])
    _count_wins(stored, decided_by)
    if decided_by in _BY_SCORES:
        _mark_blanks(people)
    _count_scores(stored, win_rule, decided_by)
    return people


def contest_of(counted: Sequence[SideResult], *, is_coop: bool) -> Contest:
    if is_coop:
        return Contest.COOP
    return Contest.VERSUS if len(counted) > 1 else Contest.SOLO


def _count_wins(sides: Sequence[SideResult], decided_by: str) -> None:
    if decided_by == _ABANDONED:
        for side in sides:
            side.won, side.rank = None, None
    elif decided_by == _DRAW:
        for side in sides:
            side.won = False
    elif any(side.won for side in sides):
        for side in sides:
            side.won = bool(side.won)


def _mark_blanks(sides: Sequence[SideResult]) -> None:
    """A blank among scores sat the play out. Blanks beside a lone score are those that it beat."""
    blanks = [side for side in sides if side.points is None and not side.won]
    if len(sides) - len(blanks) > 1:
        for side in blanks:
            side.is_blank = True


def _count_scores(sides: Sequence[SideResult], win_rule: str, decided_by: str) -> None:
    if decided_by == _ABANDONED or not _was_scored(sides, win_rule):
        for side in sides:
            side.points, side.score, side.breakdown = None, None, ()
        return
    incomparable = [side for side in sides if side.is_doubtful]
    if win_rule == WinRule.LOWEST and any(side.breakdown for side in sides):
        # The total of fewer rounds is lower than it should be.
        missed = empty_rounds.missed([[row.key for row in side.breakdown] for side in sides])
        incomparable += [side for side, rounds in zip(sides, missed, strict=True) if rounds]
    for side in incomparable:
        side.score, side.breakdown = None, ()


def _was_scored(sides: Sequence[SideResult], win_rule: str) -> bool:
    """Whether any score is real. All zeros means "no score", except in a perfect solo game."""
    if win_rule == WinRule.NO_POINTS:
        return False
    if any(side.points for side in sides):
        return True
    return win_rule == WinRule.LOWEST and len(sides) == 1 and sides[0].won is not False
