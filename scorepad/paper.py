"""A sheet as it is printed blank."""

from typing import Any, NamedTuple

from django import forms
from django.http import QueryDict

from scorepad.rules.rows import explain_row
from scorepad.rules.sheets import MOST_ROWS, Row, Sheet

_OPEN_ENDED_LINES = 14
_MOST_COLUMNS = 10
_LONGEST_HINT = 24

# For a game with no sheet. A pad needs neither: it always offers totals and rounds.
PLAIN_PAPERS = {
    "totals": Sheet(format=1, key="totals", name="Totals", rows_name="Game"),
    "rounds": Sheet(format=1, key="rounds", name="Rounds", rounds=_OPEN_ENDED_LINES),
}


class PaperLine(NamedTuple):
    label: str = ""
    hint: str = ""


class PaperForm(forms.Form):
    """An option with an error falls back to its default, and the error is shown."""

    players = forms.IntegerField(min_value=1, max_value=_MOST_COLUMNS, required=False)
    per_page = forms.TypedChoiceField(
        label="Sheets to a page", choices=[(n, n) for n in (1, 2, 4)], coerce=int, required=False
    )
    names = forms.CharField(
        max_length=300, required=False, widget=forms.TextInput({"placeholder": "Dev, Mara, Kit"})
    )

    def __init__(self, data: QueryDict, sheet: Sheet) -> None:
        super().__init__(data)
        self.sheet = sheet
        self.fields["players"].widget.attrs["placeholder"] = self._usual_players
        if sheet.rows_in_play:
            editions = {key: f"Filled in: {name}" for key, name in sheet.editions.items()}
            self.fields["rows"] = forms.ChoiceField(
                label=sheet.rows_name,
                choices={"": "Left blank", **(editions or {"all": "Filled in"})},
                required=False,
            )

    def layout(self) -> dict[str, Any]:
        self.is_valid()
        chosen = self.cleaned_data
        names = [name.strip() for name in chosen.get("names", "").split(",") if name.strip()]
        count = max(chosen.get("players") or 0, len(names)) or self._usual_players
        lines = self._lines(chosen.get("rows", ""))
        return {
            "names": [*names, *[""] * count][: min(count, _MOST_COLUMNS)],
            "copies": range(chosen.get("per_page") or 1),
            "lines": lines,
            "is_dense": len(lines) > 12,
        }

    @property
    def _usual_players(self) -> int:
        return min(self.sheet.max_players or 6, 8)

    def _lines(self, edition: str) -> list[PaperLine]:
        sheet = self.sheet
        if sheet.rows_in_play and not edition:
            return [PaperLine()] * len(sheet.rows)
        if not sheet.has_rounds:
            lines = [PaperLine(row.label_in(edition), _hint(row)) for row in sheet.rows]
            return lines or [PaperLine()] * _OPEN_ENDED_LINES
        rows = [row for row in sheet.rows if row.is_points or row.on_paper]
        per_round = max(1, len(rows))
        rounds = min(sheet.rounds or max(1, _OPEN_ENDED_LINES // per_round), MOST_ROWS // per_round)
        if per_round == 1:
            return [PaperLine(str(number)) for number in range(1, rounds + 1)]
        return [
            PaperLine(f"{n} · {row.label}", _hint(row))
            for n in range(1, rounds + 1)
            for row in rows
        ]


def _hint(row: Row) -> str:
    if row.kind == "lookup" and len(row.steps) <= 5:
        return "/".join(str(count) for count, points in sorted(row.steps.items()) if points > 0)
    hint = explain_row(row).removesuffix(" if ticked")
    return hint if len(hint) <= _LONGEST_HINT else ""
