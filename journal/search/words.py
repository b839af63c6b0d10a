"""Finding plays and nights by their words."""

import datetime
import re
from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple, Protocol

from django.db.models import F, Q, Value

from journal.models import Campaign, Group, Place, Play, Role, Scenario, Seat, Watcher
from journal.search.card_words import CardWords
from journal.search.game_names import other_names
from journal.search.mentions import Mentions, word_pattern

_MOST_WORDS = 8
QUOTES = '"“”„«»'
_PUNCTUATION = ".:!?¡¿()[]'‘’·…–—-&"  # noqa: RUF001


class _Play(Protocol):
    """A play that is at hand in memory."""

    id: int
    date: datetime.date
    seated_ids: frozenset[int]


class _Word(NamedTuple):
    """Where one word was found."""

    plays: list[_Play]  # These have it themselves.
    dates: set[datetime.date]  # These nights have it in their date, title, place, notes or photos.
    players: set[int]


class WordSearch:
    """Searches among `plays`, which say who sat in them far sooner than the database could."""

    def __init__(self, group: Group, words: str, plays: Sequence[_Play]) -> None:
        self._group = group
        self._plays = plays
        self._card_words = CardWords()
        self._words = [self._find(word) for word in self._terms(words)[:_MOST_WORDS]]

    def play_ids(self) -> frozenset[int]:
        """The plays that have every word, either themselves or through their night."""
        found = []
        for word in self._words:
            of_those_nights = [play for play in self._plays if play.date in word.dates]
            found.append(frozenset([play.id for play in word.plays + of_those_nights]))
        return frozenset.intersection(*found)

    def dates(self) -> set[datetime.date]:
        """The nights that have every word somewhere, even if no one play has them all."""
        found = []
        for word in self._words:
            dates = word.dates | {play.date for play in word.plays}
            if word.players:
                watched = Watcher.objects.filter(player__in=word.players).values("night")
                dates |= self._dates_of(Q(pk__in=watched))
            found.append(dates)
        return set.intersection(*found)

    def _dates_of(self, nights: Q) -> set[datetime.date]:
        kept = self._group.nights.filter(nights, deleted_at=None)
        return set(kept.order_by().values_list("date", flat=True))

    def _terms(self, words: str) -> list[str]:
        """Quoted phrases whole, and other words without the punctuation around them."""
        found = re.findall(f"[{QUOTES}]([^{QUOTES}]+)[{QUOTES}]|([^\\s,;{QUOTES}]+)", words)
        terms = (" ".join(phrase.split()) or word.strip(_PUNCTUATION) for phrase, word in found)
        useful = [term for term in terms if term and not self._card_words.is_filler(term)]
        return useful or words.split()

    def _find(self, word: str) -> _Word:
        group = self._group
        players = set(group.players.filter(_has("name", word)).values_list("pk", flat=True))
        photos = group.photos.kept().filter(_has("caption", word))
        # Each part can use an index of its own, which one query with OR could not.
        first, *others = (
            rows.order_by().values_list(column, flat=True)
            for rows, column in [
                (Seat.objects.filter(_has("guest_name", word)), "side__play"),
                (photos, "play"),
                (group.plays.filter(_has("notes", word)), "pk"),
                *((Play.objects.filter(each), "pk") for each in _filed_under(group, word)),
            ]
        )
        ids = set(first.union(*others, all=True))
        plays = [
            play
            for play in self._plays
            if play.id in ids or not players.isdisjoint(play.seated_ids)
        ]
        nights = _has("title", word) | _has("place", word) | _has("notes", word)
        nights |= Q(pk__in=photos.values("night")) | self._card_words.dated(word)
        return _Word(plays, self._dates_of(nights), players)


def _filed_under(group: Group, word: str) -> list[Q]:
    """Matches the plays with the word in a game, expansion, place, role, scenario or campaign."""
    paths = {
        Place: "place",
        Scenario: "scenarios",
        Campaign: "campaign",
        Role: "sides__seats__roles",
    }
    first, *others = (
        kind.objects.filter(_has("name", word), group=group)
        .order_by()
        .values_list("pk", Value(path))
        for kind, path in paths.items()
    )
    ids_by_path: dict[str, list[int]] = defaultdict(list)
    if games := _games_with(group, word):
        ids_by_path["game"] = ids_by_path["expansions"] = games
    for pk, path in first.union(*others, all=True):  # One query finds all four kinds.
        ids_by_path[path].append(pk)
    return [Q(**{f"{path}__in": pks}) for path, pks in ids_by_path.items()]


def _games_with(group: Group, word: str) -> list[int]:
    """The games that have the word in their name, in any language."""
    pattern = re.compile(word_pattern(word))
    named = set(group.games.filter(_has("name", word)).values_list("pk", flat=True))
    games = group.games.values_list("pk", "name", "bgg_id", named=True)
    return [
        game.pk for game in games if game.pk in named or any(map(pattern.search, other_names(game)))
    ]


def _has(field: str, word: str) -> Q:
    # The first half lets the database use its index of the few that are not empty.
    return ~Q(**{field: ""}) & Q(Mentions(F(field), word))
