"""Making a sheet: in a form, or from a TOML file."""

from typing import Any

from django import forms
from django.core.files.uploadedfile import UploadedFile
from django.db import transaction
from django.http import QueryDict
from django.utils.translation import gettext as _

from journal.forms._stale import ChangesOnlyMixin
from journal.models import Game, Group
from journal.models.fields import match_key, new_uid
from scorepad.models import OwnSheet
from scorepad.rules.calculators import check_calculator
from scorepad.rules.sheets import MOST_ROWS, Row, Sheet, SheetError, check_sheet, read_sheet

_MOST_BYTES = 100_000
_SPARE_ROWS = 6
_KINDS = {"sum": "Points", "times": "Count ×", "per": "Count ÷", "tick": "Tick, worth"}
_AS_IT_IS = "kept"


class RowForm(ChangesOnlyMixin, forms.Form):
    key = forms.CharField(required=False, widget=forms.HiddenInput)
    label = forms.CharField(label="Name", max_length=60, required=False)
    kind = forms.ChoiceField(label="Takes", choices=_KINDS, initial="sum", required=False)
    value = forms.IntegerField(min_value=-10_000, max_value=10_000, required=False)
    breaks_ties = forms.BooleanField(required=False)

    def __init__(self, **options: Any) -> None:
        super().__init__(**options)
        if self.initial.get("kind") == _AS_IT_IS:
            self.fields["kind"] = forms.ChoiceField(
                label="Takes", choices={_AS_IT_IS: "As copied", **_KINDS}
            )

    def clean(self) -> None:
        row = self.cleaned_data
        if (
            row.get("label")
            and row.get("kind") in ("times", "per", "tick")
            and not row.get("value")
        ):
            self.add_error("value", "This row needs a value other than 0.")
        elif row.get("kind") == _AS_IT_IS and row.get("value"):
            self.add_error("value", "To change this row’s rule, download the sheet and edit it.")
        elif row.get("label") and row.get("kind") == "sum" and row.get("value"):
            self.add_error(
                "value", "Points are added as typed. To multiply them, choose “Count ×”."
            )


RowFormSet = forms.formset_factory(RowForm, extra=_SPARE_ROWS, max_num=MOST_ROWS, validate_max=True)


