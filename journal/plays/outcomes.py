"""How a play ended, in words."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from journal.language.locales import language, listed
from journal.language.wording import join_names
from journal.models import Play, WinRule
from journal.plays.reasons import worded_reason

_ENGLISH_PRONOUNS = ("you", "i", "we")  # People do give these as their names.


class Outcome(NamedTuple):
    """How a play ended for one side."""

    names: list[str]
    won: bool | None


def outcomes_of(play: Play) -> list[Outcome]:
    return [
        Outcome([seat.name for seat in side.seats.all()], side.won) for side in play.sides.all()
    ]


def headline(play: Play) -> str:
    sides = outcomes_of(play)
    is_finished = bool(play.finished_at)
    return headline_for(
        sides, is_finished=is_finished, is_coop=play.is_coop, decided_by=play.decided_by
    )


def headline_for(
    sides: Sequence[Outcome], *, is_finished: bool, is_coop: bool, decided_by: str = ""
) -> str:
    """How a play ended. Every page, list and picture takes these words from here."""
    winners = [side.names for side in sides if side.won]
    is_together = is_coop and sum(len(side.names) for side in sides) > 1
    decided = any(side.won is not None for side in sides)
    if not is_finished:
        return _("Still being played")
    if decided_by == Play.Decision.DRAW:
        return _("It was a draw")
    if decided_by == Play.Decision.ABANDONED:
        return _("Left unfinished")
    if is_together and not decided:
        return _("Played together")
    if is_together:
        return _("Won together") if winners else _("Lost together")
    if len(winners) > 1:
        teams = listed(join_names(names, "&") for names in winners)
        return _("%(names)s share it") % {"names": teams}
    if winners:
        return worded_win(winners[0])
    if len(sides) == 1:
        return _unopposed(sides[0].names, has_lost=decided)
    return _("Nobody won") if decided else _("No winner recorded")


def headline_for_repeats(plays: Sequence[Sequence[Outcome]]) -> str:
    """How several finished plays of one game ended, given the sides of each."""
    decided = [sides for sides in plays if any(side.won is not None for side in sides)]
    if not decided:
        return _("No winner recorded")
    wins = Counter(tuple(side.names) for sides in decided for side in sides if side.won)
    if all(len(sides) == 1 for sides in decided):
        return _("Won %(wins)s of %(plays)s") % {"wins": wins.total(), "plays": len(decided)}
    return listed(_wins_of(*each) for each in wins.most_common()) or _("Nobody won")


def _wins_of(names: Sequence[str], wins: int) -> str:
    words = ngettext("%(names)s won %(wins)s", "%(names)s won %(wins)s", len(names))
    return words % {"names": join_names(names, "&"), "wins": wins}


def worded_win(names: Sequence[str]) -> str:
    is_pronoun = language() == "en" and "".join(names[:1]).casefold() in _ENGLISH_PRONOUNS
    words = ngettext("%(names)s wins", "%(names)s win", 2 if is_pronoun else len(names))
    return words % {"names": join_names(names, "&")}


def _unopposed(names: Sequence[str], *, has_lost: bool) -> str:
    if has_lost:
        words = ngettext("%(names)s lost", "%(names)s lost", len(names))
    else:
        words = ngettext("%(names)s played solo", "%(names)s played solo", len(names))
    return words % {"names": join_names(names, "&")}


def remark(play: Play) -> str:
    """What the scores alone do not say about a result."""
    if play.decided_by == play.Decision.ABANDONED:
        return ""
    if play.reason:
        return worded_reason(play.game, play.reason)
    if play.decided_by == play.Decision.HAND and not play.is_unscored and play.has_opponents:
        return _("winner picked by hand")
    return _("lowest wins") if play.win_rule == WinRule.LOWEST else ""
