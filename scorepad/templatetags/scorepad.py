"""What the journal's pages show of the scorepad. The journal's Python never imports it."""

from typing import Any

from django import template
from django.db.models import QuerySet
from django.template.loader import render_to_string

from journal.models import Game, Play
from scorepad.forms.results import TiebreakForm
from scorepad.models import Pad
from scorepad.rules.sheets import PLAIN, Sheet, find_sheet
from scorepad.views.results import tiebreak_forms

register = template.Library()


@register.inclusion_tag("scorepad/_settle.html")
def settle_result(play: Play, rejected: list[TiebreakForm] | None = None) -> dict[str, Any]:
    return {"play": play, "tiebreaks": rejected or tiebreak_forms(play)}


@register.inclusion_tag("scorepad/sheets/_links.html")
def sheet_links(game: Game) -> dict[str, Any]:
    sheet = find_sheet(game.name, game.bgg_id)
    return {"sheet": None if sheet is PLAIN else sheet}


@register.simple_tag
def sheet_fragment(sheet: Sheet, name: str, **context: Any) -> str:
    """A sheet with a calculator draws its own part of some pages, from the folder of that name."""
    if not sheet.calculator:
        return ""
    return render_to_string(f"scorepad/{sheet.calculator}/_{name}.html", context)


@register.simple_tag(takes_context=True)
def result_extras(context: template.Context, play: Play) -> str:
    pad: Pad | None = getattr(play, "pad", None)
    if not (pad and play.has_points):
        return ""
    return sheet_fragment(pad.sheet, "result", pad=pad, csrf_token=context.get("csrf_token"))


@register.simple_tag
def game_extras(game: Game, plays: QuerySet[Play]) -> str:
    return sheet_fragment(find_sheet(game.name, game.bgg_id), "game", plays=plays)
