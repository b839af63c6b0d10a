"""What Arboretum's fragments need. The sheet's calculator decides when they are drawn."""

import re
from dataclasses import replace
from typing import Any

from django import template
from django.utils.html import format_html_join
from django.utils.safestring import SafeString
from django.utils.translation import gettext

from journal.language.locales import language, plural_samples
from journal.models import Colour, Game
from journal.stats.history.cache import history_of
from journal.stats.history.selection import Selection
from scorepad.arboretum import reports, stats
from scorepad.arboretum.sections import sections
from scorepad.pads.headings import Heading
from scorepad.rules.arboretum.cards import SHEET
from scorepad.rules.arboretum.explanation import outcome
from scorepad.rules.arboretum.files import worked_example
from scorepad.rules.arboretum.scoring import score_table
from scorepad.rules.arboretum.sentences import SENTENCES, counted_sentences
from scorepad.translation.shown_sheets import shown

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
    found = sections(table, players, shown(SHEET))
    return {"outcome": outcome(table), "table": table, "sections": found}


@register.simple_tag
def referee_sentences() -> SafeString:
    """The attributes from which `say` and `sayCount` give scripts the referee's own words."""
    sentences = {name: gettext(words) for name, words in SENTENCES.items()}
    for form, count in plural_samples().items():
        sentences |= {f"{name}-{form}": words for name, words in counted_sentences(count).items()}
    pairs = ((name, re.sub(r"%\((\w+)\)s", r"{\1}", words)) for name, words in sentences.items())
    return format_html_join(" ", 'data-say-{}="{}"', pairs)
