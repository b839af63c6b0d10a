"""Forms for who is who and which game is which. What they change can be undone."""

from typing import Any, TypeVar

from django import forms
from django.db import transaction
from django.db.models import QuerySet
from django.http import QueryDict
from django.utils import timezone
from django.utils.translation import gettext as _

from journal.forms._stale import ChangesOnlyMixin
from journal.models import Change, Colour, Game, Label, Player
from journal.models.fields import match_key

_Named = TypeVar("_Named", Game, Player)


class _UndoableForm(ChangesOnlyMixin, forms.ModelForm[_Named]):
    def clean_name(self) -> str:
        return " ".join(self.cleaned_data["name"].split())

    def values(self) -> dict[str, Any]:
        return {**self.cleaned_data, "name_key": match_key(self.cleaned_data["name"])}

    @transaction.atomic
    def apply(self) -> Change | None:
        """Save the form, and return the change if there was one."""
        before, after = self.initial["name"], self.cleaned_data["name"]
        words = f"Changed {after}." if before == after else f"Renamed {before} to {after}."
        change = Change(group=self.instance.group, description=words)
        change.set(self.instance, **self.values())
        if not change.steps:
            return None
        change.save()
        return change


class PlayerForm(_UndoableForm[Player]):
    colour = forms.ChoiceField(choices=Colour.choices, widget=forms.RadioSelect)
    is_archived = forms.BooleanField(
        label="Archived: keep their history, but stop suggesting and ranking them", required=False
    )

    class Meta:
        model = Player
        fields = ["name", "colour", "is_bot"]
        labels = {"is_bot": "A bot: in no table, and holding no record"}

    def __init__(self, data: QueryDict | None, instance: Player) -> None:
        super().__init__(
            data, instance=instance, initial={"is_archived": bool(instance.archived_at)}
        )

    def values(self) -> dict[str, Any]:
        values = super().values()
        # Whole seconds, because JSON would round the change's copy of a finer time.
        archived_at = self.instance.archived_at or timezone.now().replace(microsecond=0)
        values["archived_at"] = archived_at if values.pop("is_archived") else None
        return values


class GameForm(_UndoableForm[Game]):
    class Meta:
        model = Game
        fields = ["name", "min_players", "max_players", "minutes"]

    def clean(self) -> None:
        super().clean()
        fewest, most = self.cleaned_data.get("min_players"), self.cleaned_data.get("max_players")
        if fewest and most and fewest > most:
            self.add_error("max_players", f"This cannot be less than the fewest, {fewest}.")


class NewPlayerForm(forms.Form):
    name = forms.CharField(max_length=60)


class _NamedChoiceField(forms.ModelChoiceField[Any]):
    def label_from_instance(self, record: Game | Player | Label) -> str:
        if not isinstance(record, Player):
            return str(record)
        return f"{record} ({_('bot') if record.is_bot else record.colour})"


class PickForm(forms.Form):
    """Picks a player or a game. Players show their colour, which tells two Sams apart."""

    def __init__(self, data: QueryDict | None, among: QuerySet[Any], label: str = "") -> None:
        super().__init__(data, auto_id="id_pick_%s")
        choices = among.order_by("name_key")
        self.fields["other"] = _NamedChoiceField(
            choices, label=label, to_field_name="uid", empty_label="Choose…"
        )
