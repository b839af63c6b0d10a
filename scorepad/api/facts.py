"""Fills in the forms for a play's facts, with only the fields that a program named."""

from collections.abc import Mapping
from typing import Any

from django.forms import BaseForm
from django.http import QueryDict

from journal.forms.facts import FactsForm, facts_of
from journal.forms.records import PlayForm
from journal.language.lists import join_list, join_scenarios
from journal.models import Campaign, Place, Play, Scenario
from scorepad.api.inputs import Correction
from scorepad.api.names import game_named, label_name, label_names
from scorepad.system.api_errors import ApiError

_SENT_AS = {"scenario": "scenarios", "new_expansions": "expansions"}


def write(play: Play, sent: Correction) -> None:
    """Call it in a transaction that holds the group's lock."""
    _write_facts(play, sent)
    _write_details(play, sent)


def _write_facts(play: Play, sent: Correction) -> None:
    values = sent.model_dump(include={"place", "minutes", "rounds", "campaign"}, exclude_unset=True)
    if sent.place:
        values["place"] = label_name(Place, play.group, sent.place, "place")
    if sent.campaign:
        values["campaign"] = label_name(Campaign, play.group, sent.campaign, "campaign")
    if sent.names("scenarios"):
        names = label_names(Scenario, play.group, sent.scenarios, "scenarios")
        values["scenario"] = join_scenarios(names)
    if sent.names("expansions"):
        games = [
            game_named(play.group, text, f"expansions.{index}")
            for index, text in enumerate(sent.expansions)
        ]
        values["expansions"] = [game.uid for game in games if game.pk]
        values["new_expansions"] = join_list(game.name for game in games if not game.pk)
    if values:
        data = form_data({f"facts-{name}": values[name] for name in values} | {"facts-seen": ""})
        form = FactsForm(data, play.game, facts_of(play), is_new=False)
        form.fields = {name: form.fields[name] for name in values}
        refuse_errors(form, _SENT_AS)
        form.apply(play)


def _write_details(play: Play, sent: Correction) -> None:
    values = sent.model_dump(include={"date", "time", "notes", "in_stats"}, exclude_unset=True)
    if sent.names("tags"):
        values["tags"] = join_list(sent.tags)
    if values:
        form = PlayForm(form_data(values), play)
        form.fields = {name: form.fields[name] for name in values}
        refuse_errors(form, _SENT_AS)
        form.save()


def form_data(values: Mapping[str, Any]) -> QueryDict:
    """Writes the values as a browser would send them."""
    data = QueryDict(mutable=True)
    for name, value in values.items():
        items = value if isinstance(value, list) else [value]
        data.setlist(name, ["" if item is None else str(item) for item in items])
    return data


def refuse_errors(form: BaseForm, sent_as: Mapping[str, str]) -> None:
    """`sent_as` has the API's name for each field that the form calls something else."""
    for name, messages in form.errors.items():
        raise ApiError(sent_as.get(name, name), " ".join(map(str, messages)))
