"""Making an account, signing in, and changing a password or a language."""

from typing import Any
from zoneinfo import available_timezones

from django import forms
from django.conf import settings
from django.contrib.auth import authenticate
from django.contrib.auth import forms as auth_forms
from django.contrib.auth.password_validation import validate_password
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from journal.language.folding import match_key
from journal.models import Group, User


def _new_password_field(label: Any) -> forms.CharField:
    return forms.CharField(
        label=label,
        strip=False,
        help_text=_("At least 8 characters."),
        validators=[validate_password],
        widget=forms.PasswordInput({"autocomplete": "new-password"}),
    )


class NewAccountForm(forms.Form):
    name = forms.CharField(
        label=_("Your name"),
        max_length=60,
        help_text=_("As it should read on the scorepad."),
        widget=forms.TextInput({"autocomplete": "username", "autofocus": True}),
    )
    password = _new_password_field(_("Password"))

    def clean_name(self) -> str:
        name = " ".join(User.normalize_username(self.cleaned_data["name"]).split())
        self.fields["name"].run_validators(name)  # Normalising can make it longer.
        if User.objects.filter(name_key=match_key(name)).exists():
            raise forms.ValidationError(
                _("Someone here already signs in by that name. Add an initial.")
            )
        return name

    def save(self) -> User:
        return User.objects.create_user(
            self.cleaned_data["name"], password=self.cleaned_data.get("password")
        )


class SetupForm(NewAccountForm):
    """Makes the server's first account, and a journal for it to own."""

    time_zone = forms.CharField(required=False, widget=forms.HiddenInput({"data-time-zone": True}))

    def clean_time_zone(self) -> str:
        # The field is hidden, so an error here would be one that nobody could mend.
        zone: str = self.cleaned_data["time_zone"]
        return zone if zone in available_timezones() else "UTC"

    def save(self) -> User:
        user = super().save()
        # Plays may have been imported before anyone had an account.
        groups = list(Group.objects.filter(memberships=None)) or [Group(name=str(_("Game night")))]
        for group in groups:
            if group.time_zone == "UTC":
                group.time_zone = self.cleaned_data["time_zone"]
            group.save()
            group.admit(user, is_owner=True)
        return user


class SigninForm(auth_forms.AuthenticationForm):
    error_messages = {
        **auth_forms.AuthenticationForm.error_messages,
        "invalid_login": _("That name and password do not match."),
    }

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["username"].label = _("Name")


class LanguageForm(forms.Form):
    language = forms.ChoiceField(choices=lambda: settings.LANGUAGES, required=False)


class CurrentPasswordForm(forms.Form):
    """Asks someone who is signed in for their password again."""

    current = forms.CharField(
        label=_("Current password"),
        strip=False,
        widget=forms.PasswordInput({"autocomplete": "current-password"}),
    )

    def __init__(self, data: Any, request: HttpRequest) -> None:
        super().__init__(data)
        self.request = request

    def clean_current(self) -> None:
        name, password = self.request.user.get_username(), self.cleaned_data["current"]
        # Wrong guesses count towards the same limit as they do when signing in.
        if not authenticate(self.request, username=name, password=password):
            raise forms.ValidationError(_("That is not your current password."))


class NewPasswordForm(CurrentPasswordForm):
    password = _new_password_field(_("New password"))

    def __init__(self, data: Any, request: HttpRequest, *, current_required: bool) -> None:
        super().__init__(data, request)
        if not current_required:
            del self.fields["current"]

    def save(self, user: User) -> None:
        user.set_password(self.cleaned_data["password"])
        user.save(update_fields=["password"])
