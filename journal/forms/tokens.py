"""The form that makes a token for the API."""

from collections.abc import Mapping
from typing import Any

from django import forms
from django.db import transaction
from django.utils.translation import gettext_lazy as _

from journal.models import Membership, Token


class TokenForm(forms.ModelForm[Token]):
    class Meta:
        model = Token
        fields = ["name", "can_write"]
        labels = {
            "name": _("Which program is it for?"),
            "can_write": _("Let it log, correct and delete plays"),
        }

    def __init__(
        self, data: Mapping[str, Any] | None, membership: Membership, *, uses_https: bool
    ) -> None:
        super().__init__(data, instance=Token(membership=membership, uses_https=uses_https))

    def clean_name(self) -> str:
        """This also keeps a reload of the answer from making a second token."""
        name: str = self.cleaned_data["name"]
        if self.instance.membership.tokens.filter(name=name).exists():
            raise forms.ValidationError(
                _("You have a token of that name. If you have lost it, revoke it and make another.")
            )
        return name

    @transaction.atomic
    def issue(self) -> str:
        """Returns the new token's secret, or "" if the form has errors."""
        self.instance.membership.group.lock()
        return self.instance.issue() if self.is_valid() else ""
