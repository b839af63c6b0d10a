"""The fields of a challenge's or a season's form that set its filter."""

from collections.abc import Mapping
from typing import Any

from django import forms
from django.utils.translation import gettext as _

from journal.filters.conditions import Condition
from journal.filters.filter import Filter
from journal.filters.names import RECORDS
from journal.forms.fields.finders import MultipleFinderField
from journal.search import recent_names

_SUGGESTED = 4
# Each of these fields sets the conditions of one name.
_NAMES = {"games": "game", "player": "player", "places": "place"}


class GoalFilterFields:
    """Games, people and places have finders. Any other condition can only be taken off."""

    def __init__(self, chosen: Filter) -> None:
        self._filter = chosen
        self._finders = _finders_for(chosen)
        self._ticked = {
            key: _chosen_in(finder, chosen.values(_NAMES[key]))
            for key, finder in self._finders.items()
        }
        shown = self._conditions_for(self._ticked)
        rest = [each for each in chosen.conditions if each not in shown]
        # Deleted games stay on a list unseen, in case they are restored. If no other game is left,
        # they are shown, since an empty list would mean every game.
        self._unseen = [each for each in rest if each.name == "game" and self._ticked["games"]]
        self._others = {
            f"{each.name}={each.text}": each for each in rest if each not in self._unseen
        }

    def add_to(self, form: forms.BaseForm) -> None:
        form.fields |= self._finders
        form.initial.update(self._ticked, others=[*self._others])
        # It is there even when empty, so that a stale form cannot untick what it never showed.
        form.fields["others"] = forms.MultipleChoiceField(
            label=_("Other conditions"),
            choices=[(key, condition.words) for key, condition in self._others.items()],
            widget=forms.CheckboxSelectMultiple,
            required=False,
        )

    def conditions_in(self, cleaned: Mapping[str, Any]) -> list[Condition]:
        wanted = self._conditions_for(cleaned)
        wanted += [self._others[key] for key in cleaned.get("others", ())]
        if cleaned["games"]:
            wanted += self._unseen
        # `minus` also takes off "nobody else" once no person is left.
        return self._filter.cleared().plus(*wanted).minus().conditions

    def _conditions_for(self, ticked: Mapping[str, Any]) -> list[Condition]:
        return [
            RECORDS[name].condition(name, record.uid, record.name, record.pk)
            for key, name in _NAMES.items()
            for record in ticked[key]
        ]


def _finders_for(chosen: Filter) -> dict[str, MultipleFinderField]:
    group = chosen.group
    return {
        "games": MultipleFinderField(
            group.games.filter(deleted_at=None),
            _("Find a game"),
            recent_names.games(group)[:_SUGGESTED],
            label=_("Games"),
            help_text=_("With none ticked, every game counts."),
        ),
        "player": MultipleFinderField(
            group.players.filter(is_bot=False),
            _("Type a name"),
            label=_("People"),
            help_text=_("A play counts only if all of these people are in it."),
        ),
        "places": MultipleFinderField(group.places.all(), _("Find a place"), label=_("Places")),
    }


def _chosen_in(finder: Any, ids: frozenset[int | None]) -> list[Any]:
    return list(finder.queryset.filter(pk__in=ids - {None}).order_by("pk"))
