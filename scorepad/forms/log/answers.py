"""What Log a play asks that a line-up does not: the game, the day and the outcome."""

import datetime
from typing import Any, NamedTuple

from django import forms
from django.http import QueryDict
from django.urls import reverse_lazy
from django.utils.dates import WEEKDAYS
from django.utils.text import capfirst
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from journal.forms.fields.dates import NightDateField
from journal.forms.stale import ChangesOnlyMixin
from journal.models import Game, Group, Play
from journal.templatetags.journal import short_day
from scorepad.forms.lineup.seat_details import SumField, score_of
from scorepad.forms.lineup.suggestions import games_to_offer
from scorepad.pads.starting import game_called
from scorepad.rules.cells import ABANDONED, DRAW
from scorepad.rules.sums import SumError, evaluate

_MOST_REPEATS = 20
_GAMES_SHOWN = 5


class Chip(NamedTuple):
    value: str
    label: object
    is_chosen: bool


def answers_of(play: Play) -> dict[str, Any]:
    """Returns a play's answers, as the form shows them."""
    only_side = None if play.has_opponents else next(iter(play.sides.all()), None)
    ending = play.decided_by if play.decided_by in (DRAW, ABANDONED) else ""
    verdict = ""
    if only_side and only_side.won is not None and not ending:
        verdict = "won" if only_side.won else "lost"
    return {
        "game": play.game.uid,
        "day": play.night.date,
        "ending": ending,
        "verdict": verdict,
        "together": score_of(only_side) if only_side and play.is_coop else "",
        "notes": play.notes,
    }


class LogForm(ChangesOnlyMixin, forms.Form):
    """`game` and `day` are chips. What is typed beside them overrules them."""

    prefix = "log"

    game = forms.CharField(required=False, max_length=200)
    other_game = forms.CharField(
        label=_("Another game"),
        required=False,
        max_length=200,
        widget=forms.TextInput(
            {"data-find": reverse_lazy("find_to_play"), "placeholder": _("Type the game’s name.")}
        ),
    )
    ending = forms.ChoiceField(
        required=False,
        choices=[("", _("Played out")), (DRAW, _("A draw")), (ABANDONED, _("Abandoned"))],
        widget=forms.RadioSelect,
    )
    verdict = forms.ChoiceField(
        required=False,
        choices=[
            ("won", pgettext_lazy("a button: the result", "Won")),
            ("lost", pgettext_lazy("a button: the result", "Lost")),
        ],
        widget=forms.RadioSelect,
    )
    # It names the doubts that the person has been shown, so that saving again overrules them.
    settled = forms.CharField(required=False, max_length=100)
    together = SumField(
        label=_("The table’s score"),
        required=False,
        max_length=1000,
        widget=forms.TextInput(
            {"inputmode": "tel", "placeholder": pgettext_lazy("points", "Score")}
        ),
    )
    notes = forms.CharField(
        label=_("Note"), required=False, max_length=10_000, widget=forms.Textarea({"rows": 3})
    )
    times = forms.IntegerField(
        label=pgettext_lazy("how many times it was played", "Repeats"),
        required=False,
        min_value=1,
        max_value=_MOST_REPEATS,
        widget=forms.NumberInput({"placeholder": _("How many plays ended like this?")}),
    )

    def __init__(
        self, data: QueryDict | None, group: Group, initial: dict[str, Any], *, is_new: bool
    ) -> None:
        self._group = group
        self.games = games_to_offer(group, _GAMES_SHOWN)
        first = self.games[0] if self.games[0].pk else None
        usual = {"game": first.uid if first else "", "day": group.night_date()}
        super().__init__(data, initial=usual | initial)
        self.reports_clashes = not is_new
        self.fields["day"] = NightDateField(group, required=False)
        self.fields["other_day"] = NightDateField(group, required=False, label=_("Another day"))

    def chosen_game(self) -> Game:
        """Returns a game with no name until one is chosen."""
        self.is_valid()  # This fills in `cleaned_data`.
        values = self.cleaned_data if self.is_bound else self.initial
        name = values.get("other_game") or values.get("game")
        return game_called(self._group, name) if name else Game(group=self._group)

    def chosen_day(self) -> datetime.date:
        self.is_valid()  # This fills in `cleaned_data`.
        values = self.cleaned_data if self.is_bound else {}
        day: datetime.date = values.get("other_day") or values.get("day") or self.initial["day"]
        return day

    def game_chips(self) -> list[Chip]:
        chosen = self["game"].value()
        games = self.games
        if chosen and chosen not in map(_chip_value, games):
            games = [game_called(self._group, chosen), *games[:-1]]
            chosen = _chip_value(games[0])
        return [Chip(_chip_value(game), game, _chip_value(game) == chosen) for game in games]

    def day_chips(self) -> list[Chip]:
        """Offers the last three days, and any other that was suggested or chosen."""
        days = [self._group.night_date() - datetime.timedelta(days=ago) for ago in range(3)]
        names = [_("Tonight"), _("Yesterday"), capfirst(WEEKDAYS[days[2].weekday()])]
        labels = dict(zip(days, names, strict=True))
        for day in (self.initial["day"], getattr(self, "cleaned_data", {}).get("day")):
            if day and day not in labels:
                labels[day] = short_day(day)
        chosen = str(self["day"].value())
        return [Chip(str(day), label, str(day) == chosen) for day, label in labels.items()]

    def clean_together(self) -> str:
        text: str = self.cleaned_data["together"]
        if "together" not in self.changed_data:  # An imported score need not be a sum.
            return text
        try:
            evaluate(text)
        except SumError as error:
            raise forms.ValidationError(str(error)) from error
        return text

    def clean(self) -> None:
        values = self.cleaned_data
        if not (values.get("other_game") or values.get("game") or self.has_error("other_game")):
            self.add_error("game", _("Choose a game, or type its name."))
        has_bad_day = self.has_error("day") or self.has_error("other_day")
        if not (values.get("other_day") or values.get("day") or has_bad_day):
            self.add_error("day", _("Choose a day."))

    @property
    def date(self) -> datetime.date:
        date: datetime.date = self.cleaned_data["other_day"] or self.cleaned_data["day"]
        return date


def _chip_value(game: Game) -> str:
    return game.uid if game.pk else game.name
