"""The forms of the server's page."""

from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from django import forms
from django.conf import settings
from django.utils.translation import gettext_lazy as _

from journal.addresses import THIS_COMPUTER, announced_origin, as_origin
from scorepad.backups import places

_AS_TYPED = {"autocapitalize": "none", "autocomplete": "off", "spellcheck": "false"}


class PathField(forms.CharField):
    widget = forms.TextInput(_AS_TYPED)

    def __init__(self, **options: Any) -> None:
        super().__init__(max_length=1000, required=False, **options)

    def clean(self, value: Any) -> Path | None:
        # Windows's "Copy as path" puts it in quotes.
        if not (text := super().clean(value).strip("\"'")):
            return None
        try:
            path = Path(text).expanduser()
            if path.is_absolute() and path.exists():
                return path
        except (OSError, RuntimeError):  # The name is too long, or the user after ~ is unknown.
            pass
        words = _("There is nothing at %(path)s on the server’s computer. Give the whole path.")
        raise forms.ValidationError(words, params={"path": text})


class BackupsFolderForm(forms.Form):
    """Takes one of the offered places, or else a typed folder."""

    place = forms.CharField(required=False, widget=forms.HiddenInput)
    folder = PathField(label=_("Or another folder"))

    def clean(self) -> dict[str, Any]:
        if self.errors:
            return self.cleaned_data
        if chosen := self.cleaned_data["place"]:
            offered = [place.folder for place in places.places() if str(place.folder) == chosen]
            if not offered:
                raise forms.ValidationError(_("That disk is no longer plugged in."))
            return {"folder": offered[0]}
        folder = self.cleaned_data["folder"]
        if not (folder and folder.is_dir()):
            self.add_error("folder", _("Give the path of a folder."))
        elif folder.resolve().is_relative_to(settings.DATA_DIR.resolve()):
            self.add_error("folder", _("Choose a folder outside the journal’s own."))
        elif folder.name != settings.DEFAULT_BACKUPS_DIR.name:
            # The folder where a disk appears is still there without the disk, but this one is not.
            return {"folder": folder / settings.DEFAULT_BACKUPS_DIR.name}
        return self.cleaned_data


class PublicAddressForm(forms.Form):
    public_url = forms.CharField(
        label=_("Public address"),
        required=False,
        max_length=260,
        widget=forms.TextInput(
            {**_AS_TYPED, "inputmode": "url", "placeholder": "https://games.example"}
        ),
    )

    def clean_public_url(self) -> str:
        if not (text := self.cleaned_data["public_url"]):
            return ""
        origin = as_origin(text if "://" in text else f"https://{text}")
        if not (origin and origin.startswith("https://")):
            words = _("Give an address like https://games.example, on HTTPS and with no path.")
            raise forms.ValidationError(words)
        home = urlsplit(announced_origin())
        host, _colon, port = origin.removeprefix("https://").partition(":")
        # Browsers would refuse plain http at that name, and the server would at that port.
        if host in {settings.LOCAL_NAME, home.hostname} - THIS_COMPUTER or port == str(home.port):
            raise forms.ValidationError(
                _("That is the home address. The public one needs its own.")
            )
        return origin


class BackupChoiceForm(forms.Form):
    """Takes a listed copy, an uploaded file, or a path on the server's computer."""

    file = forms.FileField(label=_("A downloaded backup"), required=False)
    path = PathField(label=_("Or a folder or a file on the server’s computer"))
    copy = PathField(widget=forms.HiddenInput)

    def clean(self) -> dict[str, Any]:
        if "copy" in self.errors:
            del self.errors["copy"]
            raise forms.ValidationError(_("That copy is no longer there. Choose another."))
        if not self.errors and not any(self.cleaned_data.values()):
            raise forms.ValidationError(_("Choose a backup."))
        return self.cleaned_data
