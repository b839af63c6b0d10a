"""Money and percentages, and what a result offers and says besides the scores."""

from decimal import Decimal
from typing import Any

from babel.numbers import format_currency, format_decimal, format_percent
from django import template

from journal.access import Visitor
from journal.goals.challenges import challenges_moved
from journal.language.isolation import is_same_name
from journal.language.locales import language, locale
from journal.language.rounding import rounded
from journal.models import Play
from journal.shelf import suggestion_reasons
from journal.shelf.first_plays import first_timers

_AMOUNT = "#,##0.00"

register = template.Library()
register.filter(suggestion_reasons.reason)
register.filter(suggestion_reasons.supporting_facts)
register.filter(challenges_moved)


@register.filter
def up_to(last: int) -> range:
    return range(1, last + 1)


@register.filter
def money(amount: Decimal | None, currency: str) -> str:
    if amount is None:
        return "–"
    amount = rounded(amount, 2)
    if not currency:
        return format_decimal(amount, _AMOUNT, locale())
    # English is read in too many countries for one of them to choose the signs.
    pattern = f"{_AMOUNT}\N{NO-BREAK SPACE}¤¤" if language() == "en" else None
    return format_currency(amount, currency, pattern, locale(), currency_digits=False)


@register.filter
def percentage(percent: int) -> str:
    return format_percent(Decimal(percent) / 100, locale=locale())


@register.inclusion_tag("journal/shelf/_offer.html")
def rating_offer(play: Play, visitor: Visitor) -> dict[str, Any]:
    """Offers a game's first-timers to rate it. The visitor's own row shows, and the rest fold."""
    players = first_timers(play, visitor)
    given = dict(play.game.ratings.values_list("player", "value")) if players else {}
    name = visitor.seat_name
    if players and visitor.user and not name:
        own = visitor.user.memberships.filter(group=play.group_id)
        name = own.values_list("player__name", flat=True).first() or ""
    own_player = next((player for player in players if is_same_name(player.name, name)), None)
    others = [player for player in players if player != own_player]
    return {
        "play": play,
        "own": [(own_player, given.get(own_player.pk))] if own_player else [],
        "others": [(player, given.get(player.pk)) for player in others],
        "other_names": others,
    }
