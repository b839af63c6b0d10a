"""Setting and editing challenges and seasons."""

from typing import Any, TypeVar, cast

from django import forms
from django.db import transaction
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from journal.filters import stored
from journal.filters.conditions import Condition
from journal.filters.filter import Filter
from journal.forms.fields.dates import DayField
from journal.forms.goal_filters import GoalFilterFields
from journal.forms.stale import ChangesOnlyMixin
from journal.models import Challenge, Season
from journal.models.goals import MOST_GAMES, MOST_PLAYS

_Goal = TypeVar("_Goal", Challenge, Season)
_Kind = Challenge.Kind


class _GoalForm(ChangesOnlyMixin, forms.ModelForm[_Goal]):
    name = forms.CharField(label=_("Name"), max_length=200)
    starts_on = DayField(label=pgettext_lazy("a date", "From"))
    ends_on = DayField(label=pgettext_lazy("a date", "To"))

    def __init__(self, data: QueryDict | None, instance: _Goal, chosen: Filter) -> None:
        super().__init__(data, instance=cast(Any, instance))
        self.reports_clashes = bool(instance.pk)
        self._filter_fields = GoalFilterFields(chosen)
        self._filter_fields.add_to(self)

    def clean(self) -> None:
        super().clean()
        start, end = self.cleaned_data.get("starts_on"), self.cleaned_data.get("ends_on")
        if start and end and start > end:
            self.add_error("ends_on", _("This is before the first date."))

    @transaction.atomic
    def save(self, commit: bool = True) -> _Goal:
        """Saves the goal. Going Back and saving a new one again returns the first, not a second."""
        conditions = self._filter_fields.conditions_in(self.cleaned_data)
        self.instance.group.lock()
        if not self.instance.pk and (duplicate := self._identical_goal(conditions)):
            return duplicate
        goal = cast(_Goal, super().save(commit))
        stored.store(goal, conditions)
        return goal

    def _identical_goal(self, conditions: list[Condition]) -> _Goal | None:
        goal = self.instance
        facts = {name: getattr(goal, name) for name in self._meta.fields or ()}
        alike = type(goal).objects.filter(group=goal.group, deleted_at=None, **facts)
        return next((other for other in alike if stored.has_conditions(other, conditions)), None)


class SeasonForm(_GoalForm[Season]):
    class Meta:
        model = Season
        fields = ["name", "starts_on", "ends_on"]


def _count_field(label: Any, most: int) -> forms.IntegerField:
    return forms.IntegerField(label=label, required=False, min_value=1, max_value=most)


class ChallengeForm(_GoalForm[Challenge]):
    """The page shows only the numbers that the chosen kind has."""

    kind = forms.ChoiceField(label=_("Kind"), choices=_Kind, widget=forms.RadioSelect)
    game_count = _count_field(_("How many games"), MOST_GAMES)
    play_count = _count_field(_("Plays of each"), MOST_PLAYS)
    total = _count_field(_("How many plays"), MOST_PLAYS)
    field_order = ["name", "kind", "game_count", "play_count", "total"]

    class Meta:
        model = Challenge
        fields = ["name", "kind", "game_count", "play_count", "starts_on", "ends_on"]

    def __init__(self, data: QueryDict | None, instance: Challenge, chosen: Filter) -> None:
        super().__init__(data, instance, chosen)
        self.fields["name"].required = False
        self.fields["name"].help_text = _("Leave it blank to name it after its rule.")
        self.initial["total"] = instance.play_count if instance.kind == _Kind.PLAYS else 100

    def clean(self) -> None:
        super().clean()
        values = self.cleaned_data
        kind = values.get("kind", "")
        needed = {_Kind.GAMES: ["play_count"], _Kind.PLAYS: ["total"]}.get(kind, [])
        is_of_a_shelf = any(each.startswith("owner=") for each in values.get("others", ()))
        if kind in (_Kind.GAMES, _Kind.NEW) and not (values.get("games") or is_of_a_shelf):
            needed.append("game_count")
        for name in needed:
            if not (values.get(name) or self.has_error(name)):
                self.add_error(name, _("This kind of challenge needs this number."))
        if self.errors:
            return
        if kind == _Kind.PLAYS:
            values |= {"game_count": None, "play_count": values["total"]}
        elif kind == _Kind.UNPLAYED:
            values |= {"game_count": None, "play_count": 1, "games": []}
        elif kind == _Kind.NEW:  # An imported one may ask for each game more than once.
            values["play_count"] = self.instance.play_count if self.instance.kind == kind else 1

    @transaction.atomic
    def save(self, commit: bool = True) -> Challenge:
        challenge = super().save(commit)
        # Its final shelf is of no use if it runs again, or is now about another shelf.
        has_other_shelf = self.instance is challenge and {"kind", "player"} & set(self.changed_data)
        if challenge.has_final_shelf and (has_other_shelf or not challenge.is_over):
            challenge.final_shelf.clear()
            challenge.has_final_shelf = False
            challenge.save(update_fields=["has_final_shelf"])
        return challenge