class SheetForm(ChangesOnlyMixin, forms.Form):
    """Edits `base`. Whatever the form has no field for stays as it is."""

    name = forms.CharField(label="The game’s name", max_length=200)
    win_rule = forms.ChoiceField(
        label="Who wins", choices={"highest": "Highest", "lowest": "Lowest"}
    )
    rounds = forms.IntegerField(
        label="Rounds",
        min_value=1,
        max_value=99,
        required=False,
        help_text="The rows repeat in each.",
    )
    target = forms.IntegerField(label="Or rounds until someone reaches", required=False)
    ask = forms.CharField(
        label="If still tied, ask who has most…",
        max_length=60,
        required=False,
        help_text="Such as “coins”.",
    )

    def __init__(self, data: QueryDict | None, base: Sheet, game: Game | None = None) -> None:
        asked = next((tiebreak.unit for tiebreak in base.tiebreaks if not tiebreak.row), "")
        shown = base.model_dump(include={"name", "win_rule", "rounds", "target"}, mode="json")
        super().__init__(data, initial={**shown, "ask": asked})
        self._base, self._game = base, game
        if game:
            self.fields["name"].label = _("The sheet’s name")
            self.fields["name"].help_text = _("It is the sheet of %(game)s.") % {"game": game}
        rows = {row.key: self._initial_row(row) for row in base.rows}
        # Rows may have come or gone since the form was shown, so each is found by its key.
        self._shown = _keys_sent(data) if data and self.says_what_it_showed else list(rows)
        self.rows = RowFormSet(data, initial=[rows.get(key, {}) for key in self._shown])

    def is_valid(self) -> bool:
        return super().is_valid() & self.rows.is_valid()

    def sheet(self) -> Sheet:
        """Raises SheetError."""
        data = self._base.as_data()
        copied = {row["key"]: row for row in data.get("rows", [])}
        entered = [row for row in self.rows.cleaned_data if row.get("label")]
        entered += [self._initial_row(r) for r in self._base.rows if r.key not in self._shown]
        rows = [_row_data(row, copied.get(row["key"])) for row in entered]
        data |= {name: self.cleaned_data[name] for name in ("name", "win_rule", "rounds", "target")}
        data |= {"rows": rows, "is_featured": False}
        if "name" in self.changed_data and not self._game:  # It is for another game now.
            data["bgg_id"] = None
        breaking = [row for row, entry in zip(rows, entered, strict=True) if entry["breaks_ties"]]
        data["tiebreaks"] = self._chain(data.get("tiebreaks", []), breaking)
        return check_sheet(data, "This sheet")

    def _chain(
        self, steps: list[dict[str, Any]], rows: list[dict[str, Any]]
    ) -> list[dict[str, Any]]:
        """Steps that stay keep their order. The form's question stands for the first one asked."""
        labels = {row["key"]: row["label"] for row in rows}
        chain = [step for step in steps if step.get("row") in (None, *labels)]
        used = {step.get("row") for step in chain}
        asked_at = next((i for i, step in enumerate(chain) if "row" not in step), len(chain))
        question = chain[asked_at : asked_at + 1]
        if "ask" in self.changed_data:
            ask = self.cleaned_data["ask"]
            question = [_tiebreak("asked", ask, None)] if ask else []
        added = [_tiebreak(key, label, key) for key, label in labels.items() if key not in used]
        return [*chain[:asked_at], *added, *question, *chain[asked_at + 1 :]]

    def _initial_row(self, row: Row) -> dict[str, Any]:
        is_simple = row.kind in _KINDS and row.is_points
        return {
            "key": row.key,
            "label": row.label,
            "kind": row.kind if is_simple else _AS_IT_IS,
            "value": (row.value or None) if is_simple else None,
            "breaks_ties": any(tiebreak.row == row.key for tiebreak in self._base.tiebreaks),
        }


def uploaded_sheet(file: UploadedFile | None) -> Sheet:
    if file is None:
        raise SheetError("Choose a TOML file.")
    if (file.size or 0) > _MOST_BYTES:
        raise SheetError(f"{file.name} is larger than {_MOST_BYTES // 1000} KB.")
    return read_sheet(file.read(), str(file.name), "uploaded")


@transaction.atomic
def save_sheet(sheet: Sheet, group: Group, own: OwnSheet | None = None) -> OwnSheet:
    """Raises SheetError."""
    check_calculator(sheet, sheet.name)
    group.lock()
    own = own or OwnSheet(group=group)
    game = own.game.survivor() if own.game else _game_for(sheet, group)
    others = OwnSheet.objects.kept().filter(group=group).exclude(uid=own.uid)
    if others.filter(name_key=match_key(sheet.name)) or (game and others.of_game(game)):
        raise SheetError(f"You already have a sheet for {sheet.name}. Edit or delete that one.")
    if game and (not own.pk or own.sheet.win_rule != sheet.win_rule):
        game.win_rule = sheet.win_rule  # Or the rule that it remembers would overrule the sheet.
        game.save(update_fields=["win_rule"])
    own.name, own.data, own.game = sheet.name, sheet.as_data(), game
    own.save()
    return own


def _game_for(sheet: Sheet, group: Group) -> Game | None:
    by_id = group.games.filter(bgg_id=sheet.bgg_id).first() if sheet.bgg_id else None
    return Game.find(group, sheet.name) or by_id


def _keys_sent(data: QueryDict) -> list[str]:
    return [key for index in range(MOST_ROWS) if (key := data.get(f"form-{index}-key"))]


def _row_data(entry: dict[str, Any], copied: dict[str, Any] | None) -> dict[str, Any]:
    row = {**(copied or {"key": new_uid()[:8]}), "label": entry["label"]}
    if entry["kind"] != _AS_IT_IS:
        row |= {"kind": entry["kind"] or "sum", "value": entry["value"] or 0}
    return row


def _tiebreak(key: str, unit: str, row: str | None) -> dict[str, Any]:
    return {"key": key, "unit": unit, "label": unit, "rule": f"Most {unit} wins.", "row": row}
