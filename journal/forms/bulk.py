"""What each change to many plays asks before its preview. `FORMS` is the menu of them."""

from collections import Counter
from collections.abc import Collection, Sequence
from typing import Any, ClassVar

from django import forms
from django.db.models import Count
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _

from journal.corrections.bulk.action import Action
from journal.corrections.bulk.applying import plays_with
from journal.corrections.bulk.counting import BringBack, KeepOut
from journal.corrections.bulk.deleting import Delete
from journal.corrections.bulk.expansions import AddExpansion, RemoveExpansion
from journal.corrections.bulk.labels import SetCampaign, SetPlace
from journal.corrections.bulk.people import ReplacePerson
from journal.corrections.bulk.scenarios import SetScenarios
from journal.corrections.bulk.tags import AddTag, RemoveTag
from journal.forms.fields.finders import FinderField, finding
from journal.forms.fields.scenarios import ScenariosField, scenario_offers
from journal.forms.fields.tags import TagsField
from journal.language.isolation import isolated
from journal.language.lists import join_list, split_scenarios
from journal.language.locales import sort_key
from journal.models import Game, Group, Seat
from journal.models.plays import PlayQuerySet
from journal.models.tags import clean_tags, ids_by_tags
from journal.search import recent_names


class ActionForm(forms.Form):
    """Its fields travel in the address beside a filter, so they cannot have a filter's names."""

    title: ClassVar[Any]
    icon: ClassVar[str]
    asked: ClassVar[tuple[str, ...]] = ()  # These are the names of its fields.

    def __init__(self, data: QueryDict, group: Group, play_ids: Collection[int]) -> None:
        is_answered = not self.asked or any(name in data for name in self.asked)
        super().__init__(data if is_answered else None)
        self.group = group
        self.plays = plays_with(play_ids).filter(group=group)
        self.set_up()
        if self.fields and not is_answered:
            next(iter(self.fields.values())).widget.attrs["autofocus"] = True

    def set_up(self) -> None:
        """Fits the fields to the journal and the plays."""

    def offers(self) -> Sequence[tuple[str, object]]:
        """Values of the field `name` that can be tapped in place of typing, with their words."""
        return ()

    def action(self) -> Action:
        """What the valid form asks for."""
        raise NotImplementedError

    def commonest_game(self) -> Game | None:
        uses = self.plays.values_list("game").annotate(uses=Count("pk")).order_by("-uses", "game")
        return next((Game.objects.get(pk=pk) for pk, _uses in uses[:1]), None)


class _NameField(forms.CharField):
    def __init__(self, **options: Any) -> None:
        super().__init__(max_length=200, **options)

    def to_python(self, value: Any) -> str:
        return " ".join(str(value or "").split())


class CampaignForm(ActionForm):
    title, icon = _("Put in a campaign"), "flag"
    asked = ("name",)
    name = _NameField(label=_("Campaign"), required=False, help_text=_("Leave it empty for none."))

    def offers(self) -> Sequence[tuple[str, object]]:
        game = self.commonest_game()
        return [(each.name, each) for each in recent_names.campaigns(game)] if game else ()

    def action(self) -> Action:
        name = self.cleaned_data["name"]
        return SetCampaign(self.group, name, self.commonest_game() if name else None)


class PlaceForm(ActionForm):
    title, icon = _("Set the place"), "map-pin"
    asked = ("name",)
    name = _NameField(label=_("Place"), required=False, help_text=_("Leave it empty for none."))

    def set_up(self) -> None:
        self.fields["name"].widget.attrs |= finding("places")

    def action(self) -> Action:
        return SetPlace(self.group, self.cleaned_data["name"])


class ScenarioForm(ActionForm):
    title, icon = _("Set the scenario"), "map"
    asked = ("name",)
    name = ScenariosField(
        label=_("Scenario"),
        help_text=_("Put a semicolon between several, or leave it empty for none."),
    )

    def offers(self) -> Sequence[tuple[str, object]]:
        game = self.commonest_game()
        return [(name, isolated(name)) for name in scenario_offers(game)] if game else ()

    def action(self) -> Action:
        names = split_scenarios(self.cleaned_data["name"])
        return SetScenarios(names, self.commonest_game() if names else None)


