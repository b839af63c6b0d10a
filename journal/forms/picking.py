"""Picking the record to merge another into, or to give a seat to."""

from typing import Any

from django import forms
from django.db.models import QuerySet
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _

from journal.forms.fields.finders import FinderField
from journal.language.locales import sort_key
from journal.models import Game, Label, Place, Player


class PickForm(forms.Form):
    """Picks one player, game or label, as the field `other`."""

    def __init__(self, data: QueryDict | None, among: QuerySet[Any], label: str = "") -> None:
        super().__init__(data, auto_id="id_pick_%s")
        if among.model in (Game, Player, Place):
            self.fields["other"] = FinderField(among, label=label)
        else:
            field = forms.ModelChoiceField(among, label=label, to_field_name="uid")
            names = [(each.uid, each.name) for each in sorted(among, key=sort_key)]
            field.widget.choices = [("", _("Choose…")), *names]
            self.fields["other"] = field

    def besides(self, record: Game | Player | Label) -> "PickForm":
        """Stops the record from being offered for merging with itself, and returns the form."""
        if isinstance(field := self.fields["other"], FinderField):
            field.leave_out(record)
        return self
