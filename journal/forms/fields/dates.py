"""The fields for a date and for a time of day."""

import datetime
from typing import Any

from django import forms
from django.utils.html import format_html
from django.utils.translation import gettext as _

from journal.models import Group, Night
from journal.models.nights import EARLIEST_DATE

_LATEST_DATE = datetime.date(2999, 12, 31)


class _IsoDateField(forms.DateField):
    """Takes ISO dates only, as browsers send them: 01/02/2026 could be either of two days."""

    def __init__(self, **options: Any) -> None:
        widget = forms.DateInput({"type": "date"}, "%Y-%m-%d")
        super().__init__(widget=widget, input_formats=["%Y-%m-%d"], **options)


class DayField(_IsoDateField):
    """A date that may be past or future."""

    def validate(self, value: datetime.date | None) -> None:
        super().validate(value)
        if value and not EARLIEST_DATE <= value <= _LATEST_DATE:
            words = _("The year must be from %(first)s to %(last)s.")
            years = {"first": EARLIEST_DATE.year, "last": _LATEST_DATE.year}
            raise forms.ValidationError(words, params=years)


class NightDateField(_IsoDateField):
    """The date of a night that has begun."""

    def __init__(self, group: Group, **options: Any) -> None:
        super().__init__(**options)
        # In the small hours the calendar is a day ahead of the night.
        self._latest = group.night_date() + datetime.timedelta(days=1)
        self.widget.attrs |= {"min": EARLIEST_DATE, "max": self._latest}

    def validate(self, value: datetime.date | None) -> None:
        super().validate(value)
        if not value:
            return
        if value > self._latest:
            raise forms.ValidationError(_("That date is in the future."))
        if value < EARLIEST_DATE:
            words = _("That date is before %(year)s.")
            raise forms.ValidationError(words % {"year": EARLIEST_DATE.year})


def date_taken_by(night: Night) -> forms.ValidationError:
    link = format_html('<a href="{}">{}</a>', night.get_absolute_url(), night)
    words = _("There is already a night on that date: {night}.")
    return forms.ValidationError(format_html(words, night=link))


class TimeOfDayField(forms.TimeField):
    def __init__(self, **options: Any) -> None:
        super().__init__(widget=forms.TimeInput({"type": "time"}), **options)

    def prepare_value(self, value: Any) -> Any:
        """Writes it as browsers send it, which is what the check for a stale form compares."""
        return f"{value:%H:%M}" if isinstance(value, datetime.time) else value
