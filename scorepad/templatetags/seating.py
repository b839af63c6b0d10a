"""The choices of turn and team in each row of a line-up."""

from typing import Any

from django import template
from django.utils.translation import gettext as _

from journal.language.wording import ordinal
from scorepad.forms.lineup.rows import MOST_PLAYERS

register = template.Library()


@register.inclusion_tag("scorepad/seating/_options.html")
def turn_options(people: int, chosen: int | None) -> dict[str, Any]:
    turns = range(1, max(people, chosen or 0) + 1)
    return {"options": [("", "–"), *((turn, ordinal(turn)) for turn in turns)], "chosen": chosen}


@register.inclusion_tag("scorepad/seating/_options.html")
def team_options(people: int, chosen: int) -> dict[str, Any]:
    teams = range(1, max(min(people, MOST_PLAYERS), chosen, 2) + 1)
    options = [(team, _("Team %(number)s") % {"number": team}) for team in teams]
    return {"options": options, "chosen": chosen}
