"""What the journal's pages show of the scorepad. The journal's Python never imports it."""

from typing import Any

from django import template

from journal.models import Game, Play
from scorepad.forms.results import TiebreakForm
from scorepad.rules.sheets import PLAIN, find_sheet
from scorepad.views.results import tiebreak_forms

register = template.Library()


@register.inclusion_tag("scorepad/_settle.html")
def settle_result(play: Play, rejected: list[TiebreakForm] | None = None) -> dict[str, Any]:
    return {"play": play, "tiebreaks": rejected or tiebreak_forms(play)}


@register.inclusion_tag("scorepad/sheets/_links.html")
def sheet_links(game: Game) -> dict[str, Any]:
    sheet = find_sheet(game.name, game.bgg_id)
    return {"sheet": None if sheet is PLAIN else sheet}
