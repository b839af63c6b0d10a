from zoneinfo import available_timezones

from django import forms
from django.db import transaction
from django.http import QueryDict

from journal.forms.accounts import NewAccountForm
from journal.models import Group, Player, User


class GroupForm(forms.ModelForm[Group]):
    time_zone = forms.ChoiceField(
        choices=lambda: [(zone, zone.replace("_", " ")) for zone in sorted(available_timezones())],
        help_text="Decides which night a new play belongs to.",
    )

    class Meta:
        model = Group
        fields = ["name", "time_zone"]


class JoinForm(NewAccountForm):
    """Joins a group, with a new account unless `user` is signed in."""

    def __init__(self, data: QueryDict | None, group: Group, user: User | None) -> None:
        super().__init__(data)
        self._group, self._user = group, user
        if user:
            self.fields.clear()
        if unclaimed := Player.unclaimed(group).order_by("name_key"):
            self.fields["player"] = forms.ModelChoiceField(
                unclaimed,
                label="Have you played with them before?",
                required=False,
                to_field_name="uid",
                empty_label="No, I am new",
                help_text="Choose your name, and its history is yours.",
            )

    @transaction.atomic
    def save(self) -> User:
        user = self._user or super().save()
        player = self.cleaned_data.get("player") or Player.add(self._group, user.username)
        self._group.admit(user, player=player)
        return user