class PersonForm(ActionForm):
    title, icon = _("Replace a person"), "user"
    asked = ("old", "guest", "new")

    def set_up(self) -> None:
        players = self.group.players.all()
        self.fields["old"] = FinderField(players, label=_("Who is replaced?"), required=False)
        seats = Seat.objects.filter(side__play__in=self.plays, player=None).exclude(guest_name="")
        names = sorted({*seats.values_list("guest_name", flat=True)}, key=sort_key)
        if names:
            choices = [("", _("Choose…")), *((name, isolated(name)) for name in names)]
            self.fields["guest"] = forms.ChoiceField(
                label=_("Or which guest?"), choices=choices, required=False
            )
        self.fields["new"] = FinderField(players, label=_("Who takes their seat?"))

    def clean(self) -> None:
        old, guest = self.cleaned_data.get("old"), self.cleaned_data.get("guest")
        if self.errors:
            return
        if bool(old) == bool(guest):
            raise forms.ValidationError(_("Choose one person to replace."))
        if old == self.cleaned_data["new"]:
            raise forms.ValidationError(_("Choose two different people."))

    def action(self) -> Action:
        answers = self.cleaned_data
        return ReplacePerson(answers["old"] or answers["guest"], answers["new"])


class AddExpansionForm(ActionForm):
    title, icon = _("Add an expansion"), "plus-circle"
    asked = ("name",)
    name = _NameField(label=_("Expansion"))

    def set_up(self) -> None:
        self.fields["name"].widget.attrs |= finding("games")

    def action(self) -> Action:
        return AddExpansion(self.group, self.cleaned_data["name"])


class RemoveExpansionForm(ActionForm):
    title, icon = _("Remove an expansion"), "minus-circle"
    asked = ("name",)

    def set_up(self) -> None:
        self.fields["name"] = FinderField(self.group.games.all(), label=_("Expansion"))

    def offers(self) -> Sequence[tuple[str, object]]:
        used = self.group.games.filter(expanded_plays__in=self.plays)
        in_order = used.annotate(uses=Count("pk")).order_by("-uses", "name_key")
        return [(game.uid, game) for game in in_order]

    def action(self) -> Action:
        return RemoveExpansion(self.cleaned_data["name"])


class _TagForm(ActionForm):
    asked = ("name",)
    name = TagsField(label=_("Tag"))

    def clean_name(self) -> str:
        tags: list[str] = self.cleaned_data["name"]
        if len(tags) != 1:
            raise forms.ValidationError(_("Give one tag at a time."))
        return tags[0]


def _tags_of(plays: PlayQuerySet) -> list[tuple[str, object]]:
    """The plays' own tags as offers, the commonest first."""
    uses: Counter[str] = Counter()
    for tags, ids in ids_by_tags(plays.exclude(tags=[])):
        uses.update(dict.fromkeys(tags, len(ids)))
    commonest = clean_tags(tag for tag, _uses in uses.most_common())
    return [(join_list([tag]), isolated(tag)) for tag in commonest]


class AddTagForm(_TagForm):
    title, icon = _("Add a tag"), "tag"

    def offers(self) -> Sequence[tuple[str, object]]:
        return _tags_of(self.group.plays.kept())

    def action(self) -> Action:
        return AddTag(self.group, self.cleaned_data["name"])


class RemoveTagForm(_TagForm):
    title, icon = _("Remove a tag"), "backspace"

    def offers(self) -> Sequence[tuple[str, object]]:
        return _tags_of(self.plays)

    def action(self) -> Action:
        return RemoveTag(self.group, self.cleaned_data["name"])


class KeepOutForm(ActionForm):
    title, icon = _("Keep out of the stats"), "eye-slash"

    def action(self) -> Action:
        return KeepOut()


class BringBackForm(ActionForm):
    title, icon = _("Count in the stats"), "chart-bar"

    def action(self) -> Action:
        return BringBack()


class DeleteForm(ActionForm):
    title, icon = _("Delete"), "trash"

    def action(self) -> Action:
        return Delete()


FORMS: dict[str, type[ActionForm]] = {
    "campaign": CampaignForm,
    "place": PlaceForm,
    "scenario": ScenarioForm,
    "person": PersonForm,
    "add-tag": AddTagForm,
    "remove-tag": RemoveTagForm,
    "add-expansion": AddExpansionForm,
    "remove-expansion": RemoveExpansionForm,
    "keep-out": KeepOutForm,
    "bring-back": BringBackForm,
    "delete": DeleteForm,
}
