"""Naming a kept view, and choosing what its link shows."""

from django import forms
from django.db import transaction
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _

from journal.filters import stored
from journal.filters.chips import chips_of
from journal.filters.filter import Filter
from journal.forms.stale import ChangesOnlyMixin
from journal.language.folding import match_key
from journal.language.isolation import without_controls
from journal.models import KeptView, Link

_LONGEST_SUGGESTION = 60
# A link shows the view's name, and these would tell its readers of something outside the view.
_NOT_SUGGESTED = ("q", "without")


class ViewNameForm(ChangesOnlyMixin, forms.ModelForm[KeptView]):
    name = forms.CharField(label=_("Name"), max_length=200)

    class Meta:
        model = KeptView
        fields = ["name"]


class NewViewForm(ViewNameForm):
    reports_clashes = False

    def __init__(self, data: QueryDict | None, chosen: Filter) -> None:
        words = [chip.words for chip in chips_of(chosen) if chip.name not in _NOT_SUGGESTED]
        name = without_controls(" · ".join(words))[:_LONGEST_SUGGESTION]
        super().__init__(data, instance=KeptView(group=chosen.group, name=name))
        self._conditions = chosen.conditions

    def view_to_replace(self) -> KeptView | None:
        """The view that has this name already, and another filter."""
        namesakes = self._namesakes()
        return namesakes[0] if namesakes and not self._twin_among(namesakes) else None

    @transaction.atomic
    def save(self, commit: bool = True) -> KeptView:
        """A filter is kept once. Going Back and saving it again only renames its view."""
        view = self.instance
        view.group.lock()
        if twin := self._twin_among(self._namesakes() or self._views()):
            twin.name, view = view.name, twin
        view.save()
        stored.store(view, self._conditions)
        return view

    def _views(self) -> list[KeptView]:
        return list(stored.with_conditions(self.instance.group.keptviews.filter(deleted_at=None)))

    def _namesakes(self) -> list[KeptView]:
        key = match_key(self.instance.name)
        return [view for view in self._views() if match_key(view.name) == key]

    def _twin_among(self, views: list[KeptView]) -> KeptView | None:
        return next((view for view in views if stored.has_conditions(view, self._conditions)), None)


class ViewLinkForm(ChangesOnlyMixin, forms.ModelForm[Link]):
    shows_notes = forms.BooleanField(label=_("Show notes"), required=False)
    shows_photos = forms.BooleanField(label=_("Show photos, with their captions"), required=False)

    class Meta:
        model = Link
        fields = ["shows_notes", "shows_photos"]
