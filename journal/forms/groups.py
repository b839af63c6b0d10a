"""Naming a journal, and joining one."""

from zoneinfo import available_timezones

from django import forms
from django.db import transaction
from django.http import QueryDict
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from journal.forms.accounts import NewAccountForm
from journal.forms.fields.finders import FinderField
from journal.forms.stale import ChangesOnlyMixin
from journal.language.folding import match_key
from journal.models import Group, Player, ProviderIdentity, User


class GroupForm(ChangesOnlyMixin, forms.ModelForm[Group]):
    time_zone = forms.ChoiceField(
        choices=lambda: [(zone, zone.replace("_", " ")) for zone in sorted(available_timezones())],
        label=gettext_lazy("Time zone"),
        help_text=gettext_lazy("Decides which night a new play belongs to."),
        widget=forms.Select({"translate": "no"}),
    )

    class Meta:
        model = Group
        fields = ["name", "time_zone"]
        labels = {"name": gettext_lazy("Name")}


class JoinForm(NewAccountForm):
    """Joins a group, with a new account unless `user` is signed in.

    With an unsaved `identity`, the new account has that in place of a password.
    """

    def __init__(
        self,
        data: QueryDict | None,
        group: Group,
        user: User | None,
        identity: ProviderIdentity | None = None,
    ) -> None:
        super().__init__(data)
        self._group = group
        self._user = user
        self._identity = identity
        if user:
            self.fields.clear()
        elif identity:
            del self.fields["password"]
        if unclaimed := Player.unclaimed(group).order_by("name_key"):
            self.fields["player"] = FinderField(
                unclaimed,
                _("No, I am new"),
                label=_("Have you played with them before?"),
                required=False,
                help_text=_("Choose your name, and its history is yours."),
            )
        name = user.username if user else self.data.get("name", "")
        self._namesake = unclaimed.filter(name_key=match_key(name.replace("\0", ""))).first()
        if self._namesake and not self.data.get("player"):
            self._ask_about(self._namesake)

    def _ask_about(self, namesake: Player) -> None:
        """Asks whether the newcomer is the player who already has their name."""
        self.fields["is_namesake"] = forms.ChoiceField(
            label=_("Are you this %(name)s?") % {"name": namesake},
            choices={"yes": _("Yes, those plays are mine"), "no": _("No, I am someone else")},
            widget=forms.RadioSelect,
            error_messages={"required": _("Someone of that name is in this journal already.")},
        )
        del self.fields["player"]
        # The password is shown again, so that answering does not mean typing it twice.
        if "password" in self.fields:
            self.fields["password"].widget.render_value = True

    @transaction.atomic
    def save(self) -> User:
        user = self._user or super().save()
        if self._identity:
            self._identity.user = user
            self._identity.save()
        is_namesake = self.cleaned_data.get("is_namesake") == "yes"
        player = self._namesake if is_namesake else self.cleaned_data.get("player")
        self._group.admit(user, player=player or Player.add(self._group, user.username))
        return user
