"""Results in a player's words."""

from collections.abc import Sequence
from decimal import Decimal
from typing import TYPE_CHECKING, NamedTuple

from django.utils.translation import gettext as _

from journal._locales import listed, swap_marks

if TYPE_CHECKING:
    from journal.models import Play

_MANY_HOURS = 10


def join_names(names: Sequence[str], conjunction: str = "and") -> str:
    if conjunction in ("and", "or"):
        return listed(names, "or" if conjunction == "or" else "standard")
    if len(names) < 2:
        return "".join(names)
    return f"{', '.join(names[:-1])} {conjunction} {names[-1]}"


def guest_label(number: int, *, of: int) -> str:
    """For one of a play's guests who gave no name."""
    return _("Guest") if of == 1 else _("Guest %(number)s") % {"number": number}


def points(score: Decimal | int | str | None) -> str:
    """A score with a true minus sign and no trailing zeros. A blank is a dash."""
    return swap_marks(_stored_points(score))


def _stored_points(score: Decimal | int | str | None) -> str:
    """The same in every language."""
    if score is None or score == "":
        return "–"
    return f"{Decimal(score).normalize():zf}".replace("-", "−")


def _length(minutes: int) -> str:
    """For example "45 min", "1 h 52" or, for a great deal, "51 h"."""
    hours, rest = divmod(minutes, 60)
    if not hours:
        return _("%(minutes)s min") % {"minutes": rest}
    if not rest or hours >= _MANY_HOURS:
        return _("%(hours)s h") % {"hours": f"{round(minutes / 60):,}"}
    return _("%(hours)s h %(minutes)02d") % {"hours": hours, "minutes": rest}


class Outcome(NamedTuple):
    """How a play ended for one side."""

    names: list[str]
    won: bool | None


def headline(play: "Play") -> str:
    sides = [Outcome([s.name for s in side.seats.all()], side.won) for side in play.sides.all()]
    is_finished = bool(play.finished_at)
    return headline_for(
        sides, is_finished=is_finished, is_coop=play.is_coop, decided_by=play.decided_by
    )


def headline_for(
    sides: Sequence[Outcome], *, is_finished: bool, is_coop: bool, decided_by: str = ""
) -> str:
    winners = [side.names for side in sides if side.won]
    decided = any(side.won is not None for side in sides)
    if not is_finished:
        return "Still being played"
    if decided_by in ("draw", "abandoned"):
        return _("It was a draw") if decided_by == "draw" else _("Left unfinished")
    if is_coop:
        return "Won together" if winners else "Lost together" if decided else "Played together"
    if len(winners) > 1:
        return f"{join_names([join_names(names, '&') for names in winners])} share it"
    if winners:
        is_one_other = len(winners[0]) == 1 and winners[0][0].casefold() not in ("you", "i", "we")
        return f"{join_names(winners[0], '&')} {'wins' if is_one_other else 'win'}"
    if len(sides) == 1:
        return f"{join_names(sides[0].names, '&')} {'lost' if decided else 'played solo'}"
    return "Nobody won" if decided else "No winner yet"


def remark(play: "Play") -> str:
    """What the scores alone do not say about a result."""
    if play.reason:
        return play.reason
    if play.decided_by == play.Decision.HAND and not play.is_unscored and play.has_opponents:
        return "winner picked by hand"
    return "lowest wins" if play.win_rule == "lowest" else ""
