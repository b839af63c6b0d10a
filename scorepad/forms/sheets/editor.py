"""The sheet editor's form, and saving the sheet that it makes."""

from typing import Any

from django import forms
from django.db import transaction
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from journal.forms.stale import ChangesOnlyMixin
from journal.language.folding import match_key
from journal.models import Game, Group
from scorepad.forms.sheets.drafts import Draft
from scorepad.forms.sheets.parts import (
    MOST_FORMS,
    CheckForm,
    RowForm,
    TiebreakForm,
    formset_of,
    whole_number,
)
from scorepad.models import OwnSheet
from scorepad.models.sheets import game_for
from scorepad.rules.calculators import check_calculator
from scorepad.rules.sheet_parts import MOST_ROUNDS
from scorepad.rules.sheets import Sheet, SheetError
from scorepad.translation.formula_names import editable
from scorepad.translation.shown_sheets import with_stock_rule

_MOST_RULES = 10
_LONGEST_TITLE = 60
_LONGEST_RULE = 1000
# The form shows and saves these fields of a sheet just as they are.
_PLAIN_FIELDS = {
    "name", "win_rule", "rounds", "target", "min_players", "max_players", "minutes", "least",
    "plays_on_if_level", "is_running",
}  # fmt: skip
_LIMITS: dict[str, Any] = {"max_num": MOST_FORMS, "absolute_max": MOST_FORMS}

_RowFormSet = forms.formset_factory(RowForm, extra=1, **_LIMITS)
_TiebreakFormSet = forms.formset_factory(TiebreakForm, extra=0, **_LIMITS)
_CheckFormSet = forms.formset_factory(CheckForm, extra=0, **_LIMITS)


