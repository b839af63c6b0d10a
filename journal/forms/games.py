"""Editing a game."""

from typing import Any, cast

from django import forms
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from journal.forms.fields.finders import FinderField
from journal.forms.fields.tags import add_tags_field
from journal.forms.undoable import UndoableForm
from journal.language.sentences import worded
from journal.models import Game
from journal.shelf.base_games import bases_in, circle_refusal, closes_a_circle


class GameForm(UndoableForm[Game]):
    class Meta:
        model = Game
        fields = ["name", "min_players", "max_players", "minutes", "year", "designers"]
        labels = {
            "name": _("Name"),
            "min_players": _("Fewest players"),
            "max_players": _("Most players"),
            "minutes": _("Usual length in minutes"),
            "year": _("Year published"),
            "designers": _("Designers"),
        }
        help_texts = {"designers": _("Put a comma between names.")}

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if self.is_bound and not self.has_seen_input:
            for name in Game.CREDITS:
                del self.fields[name]
            return  # A post without the other fields leaves them as they are.
        game = self.instance
        add_tags_field(self, game)
        others = Game.objects.filter(group=game.group_id, deleted_at=None).exclude(pk=game.pk)
        base = FinderField(
            others | Game.objects.filter(pk=game.base_id or 0),
            pgettext_lazy("base game", "None"),
            label=_("The game that it expands"),
            initial=game.base,
            required=False,
        )
        base.leave_out(game)
        self.fields["base"] = base
        self.fields["is_expansion"] = forms.BooleanField(
            label=_("It cannot be played alone"), initial=game.is_expansion, required=False
        )

    def clean_year(self) -> int | None:
        return self.cleaned_data["year"] or None

    def clean_base(self) -> Game | None:
        game = self.instance
        base = self.cleaned_data["base"]
        if base and closes_a_circle(game, base, bases_in(game.group_id)):
            raise forms.ValidationError(worded(circle_refusal(game, base)))
        return cast(Game | None, base)

    def values(self) -> dict[str, Any]:
        values = super().values()
        if values.get("base"):
            values["base"] = values["base"].pk  # A change stores its values as JSON.
        return values

    def clean(self) -> None:
        super().clean()
        fewest, most = self.cleaned_data.get("min_players"), self.cleaned_data.get("max_players")
        if fewest and most and fewest > most:
            words = _("This cannot be less than the fewest, %(fewest)s.")
            self.add_error("max_players", words % {"fewest": fewest})
