"""The choices of turn and team in each row of a line-up.

Most rows have the same ones, and drawing them for each would take much of the page's time.
"""

from functools import lru_cache

from django import template
from django.template.loader import render_to_string
from django.utils.translation import get_language
from django.utils.translation import gettext as _

from journal.language.wording import ordinal
from scorepad.forms.lineup.rows import MOST_PLAYERS

register = template.Library()


@register.simple_tag
def turn_options(people: int, chosen: int | None) -> str:
    return _turns(max(people, chosen or 0), chosen, get_language())


@register.simple_tag
def team_options(people: int, chosen: int) -> str:
    return _teams(max(min(people, MOST_PLAYERS), chosen, 2), chosen, get_language())


@lru_cache
def _turns(count: int, chosen: int | None, _language: str) -> str:
    options = [("", "–"), *((turn, ordinal(turn)) for turn in range(1, count + 1))]
    return render_to_string(
        "scorepad/seating/_options.html", {"options": options, "chosen": chosen}
    )


@lru_cache
def _teams(count: int, chosen: int, _language: str) -> str:
    options = [(team, _("Team %(number)s") % {"number": team}) for team in range(1, count + 1)]
    return render_to_string(
        "scorepad/seating/_options.html", {"options": options, "chosen": chosen}
    )