class SheetForm(ChangesOnlyMixin, forms.Form):
    """Edits the sheet `base`. Whatever the form has no field for stays as it is."""

    name = forms.CharField(label=_("The game’s name"), max_length=200)
    win_rule = forms.ChoiceField(
        label=_("Who wins"),
        choices={
            "highest": pgettext_lazy("who wins", "Highest"),
            "lowest": pgettext_lazy("who wins", "Lowest"),
        },
    )
    rounds = whole_number(_("Rounds"), 1, MOST_ROUNDS)
    target = whole_number(_("Or play on to"))
    min_players = whole_number(_("Fewest players"), 1, 10_000)
    max_players = whole_number(_("Most players"), 1, 10_000)
    minutes = whole_number(_("Minutes"), 1, 10_000)
    least = whole_number(_("Lowest possible score"))
    plays_on_if_level = forms.BooleanField(
        label=_("Play on while the lead is shared"), required=False
    )
    is_running = forms.BooleanField(label=_("Open on a running score"), required=False)
    reads_cards = forms.BooleanField(label=_("Score Arboretum’s cards"), required=False)
    rules = forms.CharField(
        label=_("Rules"),
        required=False,
        help_text=_("Give each a line, such as “The end: after four rounds.”"),
        widget=forms.Textarea({"rows": 5}),
    )

    def __init__(
        self,
        data: QueryDict | None,
        base: Sheet,
        game: Game | None = None,
        group: Group | None = None,
    ) -> None:
        self._base = base
        self._game = game
        self._group = group
        self._stored = editable(base)
        rules = [" ".join(f"{rule.title}: {rule.text}".split()) for rule in base.rules]
        initial = {
            **base.model_dump(include=_PLAIN_FIELDS, mode="json"),
            "reads_cards": base.calculator == "arboretum",
            "rules": "\n".join(rules),
        }
        super().__init__(data, initial=initial)
        self.fields["name"].widget.attrs["autofocus"] = not (data or base.name)
        if game:
            self.fields["name"].label = _("The sheet’s name")
            self.fields["name"].help_text = _("It is the sheet of %(game)s.") % {"game": game}
        rows = {row["key"]: RowForm.initial_for(row) for row in self._stored["rows"]}
        tiebreaks = {
            tiebreak.key: with_stock_rule(tiebreak).model_dump(exclude_defaults=True)
            for tiebreak in base.tiebreaks
        }
        checks = {  # A stored check has no key, so its position serves as one.
            str(index): {**check, "key": str(index)}
            for index, check in enumerate(self._stored.get("checks", ()))
        }
        self.rows = formset_of(_RowFormSet, data, "form", rows)
        self.tiebreaks = formset_of(_TiebreakFormSet, data, "tie", tiebreaks)
        self.checks = formset_of(_CheckFormSet, data, "check", checks)
        for part in (*self.tiebreaks, *self.checks):
            # The chosen row is the only option here. The page's script lists the others.
            key = part.data.get(part.add_prefix("row")) or part.initial.get("row")
            part.fields["row"].widget.choices = [(key or "", "")]

    def is_valid(self) -> bool:
        """Checks every list, even after a mistake, so that all mistakes are shown at once."""
        lists = [formset.is_valid() for formset in (self.rows, self.tiebreaks, self.checks)]
        return super().is_valid() and all(lists)

    def clean_rules(self) -> list[dict[str, str]]:
        if "rules" not in self.changed_data:
            return list(self._stored.get("rules", ()))
        lines = self.cleaned_data["rules"].splitlines()
        rules = [_read_rule(line) for line in lines if line.strip()]
        if len(rules) > _MOST_RULES or any(len(rule["text"]) > _LONGEST_RULE for rule in rules):
            raise forms.ValidationError(_("Give up to ten rules, of 1,000 characters each."))
        return rules

    def clean(self) -> None:
        fewest = self.cleaned_data.get("min_players")
        most = self.cleaned_data.get("max_players")
        if fewest and most and fewest > most:
            self.add_error("max_players", _("This is less than the fewest players."))

    def sheet(self) -> Sheet:
        """Returns the sheet to save, or raises SheetError."""
        draft, sheet = self.draft()
        draft.check_every_row_counts(sheet, self._base)
        return sheet

    def draft(self) -> tuple[Draft, Sheet]:
        """Returns the sheet so far, whose rows need not all score yet, or raises SheetError."""
        values = self.cleaned_data
        draft = Draft(self._stored, self.rows, self._group)
        reads_cards = values["reads_cards"] and self.initial["reads_cards"]
        fields = {
            **{name: values[name] for name in _PLAIN_FIELDS},
            "is_featured": False,
            "rules": values["rules"],
            "calculator": "arboretum" if reads_cards else None,
            "checks": draft.checks(self.checks),
            "tiebreaks": draft.tiebreaks(self.tiebreaks),
        }
        if "name" in self.changed_data and not self._game:  # The sheet is for another game now.
            fields["bgg_id"] = None
        sheet = draft.sheet(fields)
        try:
            check_calculator(sheet, "")
        except SheetError as error:
            words = _("Cards fill only Arboretum’s own rows. Untick “Score Arboretum’s cards”.")
            raise SheetError(words) from error
        return draft, sheet


@transaction.atomic
def save_sheet(sheet: Sheet, group: Group, own: OwnSheet | None = None) -> OwnSheet:
    """Saves the sheet as a new own sheet, or over `own`. Raises SheetError."""
    check_calculator(sheet, sheet.name)
    group.lock()
    own = own or OwnSheet(group=group)
    game = own.game.survivor() if own.game else game_for(sheet, group)
    others = OwnSheet.objects.kept().filter(group=group).exclude(uid=own.uid)
    if others.filter(name_key=match_key(sheet.name)) or (game and others.of_game(game)):
        words = _("You already have a sheet for %(game)s. Edit or delete that one.")
        raise SheetError(words % {"game": sheet.name})
    if game and (not own.pk or own.sheet.win_rule != sheet.win_rule):
        # Otherwise the rule that the game remembers would overrule the sheet.
        game.win_rule = sheet.win_rule
        game.save(update_fields=["win_rule"])
    own.name, own.data, own.game = sheet.name, sheet.as_data(), game
    own.save()
    return own


def _read_rule(line: str) -> dict[str, str]:
    """Reads "Title: text". Any other line is given a title."""
    title, colon, text = line.partition(":")
    if colon and 0 < len(title.strip()) <= _LONGEST_TITLE:
        return {"title": title, "text": text}
    return {"title": str(_("A rule")), "text": line}
