"""Renaming a place, a role, a scenario or a campaign, and describing a place."""

from django import forms
from django.db import transaction
from django.http import QueryDict
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from journal.corrections import merging
from journal.forms.fields.tags import add_tags_field
from journal.forms.stale import ChangesOnlyMixin
from journal.language.folding import match_key
from journal.language.sentences import Sentence
from journal.models import Change, Label, Place


class LabelForm(ChangesOnlyMixin, forms.Form):
    name = forms.CharField(label=gettext_lazy("Name"), max_length=200)

    def __init__(self, data: QueryDict | None, label: Label) -> None:
        super().__init__(data, initial={"name": label.name})
        self._label = label
        if isinstance(label, Place):
            add_tags_field(self, label)
            # A post that is not from the page cannot tell an unticked box from a missing one.
            if not self.is_bound or self.has_seen_input:
                self.fields["is_online"] = forms.BooleanField(
                    label=_("Plays here are online"), initial=label.is_online, required=False
                )

    def clean_name(self) -> str:
        name = " ".join(self.cleaned_data["name"].split())
        if self._label.peers().filter(name_key=match_key(name)).exists():
            raise forms.ValidationError(
                _("There is one of that name already. Merge the two below.")
            )
        return name

    @transaction.atomic
    def apply(self) -> Change | None:
        """Saves the form, and returns the change if there was one."""
        label = self._label
        name = self.cleaned_data["name"]
        if name == label.name:
            change = Change.saying(label.group, Sentence("Changed %(name)s.", name=name))
        else:
            words = Sentence("Renamed %(before)s to %(after)s.", before=label.name, after=name)
            change = Change.saying(label.group, words)
            merging.rename_place_on_nights(change, label, name)
        change.set(label, **self.cleaned_data, name_key=match_key(name))
        if not change.steps:
            return None
        change.save()
        return change
