"""Who is playing, and by which rules. The same form starts a play and changes one under way."""

from collections.abc import Sequence

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext

from journal.forms.stale import ChangesOnlyMixin
from journal.language.wording import join_names
from journal.models import Seat, WinRule
from scorepad.forms.lineup import seat_details, seating
from scorepad.forms.lineup.random_picks import deal
from scorepad.forms.lineup.rows import MOST_PLAYERS, Rows
from scorepad.forms.lineup.seat_details import SEAT_DETAILS, Row
from scorepad.forms.lineup.suggestions import Suggestion
from scorepad.models.sheets import sheet_for
from scorepad.rules.sheets import PLAIN


class RulesForm(ChangesOnlyMixin, forms.Form):
    win_rule = forms.ChoiceField(choices=WinRule.choices, widget=forms.RadioSelect)
    sides = forms.ChoiceField(
        choices=[
            ("alone", gettext_lazy("Each alone")),
            ("teams", gettext_lazy("Teams")),
            ("coop", gettext_lazy("Co-op")),
        ],
        widget=forms.RadioSelect,
    )
    newcomer = forms.CharField(label=gettext_lazy("Add a name"), max_length=60, required=False)


class Lineup:
    """The rules and the rows of names, as last sent or as suggested."""

    def __init__(
        self, data: QueryDict | None, suggestion: Suggestion, details: Sequence[str] = SEAT_DETAILS
    ) -> None:
        """`details` are those that its rows show."""
        self.suggestion = suggestion
        self.game = game = suggestion.game
        self.play = play = suggestion.play
        self.error = ""
        self._details = details
        self.placed: list[seating.PlacedRow] = []  # `teams` fills this in.
        self._sheet = sheet_for(game)
        self.sheet_rule = self._sheet.win_rule
        if data and not play and data.get("win_rule") == data.get("sheet_rule", "-"):
            # The person left the sheet's rule as it was, so it follows any change to the sheet.
            data = data.copy()
            data["win_rule"] = self.sheet_rule
        self.rules = RulesForm(data, initial=suggestion.rules())
        self.rules.reports_clashes = bool(play and play.game == game)
        self._rows = Rows(data, suggestion)
        self._is_valid = self.rules.is_valid() and self._rows.were_sent
        self._adding = data.get("add", "") if data else ""
        self._dealing = data.get("deal", "") if data else ""
        if not self._is_valid:
            return
        self._rows.add(self.rules.cleaned_data["newcomer"], self._adding)
        if self._dealing:
            ids = {player.uid: pk for pk, player in suggestion.players.items()}
            self.error = deal(self._dealing, self._rows.ticked(), game, ids)
        if clash := seating.replacement_clash(self._rows, play):
            self.error = clash
            self._is_valid = False
            self._rows = Rows(None, suggestion)

    @property
    def win_rule(self) -> str:
        return str(self.rules.cleaned_data["win_rule"])

    @property
    def is_coop(self) -> bool:
        return bool(self.rules.cleaned_data["sides"] == "coop")

    def rows(self) -> list[Row]:
        return self._rows.for_page()

    def is_ready(self) -> bool:
        """Says whether to play with these people. If not, the form is shown again."""
        if not self._is_valid or self._adding or self._dealing:
            return False
        count = len(self._rows.ticked())
        seats = {seat.pk: seat for seat in self.play.seats()} if self.play else {}
        # An imported play may not say who played, and can have its facts corrected even so.
        if count == 0 and (seats or not self.play or self._details == SEAT_DETAILS):
            self.error = _("Tick or add at least one player.")
        elif count > max(MOST_PLAYERS, len(seats)):
            self.error = ngettext(
                "A game takes %(most)s players at most; %(count)s is ticked.",
                "A game takes %(most)s players at most; %(count)s are ticked.",
                count,
            ) % {"most": MOST_PLAYERS, "count": count}
        else:
            problems = (
                seat_details.problem(row, self._details, seats.get(row["seat"]))
                for row in self._rows.ticked()
            )
            self.error = " ".join(filter(None, [*problems, self._shared_turn()]))
        return not self.error

    def shows(self) -> dict[str, bool]:
        """Says for each detail whether any row has it."""
        return {name: any(row.get(name) for row in self._rows) for name in self._details}

    def in_sight(self) -> dict[str, bool]:
        """Says which choices stay out of More: those in use, and those that nobody knows yet."""
        used = self.suggestion.used()
        is_unknown = not used["played"] and self._sheet is PLAIN
        return {
            "win_rule": used["win_rule"] or is_unknown,
            "sides": used["sides"] or is_unknown,
            "roles": is_unknown or (self.game.is_coop and not used["played"]),
            "turns": used["turns"],
            "guests": used["guests"],
        }

    def save_details(self) -> None:
        """Call it once the seats that `teams` gave are saved."""
        for seat, row in self.placed:
            if seat.pk:
                seat_details.apply(row, seat, seat.side.play.game)

    def teams(self) -> list[list[Seat]]:
        """Adds new names to the group's players, so call it inside the play's transaction."""
        teams, self.placed = seating.teams(
            self._rows, self.rules.cleaned_data["sides"], self.game.group, self.play
        )
        return teams

    def _shared_turn(self) -> str:
        """Returns an error if two people were given the same turn, which only teammates may be."""
        if self.rules.cleaned_data["sides"] != "alone":
            return ""
        rows = self._rows.ticked()
        for row in rows:
            if turn := seat_details.changes(row, ["turn"]).get("turn"):
                names = [other["name"] or _("Guest") for other in rows if other.get("turn") == turn]
                if len(names) > 1:
                    return _("%(names)s have the same turn.") % {"names": join_names(names)}
        return ""
