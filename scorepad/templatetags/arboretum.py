"""What Arboretum's fragments need. The sheet's calculator decides when they are drawn."""

from dataclasses import replace
from typing import Any

from django import template

from journal.language.locales import language
from journal.models import Colour, Game
from journal.stats.history.cache import history_of
from journal.stats.history.selection import Selection
from scorepad.arboretum import reports, stats
from scorepad.pads.headings import Heading
from scorepad.rules.arboretum.explanation import outcome
from scorepad.rules.arboretum.files import worked_example
from scorepad.rules.arboretum.scoring import score_table

register = template.Library()
register.simple_tag(reports.report_on)


@register.simple_tag
def arboretum_figures(game: Game, among: Selection) -> stats.ArboretumSummary:
    return history_of(game.group).summarise(stats.ArboretumTally, language(), among=among)


@register.simple_tag
def arboretum_example() -> dict[str, Any]:
    table = worked_example()
    if language() != "en":  # Only English has sentences for a player called You.
        table = score_table([replace(h, name=h.name.replace("You", "Kit")) for h in table.holdings])
    players = [Heading("", h.name, hue) for h, hue in zip(table.holdings, Colour, strict=False)]
    return {"outcome": outcome(table), "table": table, "sections": reports.sections(table, players)}
