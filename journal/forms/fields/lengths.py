"""The field for how long a play took."""

import re
from itertools import product
from typing import Any

from babel.units import format_unit
from django import forms
from django.utils.translation import gettext as _

from journal.language.locales import locale

MOST_MINUTES = 60 * 24 * 365
_HOURS = re.compile(
    r"(\d{1,4}(?:[.,]\d{1,2})?) ?(?::|h|hrs?|hours?) ?(?:([0-5]?\d) ?(?:m|mins?|minutes?)?)?"
)
_MINUTES = re.compile(r"(\d{1,7}) ?(?:m|mins?|minutes?|')?")
_WORD = re.compile(r"[^\W\d]+\.?")


class LengthField(forms.CharField):
    """Takes 90, 90 min, 1:30, 1 h 30 or 1.5 h, and gives minutes. A blank, or 0, is unknown."""

    def clean(self, value: Any) -> int | None:
        text = _with_english_units(" ".join(super().clean(value).lower().split()))
        if hours := _HOURS.fullmatch(text):
            minutes = round(float(hours[1].replace(",", ".")) * 60) + int(hours[2] or 0)
        elif plain := _MINUTES.fullmatch(text or "0"):
            minutes = int(plain[1])
        else:
            raise forms.ValidationError(_("Write the length in minutes, such as 90, or as 1:30."))
        if minutes > MOST_MINUTES:
            raise forms.ValidationError(_("That is longer than a year."))
        return minutes or None


def _with_english_units(text: str) -> str:
    """Puts English for the reader's own units, so that "1 Std. 30" and "2 horas" are read too."""
    known: dict[str, str] = {}
    for unit, count in product(("hour", "minute"), (1, 2)):
        for length in ("long", "short"):
            sample = format_unit(count, f"duration-{unit}", length, locale=locale())
            known |= {name.rstrip("."): unit for name in _WORD.findall(sample.lower())}
    return _WORD.sub(lambda word: known.get(word[0].rstrip("."), word[0]), text)
