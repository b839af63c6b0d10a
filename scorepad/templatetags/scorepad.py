"""What the templates in `scorepad/slots/` need to draw their parts of the journal's pages."""

from collections.abc import Sequence
from typing import Any

from django import template
from django.template.loader import render_to_string

from journal.filters.filter import Filter
from journal.models import Game, Play
from scorepad.forms.results import TiebreakForm
from scorepad.forms.tiebreaks import tiebreak_forms
from scorepad.models import Pad
from scorepad.models.sheets import sheet_for
from scorepad.pads.logged_plays import has_no_sheet
from scorepad.pads.own_rows import rows_from_history
from scorepad.rules.sheet_parts import Row
from scorepad.rules.sheets import PLAIN, Sheet
from scorepad.scoring.results import doubts, missed_rounds, version_of_result
from scorepad.transfer.exporting.bgstats_link import bgstats_link
from scorepad.translation.shown_sheets import shown

register = template.Library()
register.filter(bgstats_link)
register.filter(version_of_result)


@register.filter
def was_logged(play: Play) -> bool:
    """Says whether the play is corrected in Log a play, rather than on a pad."""
    return has_no_sheet(play) and not (hasattr(play, "pad") and play.started_at)


@register.inclusion_tag("scorepad/result/_doubts.html")
def result_doubts(play: Play) -> dict[str, Any]:
    doubted = [side for side in play.sides.all() if side.is_doubtful]
    warnings = []
    if doubted and (pad := getattr(play, "pad", None)):
        cells = pad.texts()
        calculation = pad.calculate(cells)
        for side in doubted:
            found = doubts(shown(pad.sheet), cells, side.key, calculation)
            if found:  # One warning is enough for each side.
                label, warning = next(iter(found.items()))
                warnings.append((side, label, warning))
    return {"play": play, "missed": missed_rounds(play), "warnings": warnings}


@register.inclusion_tag("scorepad/result/_tiebreaks.html")
def tiebreak_questions(play: Play, rejected: list[TiebreakForm] | None = None) -> dict[str, Any]:
    """`rejected` holds the forms as they were sent, if one of them had a mistake."""
    return {"play": play, "tiebreaks": rejected or tiebreak_forms(play)}


@register.inclusion_tag("scorepad/sheets/_links.html")
def sheet_links(game: Game, in_view: object) -> dict[str, Any]:
    sheet = sheet_for(game)
    return {"game": game, "sheet": None if sheet is PLAIN else sheet, "in_view": in_view}


@register.inclusion_tag("scorepad/sheets/_offer.html")
def sheet_offer(game: Game, in_view: object) -> dict[str, Any]:
    rows = rows_from_history(game) if sheet_for(game) is PLAIN else []
    return {"game": game, "rows": rows, "in_view": in_view}


@register.filter
def row_names(rows: Sequence[Row]) -> str:
    return " · ".join(row.label for row in rows)


@register.simple_tag
def sheet_fragment(sheet: Sheet, name: str, **context: Any) -> str:
    """A calculator may draw its own part of some pages, from the folder of its name."""
    if not sheet.calculator:
        return ""
    try:
        return render_to_string(f"scorepad/{sheet.calculator}/_{name}.html", context)
    except template.TemplateDoesNotExist:
        return ""


@register.simple_tag(takes_context=True)
def result_extras(context: template.Context, play: Play) -> str:
    pad: Pad | None = getattr(play, "pad", None)
    if not (pad and play.has_points):
        return ""
    return sheet_fragment(pad.sheet, "result", pad=pad, csrf_token=context.get("csrf_token"))


@register.simple_tag(takes_context=True)
def game_extras(context: template.Context, game: Game, among: Filter) -> str:
    for_links = {name: context[name] for name in ("request", "in_view")}
    return sheet_fragment(sheet_for(game), "game", game=game, among=among, **for_links)
