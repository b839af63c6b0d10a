"""Adding and editing a player."""

from typing import Any

from django import forms
from django.http import QueryDict
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from journal.forms.fields.tags import add_tags_field
from journal.forms.undoable import UndoableForm
from journal.models import Colour, Player


class PlayerForm(UndoableForm[Player]):
    colour = forms.ChoiceField(label=_("Colour"), choices=Colour.choices, widget=forms.RadioSelect)
    is_archived = forms.BooleanField(
        label=_("Archived: keep their history, but stop suggesting and ranking them"),
        required=False,
    )

    class Meta:
        model = Player
        fields = ["name", "colour", "is_bot"]
        labels = {"name": _("Name"), "is_bot": _("A bot: in no table, and holding no record")}

    def __init__(self, data: QueryDict | None, instance: Player) -> None:
        super().__init__(
            data, instance=instance, initial={"is_archived": bool(instance.archived_at)}
        )
        add_tags_field(self, instance)
        self.order_fields(["name", "colour", "tags"])

    def values(self) -> dict[str, Any]:
        values = super().values()
        # The time is in whole seconds, because JSON would round the change's copy of a finer one.
        archived_at = self.instance.archived_at or timezone.now().replace(microsecond=0)
        values["archived_at"] = archived_at if values.pop("is_archived") else None
        return values


class NewPlayerForm(forms.Form):
    name = forms.CharField(max_length=60)
