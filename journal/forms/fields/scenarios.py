"""The one field in which a play's scenarios are typed."""

from collections.abc import Iterable
from typing import Any

from django import forms
from django.utils.translation import gettext as _

from journal.language.lists import join_scenarios, split_scenarios
from journal.models import Game, Scenario
from journal.models.plays import MOST_SCENARIOS
from journal.search import recent_names

_LONGEST_NAME = 200


class ScenariosField(forms.CharField):
    """Its value is the text, which `split_scenarios` turns into names."""

    def __init__(self, **options: Any) -> None:
        longest = MOST_SCENARIOS * (_LONGEST_NAME + len("; "))
        super().__init__(required=False, max_length=longest, **options)

    def clean(self, value: Any) -> str:
        text: str = super().clean(value)
        names = split_scenarios(text)
        if any(len(name) > _LONGEST_NAME for name in names):
            words = _("A name can be %(most)s characters at most.")
            raise forms.ValidationError(words, params={"most": _LONGEST_NAME})
        if len(names) > MOST_SCENARIOS:
            words = _("A play can have %(most)s scenarios at most.")
            raise forms.ValidationError(words, params={"most": MOST_SCENARIOS})
        return text


def scenarios_text(scenarios: Iterable[Scenario]) -> str:
    return join_scenarios([scenario.name for scenario in scenarios])


def scenario_offers(game: Game) -> list[str]:
    return [scenarios_text([scenario]) for scenario in recent_names.scenarios(game)]
