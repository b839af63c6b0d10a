"""What a play knows besides its people and its result. All of it is optional."""

from collections.abc import Container, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _

from journal.forms.fields.finders import finding
from journal.forms.fields.lengths import LengthField
from journal.forms.fields.scenarios import ScenariosField, scenario_offers, scenarios_text
from journal.forms.stale import ChangesOnlyMixin
from journal.language.lists import join_list, split_list, split_scenarios
from journal.models import Campaign, Game, Label, Place, Play, Scenario
from journal.models.base import restore_needs
from journal.models.plays import MOST_ROUNDS_PLAYED
from journal.search import recent_names

_LABELS: dict[str, type[Label]] = {"place": Place, "campaign": Campaign}
_NUMBERS = ("minutes", "rounds")
_LONGEST_NAME = 200
_EXPANSIONS_OFFERED = 10
_EXPANSIONS_IN_SIGHT = 3


@dataclass(frozen=True)
class Fact:
    """A field that opens from a row, with the earlier values that it offers."""

    field: forms.BoundField
    icon: str
    offers: Sequence[object] = ()
    is_usual: bool = False

    @property
    def is_in_sight(self) -> bool:
        """The others wait under More."""
        return bool(self.is_usual or self.offers or self.field.value() or self.field.errors)


@dataclass(frozen=True)
class ExpansionChoice:
    game: Game
    is_ticked: bool
    is_in_sight: bool


def _name_field(label: Any, hint: Any) -> forms.CharField:
    widget = forms.TextInput({"placeholder": hint})
    return forms.CharField(label=label, max_length=_LONGEST_NAME, required=False, widget=widget)


def facts_of(play: Play) -> dict[str, Any]:
    """The play's facts, as the form's initial values."""
    facts = {
        "minutes": play.minutes,
        "rounds": play.rounds,
        "scenario": scenarios_text(play.scenarios.all()),
        "expansions": list(play.expansions.all()),
    }
    labels = {name: getattr(play, name) for name in _LABELS}
    return {name: label.name if label else "" for name, label in labels.items()} | facts


def usual_expansions(game: Game) -> list[Game]:
    """The expansions of the game's latest play."""
    last = Play.objects.kept().filter(game=game.pk or 0).order_by("-pk").values("pk")[:1]
    return list(Game.objects.filter(expanded_plays__in=last))


class FactsForm(ChangesOnlyMixin, forms.Form):
    prefix = "facts"

    place = _name_field(_("Place"), _("Where was it played?"))
    minutes = LengthField(
        label=_("Length"),
        required=False,
        max_length=30,
        widget=forms.TextInput({"placeholder": _("How long, in minutes or as 1:30?")}),
    )
    rounds = forms.IntegerField(
        label=_("Rounds"),
        required=False,
        min_value=1,
        max_value=MOST_ROUNDS_PLAYED,
        widget=forms.TextInput(
            {"inputmode": "numeric", "placeholder": _("How many rounds were played?")}
        ),
    )
    scenario = ScenariosField(
        label=_("Scenario"),
        help_text=_("Put a semicolon between several."),
        widget=forms.TextInput({"placeholder": _("Which map, mission or difficulty?")}),
    )
    new_expansions = forms.CharField(
        label=_("Expansion"),
        required=False,
        max_length=1000,
        widget=forms.TextInput({"placeholder": _("Put a comma between names.")}),
    )
    campaign = _name_field(_("Campaign"), _("What is the campaign called?"))

    def __init__(
        self, data: QueryDict | None, game: Game, initial: dict[str, Any], *, is_new: bool
    ) -> None:
        # A post without this form's fields leaves the facts as they are.
        is_sent = data is not None and "facts-seen" in data
        super().__init__(data if is_sent else None, initial=initial)
        self._game = game
        self._is_new = is_new
        self.reports_clashes = not is_new
        self.fields["expansions"] = forms.ModelMultipleChoiceField(
            Game._base_manager.filter(group=game.group), required=False, to_field_name="uid"
        )
        self.fields["place"].widget.attrs |= finding("places")
        self.fields["new_expansions"].widget.attrs |= finding("games")
        for name in ("scenario", "campaign"):
            self.fields[name].widget.attrs["list"] = f"{name}-offers"

    def is_ready(self) -> bool:
        """Like `is_valid`, but also true of a form that was not sent."""
        return not self.errors

    def rows(self, places: Sequence[str], usual: Container[str] = ()) -> list[Fact]:
        """`usual` names the numbers to ask for, even while they are blank."""
        game = self._game
        return [
            Fact(self["place"], "map-pin", places, is_usual=True),
            Fact(self["scenario"], "map", scenario_offers(game)),
            Fact(self["campaign"], "book-open", recent_names.campaigns(game)),
            Fact(self["minutes"], "clock", is_usual="minutes" in usual),
            Fact(self["new_expansions"], "puzzle-piece"),
            Fact(self["rounds"], "arrow-path", is_usual="rounds" in usual),
        ]

    @cached_property
    def expansion_choices(self) -> list[ExpansionChoice]:
        self.is_ready()  # Cleaning brings the ticks up to date.
        ticked = self["expansions"].value() or []
        offered = recent_names.expansions(self._game)[:_EXPANSIONS_OFFERED]
        if ticked:
            offered += Game.objects.filter(group=self._game.group, uid__in=ticked)
        latest = offered[:_EXPANSIONS_IN_SIGHT]
        return [
            ExpansionChoice(game, game.uid in ticked, game.uid in ticked or game in latest)
            for game in dict.fromkeys(offered)
        ]

    @cached_property
    def roles(self) -> list[str]:
        return [join_list([role.name]) for role in recent_names.roles(self._game)]

    def clean_new_expansions(self) -> list[str]:
        text = self.cleaned_data["new_expansions"]
        # A game's own name may hold a comma.
        names = [text] if text and Game.find(self._game.group, text) else split_list(text)
        if any(len(name) > _LONGEST_NAME for name in names):
            words = _("A name can be %(most)s characters at most.")
            raise forms.ValidationError(words, params={"most": _LONGEST_NAME})
        return names

    def apply(self, play: Play, *, everything: bool = False) -> None:
        """Writes the facts that changed or, to a new play, all. Call it in a transaction."""
        values = self.cleaned_data if self.is_bound else self.initial
        changed = self.changed_data if self.is_bound else []
        names = list(self.fields) if everything or self._is_new else changed
        play.group.revise(play)
        for name in names:
            if name in _LABELS:
                text = " ".join(values.get(name, "").split())
                setattr(play, name, _LABELS[name].named(text, play.game) if text else None)
            elif name in _NUMBERS:
                setattr(play, name, values.get(name))
        play.save(update_fields=[name for name in names if name in (*_LABELS, *_NUMBERS)])
        if "scenario" in names:
            typed = split_scenarios(values.get("scenario", ""))
            play.scenarios.set([Scenario.named(name, play.game) for name in typed])
        if "expansions" in names or "new_expansions" in names:
            _set_expansions(play, values.get("expansions", ()), values.get("new_expansions", ()))
        for name in () if self._is_new else changed:
            if self.initial.get(name) and not values[name]:
                fact = "scenarios" if name == "scenario" else name
                Play.objects.filter(pk=play.pk).mark_cleared(fact)


def _set_expansions(play: Play, ticked: Iterable[Game], typed_names: Iterable[str]) -> None:
    typed = [
        Game.find(play.group, name) or play.group.games.create(name=name) for name in typed_names
    ]
    games = {game.survivor() for game in [*ticked, *typed]}
    play.expansions.set(games - {play.game})
    restore_needs(Play.objects.filter(pk=play.pk))
