"""A form for each row, tiebreak and warning of a sheet."""

import re
from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from journal.forms.fields.finders import finding
from journal.forms.stale import ChangesOnlyMixin
from journal.language.locales import swap_marks
from scorepad.rules.formulas.tokens import FormulaError
from scorepad.rules.sheet_parts import MOST_ROUNDS
from scorepad.rules.sums import SumError, evaluate
from scorepad.translation.formula_commas import refuse_unclear_commas

MOST_FORMS = 100  # A row that was removed keeps its form until the sheet is saved.
_KINDS = {
    "sum": _("Points"),
    "times": _("Count ×"),
    "per": _("Count ÷"),
    "tick": pgettext_lazy("kind of row", "Tick"),
    "majority": _("Majority"),
    "lookup": pgettext_lazy("kind of row", "Table"),
    "count": pgettext_lazy("kind of row", "Count"),
    "computed": _("Formula"),
    "bonus": _("Bonus"),
    "subtotal": _("Subtotal"),
}
_TIES = {
    "split": _("Split the points of their places"),
    "friendly": _("Each gets the points in full"),
    "dense": _("In full, and no place is skipped"),
    "outright": _("They get nothing"),
}
# These fields belong only to some kinds of row. Every kind has the others.
KINDS_WITH = {
    "value": ("times", "per", "tick", "bonus"),
    "threshold": ("bonus",),
    "prizes": ("majority",),
    "ties": ("majority",),
    "steps": ("lookup",),
    "formula": ("count", "computed", "bonus", "subtotal", "tick"),
    "has_one_holder": ("tick",),
    "is_track": ("sum",),
}
# A row of each of these kinds must fill in this field, or it is shown this message.
_REQUIRED = {
    "times": ("value", _("This row needs a value other than 0.")),
    "per": ("value", _("This row needs a value other than 0.")),
    "majority": ("prizes", _("Say what first place scores.")),
    "lookup": ("steps", _("Say what each count scores.")),
    "bonus": ("formula", _("Tap the rows that it adds up.")),
    "subtotal": ("formula", _("Tap the rows that it adds up.")),
}
_WHOLE = r"[-−]?\d{1,6}"
_POINTS = rf"{_WHOLE}(?:\.\d{{1,4}})?"
_STEP = rf"({_WHOLE})\+?\s*[:=]\s*({_POINTS})"  # A count and its points, such as "2: 1".
_MOST_POINTS = 1_000_000
_MOST_PRIZES = 20


def whole_number(label: Any, least: int = -1_000_000, most: int = 1_000_000) -> forms.IntegerField:
    return forms.IntegerField(label=label, min_value=least, max_value=most, required=False)


def _formula(label: Any) -> forms.CharField:
    typing = {"autocapitalize": "off", "spellcheck": "false", "translate": "no", "data-formula": ""}
    return forms.CharField(
        label=label, required=False, widget=forms.Textarea({"rows": 2, **typing})
    )


def _text(label: Any, example: Any = "", most: int = 200) -> forms.CharField:
    widget = forms.TextInput({"placeholder": example})
    return forms.CharField(label=label, max_length=most, required=False, widget=widget)


class PartForm(ChangesOnlyMixin, forms.Form):
    """One item of a list in the editor. A new one has no key, and the script numbers the places."""

    key = forms.CharField(required=False, widget=forms.HiddenInput)
    place = forms.IntegerField(required=False, widget=forms.HiddenInput)


