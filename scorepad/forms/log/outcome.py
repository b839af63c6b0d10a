"""What the rows and answers of Log a play say about the result, and what they leave in doubt."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from django.utils.translation import gettext as _

from journal.models import Seat, WinRule
from scorepad.forms.lineup.form import Lineup
from scorepad.forms.lineup.seat_details import changes, details_of
from scorepad.forms.log.answers import LogForm
from scorepad.pads.logged_plays import Outcome
from scorepad.rules.cells import DRAW, NOBODY
from scorepad.rules.sums import SumError, evaluate


class LoggingError(ValueError):
    """Says why the play was not saved.

    If it only raises a doubt, `doubts` names all those shown so far. The form sends them back.
    """

    def __init__(self, words: str, doubts: str = "") -> None:
        super().__init__(words)
        self.doubts = doubts


@dataclass
class OutcomeReader:
    form: LogForm
    lineup: Lineup
    follows_another: bool

    def read(self, teams: Sequence[Sequence[Seat]]) -> Outcome:
        """Returns the result that the form gives these teams, or raises LoggingError."""
        answers = self.form.cleaned_data
        is_coop = self.lineup.is_coop
        own_scores = [self._detail_of_team(team, "score") or "" for team in teams]
        trophies = [bool(self._detail_of_team(team, "won")) for team in teams]
        scores = [answers["together"]] if is_coop else own_scores
        if self.lineup.win_rule == WinRule.NO_POINTS:
            scores = [""] * len(teams)
        ending = answers["ending"]
        verdict = answers["verdict"]
        is_picked = any(changes(row, ["won"]).get("won") for _seat, row in self.lineup.placed)
        if ending and is_picked and not is_coop:
            words = _("A play with a winner is neither drawn nor abandoned. Take one back.")
            raise LoggingError(words)
        expects_a_result = any(trophies) or verdict or self.follows_another
        if len(teams) == 1:
            if verdict or is_coop:
                trophies = [verdict == "won"]
            if verdict == "lost" and not ending:
                ending = NOBODY
        elif not (ending or any(trophies)) and self._was_won_by_nobody():
            ending = NOBODY  # The form has no answer for that, so only a trophy changes it.
        if not any(scores) and (any(own_scores) or answers["together"]):
            words = _("These rules leave no room for the scores. Save again to drop them.")
            self._ask_once("scores", words)
        if expects_a_result and not (ending or any(trophies) or any(scores)):
            words = _("This play has no result. Say who won, or save again to do without.")
            self._ask_once("result", words)
        if self.lineup.win_rule == WinRule.LOWEST and not ending and _is_upside_down(scores):
            words = _(
                "The lowest total wins, and none is above zero. "
                "Type penalty points without a minus, or save again to keep these."
            )
            self._ask_once("minus", words)
        return Outcome(scores, trophies, ending)

    def _was_won_by_nobody(self) -> bool:
        play = self.lineup.play
        if not (play and play.has_opponents) or play.decided_by == DRAW:
            return False
        return all(side.won is False for side in play.sides.all())

    def _ask_once(self, doubt: str, words: str) -> None:
        asked = self.form.cleaned_data["settled"].split()
        if doubt not in asked:
            raise LoggingError(words, " ".join([*asked, doubt]))

    def _detail_of_team(self, team: Sequence[Seat], name: str) -> Any:
        """Returns what was just entered for any of the team's people, or else what it had."""
        # Unsaved seats have no key to compare, so they are matched by identity.
        placed = [each for each in self.lineup.placed if any(each.seat is seat for seat in team)]
        edits = [changes(row, [name]) for _seat, row in placed]
        entered = [edit[name] for edit in edits if edit]
        seated = [seat for seat in team if seat.pk]
        if self.lineup.play and self.lineup.play.has_teams:  # A result stays with its team.
            seated = [seat for seat, row in placed if row["team"] == row["seated_team"]] or seated
        values = set(filter(None, entered or [details_of(seat)[name] for seat in seated]))
        if len(values) > 1 and not self.lineup.is_coop:
            words = _("%(names)s are one team, with one score. Keep one of the two.")
            raise LoggingError(words % {"names": " & ".join(row["name"] for _seat, row in placed)})
        return next(iter(values), None)


def _is_upside_down(scores: Sequence[str]) -> bool:
    """People type penalties with a minus, which makes the worst score win."""
    try:
        values = [evaluate(text) or 0 for text in scores]
    except SumError:  # Recording it says what is wrong.
        return False
    return len(values) > 1 and min(values) < 0 and max(values) <= 0
