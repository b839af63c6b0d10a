"""Finding nights by words, game, player and dates."""

import re
import unicodedata
from collections import defaultdict
from functools import cache

from django.db.models import Q

from journal.models import Game, Group, Player, Seat
from journal.models.nights import NightQuerySet

_MOST_WORDS = 8


def nights_with(group: Group, game: Game | None, player: Player | None) -> NightQuerySet:
    nights = group.nights.worth_listing()
    plays = group.plays.kept()
    if game:
        plays = plays.filter(game=game)
    if player:
        plays = plays.filter(sides__seats__player=player)
    if player and not game:
        return nights.filter(
            Q(pk__in=plays.values("night")) | Q(pk__in=player.watched.values("night"))
        )
    return nights.filter(pk__in=plays.values("night")) if game else nights


def mentioning(group: Group, nights: NightQuerySet, words: str) -> NightQuerySet:
    """Nights with every word somewhere: in a game, a name, the title, the place or any notes."""
    for word in words.split()[:_MOST_WORDS]:
        pattern = _in_any_spelling(word)
        players = group.players.filter(name__iregex=pattern)
        seats = Seat.objects.filter(Q(player__in=players) | _has("guest_name", pattern))
        plays = group.plays.kept().filter(
            Q(game__in=group.games.filter(name__iregex=pattern))
            | Q(pk__in=seats.values("side__play"))
            | _has("notes", pattern)
        )
        nights = nights.filter(
            Q(pk__in=plays.values("night"))
            | Q(pk__in=players.values("watched__night"))
            | _has("title", pattern)
            | _has("place", pattern)
            | _has("notes", pattern)
        )
    return nights


def _has(field: str, pattern: str) -> Q:
    # Most are empty, and comparing is far cheaper than matching.
    return ~Q(**{field: ""}) & Q(**{f"{field}__iregex": pattern})


def _in_any_spelling(word: str) -> str:
    """A pattern that ignores accents. SQLite's own `LIKE` ignores case in ASCII only."""
    return "".join(
        f"[{_spellings()[_bare(letter)]}]" if _bare(letter) in _spellings() else re.escape(letter)
        for letter in unicodedata.normalize("NFC", word)
    )


def _bare(letter: str) -> str:
    return unicodedata.normalize("NFD", letter.lower().replace("’", "'"))[0]


@cache
def _spellings() -> dict[str, str]:
    found: dict[str, str] = defaultdict(str, {"'": "'’"})
    for letter in filter(str.isalpha, map(chr, range(0x250))):  # The Latin blocks.
        found[_bare(letter)] += letter
    return dict(found)