class RowForm(PartForm):
    label = _text(_("Name"), _("Name a row"))
    kind = forms.ChoiceField(
        label=pgettext_lazy("a row’s kind of input", "Takes"),
        choices=_KINDS,
        initial="sum",
        required=False,
    )
    value = _text(_("Points"), most=20)
    threshold = whole_number(_("If this reaches"))
    prizes = _text(_("Points for first, second and so on"), "5, 2")
    ties = forms.ChoiceField(label=_("Those who tie"), choices=_TIES, required=False)
    steps = _text(_("Points from each count upwards"), "0: −1, 2: 1, 5: 4", 2000)
    formula = _formula(_("Formula"))
    least = whole_number(pgettext_lazy("a row’s lowest value", "Least"))
    most = whole_number(pgettext_lazy("a row’s highest value", "Most"))
    only_in_round = whole_number(_("Only in round"), 1, MOST_ROUNDS)
    expansion = _text(_("Only with the expansion"))
    has_one_holder = forms.BooleanField(label=_("Only one player can have it"), required=False)
    is_track = forms.BooleanField(label=_("It is the board’s score track"), required=False)
    on_paper = forms.BooleanField(label=_("Print it in every round"), required=False)

    def __init__(self, **options: Any) -> None:
        super().__init__(**options)
        self.fields["expansion"].widget.attrs |= finding("games")
        for name, kinds in KINDS_WITH.items():
            self.fields[name].widget.attrs["data-kinds"] = " ".join(kinds)

    @staticmethod
    def initial_for(row: dict[str, Any]) -> dict[str, Any]:
        """Returns a stored row with its numbers and lists as the text that the form shows."""
        steps = sorted((int(count), points) for count, points in row.get("steps", {}).items())
        return {
            "kind": "sum",
            "ties": "split",
            **row,
            "value": swap_marks(str(row.get("value", ""))),
            "prizes": ", ".join(map(str, row.get("prizes", ()))),
            "steps": ", ".join(f"{count}: {points}" for count, points in steps),
        }

    def uses(self, name: str) -> bool:
        """Says whether that field has something to show for this kind of row."""
        field = self[name]
        applies = name not in KINDS_WITH or self["kind"].value() in KINDS_WITH[name]
        is_filled = field.value() is not False and field.value() not in field.field.empty_values
        return bool(field.errors) or (applies and is_filled)

    def clean_value(self) -> float | None:
        try:
            value = evaluate(swap_marks(self.cleaned_data["value"]))
        except SumError as error:
            raise forms.ValidationError(str(error)) from error
        if value and abs(value) > _MOST_POINTS:
            raise forms.ValidationError(_("Give a million points at most."))
        return None if value is None else float(value)

    def clean_prizes(self) -> list[float]:
        parts = re.findall(r"[^\s,;/]+", self._list_text("prizes"))
        if len(parts) > _MOST_PRIZES or not all(re.fullmatch(_POINTS, part) for part in parts):
            raise forms.ValidationError(_("Give up to 20 numbers, such as 5, 2."))
        return [float(part) for part in parts]

    def clean_steps(self) -> dict[int, float]:
        text = self._list_text("steps")
        pairs = re.findall(_STEP, text)
        steps = {int(count): float(points) for count, points in pairs}
        unread = re.sub(rf"{_STEP}|[\s,;]", "", text)
        if unread or len(steps) < len(pairs):
            words = _("Give each count once, with a colon and its points, such as 2: 1, 5: 4.")
            raise forms.ValidationError(words)
        return steps

    def _list_text(self, field: str) -> str:
        text: str = self.cleaned_data[field]
        try:
            refuse_unclear_commas(text)
        except FormulaError as error:
            raise forms.ValidationError(str(error)) from error
        return text.replace("−", "-")

    def clean(self) -> None:
        row = self.cleaned_data
        if not row.get("label") or self.errors:
            return
        if row["kind"] in _REQUIRED:
            field, message = _REQUIRED[row["kind"]]
            if not row[field]:
                self.add_error(field, message)
        elif row["kind"] == "sum" and row["value"]:
            words = _("Points are added as typed. To multiply them, choose “Count ×”.")
            self.add_error("value", words)


class TiebreakForm(PartForm):
    row = forms.CharField(
        label=pgettext_lazy("what a tiebreak goes by", "By"), required=False, widget=forms.Select
    )
    unit = _text(_("What is counted"), _("coins"), 150)
    fewest_wins = forms.BooleanField(label=_("The fewest wins"), required=False)
    rule = _text(_("In words, if you like"))


class CheckForm(PartForm):
    row = forms.CharField(label=_("Mark the row"), required=False, widget=forms.Select)
    when = _formula(pgettext_lazy("a warning’s condition", "When"))
    text = _text(_("And say"), most=1000)


def formset_of(
    formset_class: Any, data: QueryDict | None, prefix: str, stored: dict[str, Any]
) -> Any:
    """Gives each form the stored part that has its key, as its initial values.

    Position would not do, since another device may have added or removed parts meanwhile.
    """
    if data is None:
        return formset_class(prefix=prefix, initial=list(stored.values()))
    keys = [data.get(f"{prefix}-{index}-key") for index in range(MOST_FORMS)]
    return formset_class(data, prefix=prefix, initial=[stored.get(key, {}) for key in keys if key])


def in_order(formset: Any, stored_keys: list[str]) -> list[Any]:
    """Returns the forms as their person placed them or, if they moved none, as they are stored."""
    filled = [form for form in formset if form.cleaned_data]
    placed = sorted(filled, key=lambda form: form.cleaned_data["place"] or MOST_FORMS)
    if placed != filled:
        return placed
    positions = {key: index for index, key in enumerate(stored_keys)}
    return sorted(filled, key=lambda form: positions.get(form.cleaned_data["key"], MOST_FORMS))
