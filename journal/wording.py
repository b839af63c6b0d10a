"""Results in a player's words."""

from collections.abc import Sequence
from decimal import Decimal
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from journal.models import Play


def join_names(names: Sequence[str], conjunction: str = "and") -> str:
    if len(names) < 2:
        return "".join(names)
    return f"{', '.join(names[:-1])} {conjunction} {names[-1]}"


def points(score: Decimal | int | str | None) -> str:
    """A score with a true minus sign and no trailing zeros. A blank is a dash."""
    if score is None or score == "":
        return "–"
    return f"{Decimal(score).normalize():zf}".replace("-", "−")


def headline(play: "Play") -> str:
    sides, winners = play.sides.all(), play.winners()
    decided = any(side.won is not None for side in sides)
    if not play.finished_at:
        return "Still being played"
    if play.is_coop:
        return "Won together" if winners else "Lost together" if decided else "Played together"
    if len(winners) > 1:
        return f"{join_names([str(side) for side in winners])} share it"
    if winners:
        return f"{winners[0]} {'win' if len(winners[0].seats.all()) > 1 else 'wins'}"
    if len(sides) == 1:
        return f"{sides[0]} {'lost' if decided else 'played solo'}"
    return "Nobody won" if decided else "No winner yet"


def remark(play: "Play") -> str:
    """What the scores alone do not say about a result."""
    if play.reason:
        return play.reason
    if play.decided_by == play.Decision.HAND and play.has_points and play.has_opponents:
        return "winner picked by hand"
    return "lowest wins" if play.win_rule == "lowest" else ""
