"""Choices among hundreds of games, people or places. `finder.js` offers them as one types."""

from collections.abc import Iterable, Mapping
from typing import Any

from django import forms
from django.db.models import QuerySet
from django.template.loader import render_to_string
from django.urls import reverse, reverse_lazy
from django.utils.safestring import SafeString
from django.utils.translation import gettext_lazy as _

from journal.language.folding import match_key
from journal.models import Game
from journal.models.fields import is_uid
from journal.search.game_names import called

_KINDS = {"game": "games", "player": "players", "place": "places"}


def _kind_of(model: Any) -> str:
    """The kind that the `find` route takes for a model or one of its records."""
    return _KINDS[model._meta.model_name]


def finding(kind: str) -> dict[str, Any]:
    """The attributes of a text input that offers names, but takes a new one too."""
    return {"data-find": reverse_lazy("find", args=[kind]), "autocomplete": "off"}


class _Finder(forms.Widget):
    choices: Any

    def render(
        self, name: str, value: Any, attrs: dict[str, Any] | None = None, renderer: Any = None
    ) -> SafeString:
        among = self.choices.queryset
        source = finding(_kind_of(among.model))
        attributes = {**source, **self.build_attrs(self.attrs, attrs)}
        context = {"name": name, "attributes": attributes, **self._shown(among, value)}
        return render_to_string(str(self.template_name), context)

    def _shown(self, among: QuerySet[Any], value: Any) -> dict[str, Any]:
        """What the widget's template needs in order to show the value."""
        raise NotImplementedError


class _OneFinder(_Finder):
    template_name = "forms/_finder.html"

    def _shown(self, among: QuerySet[Any], value: Any) -> dict[str, Any]:
        text = str(value or "").replace("\0", "")
        return {"text": text, "chosen": among.filter(uid=text).first() if text else None}


class _ManyFinder(_Finder):
    """Templates know it by its class's name, which Django gives them as `widget_type`."""

    template_name = "forms/_finder_chips.html"
    use_fieldset = True
    suggested: Iterable[Any] = ()

    def value_from_datadict(self, data: Any, files: Mapping[str, Any], name: str) -> list[str]:
        return list(data.getlist(name))

    def use_required_attribute(self, initial: Any) -> bool:
        return False

    def _shown(self, among: QuerySet[Any], value: Any) -> dict[str, Any]:
        uids = [uid for uid in value or () if "\0" not in uid]
        ticked = sorted(among.filter(uid__in=uids), key=lambda record: uids.index(record.uid))
        chips = dict.fromkeys([*ticked, *self.suggested])
        return {"chips": [(record, record in ticked) for record in chips]}


class FinderField(forms.ModelChoiceField[Any]):
    """One record, given by its id or, if nothing was picked, by a name that only it has."""

    widget = _OneFinder
    default_error_messages = {"invalid_choice": _("Choose one from the list.")}

    def __init__(self, among: QuerySet[Any], hint: Any = "", **options: Any) -> None:
        super().__init__(among, to_field_name="uid", **options)
        self.widget.attrs["placeholder"] = hint or _("Type a name")

    def leave_out(self, record: Any) -> None:
        """Keeps the record out of the names that are offered."""
        kind = _kind_of(record)
        self.widget.attrs["data-find"] = reverse("find", args=[kind], query={"but": record.uid})

    def to_python(self, value: Any) -> Any:
        if isinstance(value, str) and value and self.queryset is not None:
            self.validate_no_null_characters(value)
            value = _uid_meant(self.queryset, value)
        return super().to_python(value)


class MultipleFinderField(forms.ModelMultipleChoiceField[Any]):
    """Several records, shown as chips: those that are ticked, and a few `suggested` ones."""

    widget = _ManyFinder
    default_error_messages = {
        "invalid_choice": _("One that you ticked is no longer here. Check the names, and save.")
    }

    def __init__(
        self, among: QuerySet[Any], hint: Any, suggested: Iterable[Any] = (), **options: Any
    ) -> None:
        super().__init__(among, to_field_name="uid", required=False, **options)
        self.widget.suggested = suggested
        self.widget.attrs |= {"placeholder": hint, "aria-label": hint}

    def clean(self, value: Any) -> Any:
        """Each one may be given in any way that a `FinderField` takes."""
        among: Any = self.queryset
        texts = [text for text in value or () if text]
        for text in texts:
            self.validate_no_null_characters(text)
        known = set(among.filter(uid__in=texts).values_list("uid", flat=True))
        return super().clean([text if text in known else _uid_meant(among, text) for text in texts])


def _uid_meant(among: QuerySet[Any], text: str) -> str:
    named = list(among.filter(name_key=match_key(text))[:2])
    if among.model is Game and not (named or is_uid(text)):
        named = called(text, among.only("uid", "name", "bgg_id", "group"))
    return str(named[0].uid) if len(named) == 1 else _surviving_uid(among, text)


def _surviving_uid(among: QuerySet[Any], uid: str) -> str:
    """The id of the record's survivor, since it may have been merged while the form was open."""
    record = among.model._base_manager.filter(uid=uid).first()
    return str(record.survivor().uid) if record else uid
