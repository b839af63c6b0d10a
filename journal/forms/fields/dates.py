"""The fields for a date that may be past or future, and for a time of day."""

import datetime
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from journal.models.nights import EARLIEST_DATE

_LATEST_DATE = datetime.date(2999, 12, 31)


class DayField(forms.DateField):
    """Takes ISO dates only, as browsers send them."""

    def __init__(self, **options: Any) -> None:
        widget = forms.DateInput({"type": "date"}, "%Y-%m-%d")
        super().__init__(widget=widget, input_formats=["%Y-%m-%d"], **options)

    def validate(self, value: datetime.date | None) -> None:
        super().validate(value)
        if value and not EARLIEST_DATE <= value <= _LATEST_DATE:
            words = _("The year must be from %(first)s to %(last)s.")
            years = {"first": EARLIEST_DATE.year, "last": _LATEST_DATE.year}
            raise forms.ValidationError(words, params=years)


class TimeOfDayField(forms.TimeField):
    def __init__(self, **options: Any) -> None:
        super().__init__(widget=forms.TimeInput({"type": "time"}), **options)

    def prepare_value(self, value: Any) -> Any:
        """Writes it as browsers send it, which is what the check for a stale form compares."""
        return f"{value:%H:%M}" if isinstance(value, datetime.time) else value
