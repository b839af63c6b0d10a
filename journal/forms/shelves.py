"""The forms for a copy of a game, and for a rating."""

from decimal import Decimal
from typing import Any

from django import forms
from django.db import transaction
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _

from journal.forms.fields.dates import DayField
from journal.forms.fields.finders import FinderField
from journal.forms.stale import ChangesOnlyMixin
from journal.language.locales import swap_marks
from journal.models import Copy, Group
from journal.shelf.prices import NumberError, read_currency, read_price, read_rating


class _PriceField(forms.CharField):
    def prepare_value(self, value: Any) -> Any:
        return swap_marks(str(value)) if isinstance(value, Decimal) else value


def person_field(group: Group, label: Any, **options: Any) -> FinderField:
    return FinderField(group.players.filter(is_bot=False), label=label, **options)


class CopyForm(ChangesOnlyMixin, forms.ModelForm[Copy]):
    status = forms.ChoiceField(label=_("It is"), choices=Copy.Status, widget=forms.RadioSelect)
    price = _PriceField(
        label=_("Price"),
        required=False,
        max_length=40,
        widget=forms.TextInput({"inputmode": "decimal"}),
    )
    currency = forms.CharField(
        label=_("Currency"),
        required=False,
        max_length=40,
        widget=forms.TextInput({"placeholder": "EUR", "autocapitalize": "characters"}),
    )
    acquired_on = DayField(label=_("Since"), required=False)

    class Meta:
        model = Copy
        fields = [
            *("player", "status", "wants_to_buy", "edition"),
            *("price", "currency", "acquired_on", "note"),
        ]
        labels = {"wants_to_buy": _("Wants to buy it"), "edition": _("Edition"), "note": _("Note")}
        widgets = {"note": forms.Textarea({"rows": 3, "placeholder": _("Lent to Kit")})}

    def __init__(self, data: QueryDict | None, instance: Copy) -> None:
        player = instance.player if instance.player_id else None
        super().__init__(data, instance=instance, initial={"player": player})
        self.fields["player"] = person_field(instance.group, _("Whose"))
        self.reports_clashes = bool(instance.pk)
        if instance.price is None and not instance.currency:
            priced = Copy.objects.filter(group=instance.group).exclude(currency="")
            self.initial["currency"] = priced.values_list("currency", flat=True).last()

    def clean_note(self) -> str:
        """A note is one paragraph, since the CSV of games lists several in one cell."""
        return " ".join(self.cleaned_data["note"].split())

    def clean(self) -> None:
        values = self.cleaned_data
        if values.get("status") != Copy.Status.WISHED:
            values["wants_to_buy"] = False
        try:
            values["price"], currency = read_price(values.get("price", ""))
        except NumberError as error:
            raise forms.ValidationError({"price": str(error)}) from error
        try:
            currency = currency or read_currency(values.get("currency", ""))
        except NumberError as error:
            raise forms.ValidationError({"currency": str(error)}) from error
        values["currency"] = "" if values["price"] is None else currency

    @transaction.atomic
    def save(self, commit: bool = True) -> Copy:
        copy = super().save(commit)
        if not copy.deleted_at:
            copy.game.restore()
        return copy


class RatingForm(forms.Form):
    value = forms.CharField(
        label=_("Out of 10"),
        required=False,
        max_length=30,
        widget=forms.TextInput({"inputmode": "decimal"}),
    )

    def __init__(self, data: QueryDict | None, group: Group) -> None:
        super().__init__(data)
        self.fields = {"player": person_field(group, _("Who")), **self.fields}
        self.fields["value"].widget.attrs["placeholder"] = swap_marks("7.5")

    def clean_value(self) -> Decimal | None:
        try:
            return read_rating(self.cleaned_data["value"])
        except NumberError as error:
            raise forms.ValidationError(str(error)) from error
