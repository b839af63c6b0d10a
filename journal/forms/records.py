"""Forms that correct what the journal holds."""

import datetime
from typing import Any

from django import forms
from django.db import transaction
from django.http import QueryDict

from journal.models import Game, Group, Night, Photo, Play

_EARLIEST = datetime.date(1900, 1, 1)


class NightDateField(forms.DateField):
    """Takes ISO dates only, as browsers send them: 01/02/2026 could be either of two days."""

    def __init__(self, group: Group, **options: Any) -> None:
        # In the small hours the calendar is a day ahead of the night.
        self._latest = group.night_date() + datetime.timedelta(days=1)
        widget = forms.DateInput(
            {"type": "date", "min": _EARLIEST, "max": self._latest}, "%Y-%m-%d"
        )
        super().__init__(widget=widget, input_formats=["%Y-%m-%d"], **options)

    def validate(self, value: datetime.date) -> None:
        super().validate(value)
        if value > self._latest:
            raise forms.ValidationError("That date is in the future.")
        if value < _EARLIEST:
            raise forms.ValidationError(f"That date is before {_EARLIEST.year}.")


class PlayForm(forms.ModelForm[Play]):
    class Meta:
        model = Play
        fields = ["notes", "in_stats"]
        widgets = {"notes": forms.Textarea({"rows": 4})}

    def __init__(self, data: QueryDict | None, instance: Play) -> None:
        super().__init__(data, instance=instance)
        date = NightDateField(instance.group, label="Night of", initial=instance.night.date)
        self.fields = {"date": date, **self.fields}

    @transaction.atomic
    def save(self, commit: bool = True) -> Play:
        play = self.instance
        # Only this form's fields: a pad may be writing the result at the same moment.
        play.save(update_fields=self.Meta.fields)
        play.move_to(Night.on(play.group, self.cleaned_data["date"]))
        return play


class NightForm(forms.ModelForm[Night]):
    class Meta:
        model = Night
        fields = ["title", "place", "notes"]
        widgets = {"notes": forms.Textarea({"rows": 5})}


class GameForm(forms.ModelForm[Game]):
    class Meta:
        model = Game
        fields = ["name", "min_players", "max_players", "minutes"]

    def clean(self) -> None:
        super().clean()
        fewest, most = self.cleaned_data.get("min_players"), self.cleaned_data.get("max_players")
        if fewest and most and fewest > most:
            self.add_error("max_players", f"This cannot be less than the fewest, {fewest}.")


class PhotoForm(forms.ModelForm[Photo]):
    class Meta:
        model = Photo
        fields = ["caption"]
