"""A whole filter: its conditions, the plays that they choose, and its address."""

import datetime
from collections.abc import Callable, Collection, Iterable, Iterator
from dataclasses import replace
from functools import cached_property
from itertools import dropwhile
from typing import Any

from django.http import QueryDict
from django.utils.translation import gettext as _

from journal.filters import rules
from journal.filters.conditions import LONGEST_VALUE, Condition, FilterError
from journal.filters.names import READERS, RECORDS
from journal.filters.online import online_holders
from journal.language.isolation import isolated
from journal.language.locales import listed
from journal.models import Copy, Game, Group, Label, Player
from journal.scorer import scorer
from journal.search.words import WordSearch
from journal.stats.history.cache import History, history_of
from journal.stats.history.results import PlayResult
from journal.stats.history.selection import ALL_TIME, Rule, Selection, Span, is_of_game
from journal.stats.tallies.first_plays import FirstPlaysTally

MOST_CONDITIONS = 50
# Each test is given the values of all the conditions of its name.
_TESTS: dict[str, Callable[[PlayResult, Any], bool]] = {
    "game": is_of_game,
    "tag": rules.has_tag,
    "designer": is_of_game,
    "published": is_of_game,
    "online": rules.has_tag,
    "place": rules.is_at_place,
    "role": rules.has_role,
    "scenario": rules.has_scenario,
    "campaign": rules.is_in_campaign,
    "expansion": rules.has_expansion,
    "player": rules.has_all,
    "without": rules.has_none_of,
    "winner": rules.was_won_by,
    "players": rules.has_head_count,
    "month": rules.is_in_month,
    "weekday": rules.is_on_weekday,
    "mode": rules.is_contest,
    "stats": rules.counts_in_stats,
    "without_expansion": rules.lacks_expansions,
    "without_game": rules.is_of_no_game,
    "without_play": rules.is_none_of,
    "timed": rules.is_timed,
    "counted_as": rules.is_counted_as,
    "result": rules.has_results,
    "contestant": rules.was_contested_by,
    "ahead": rules.finished_ahead,
    "level": rules.finished_level,
    "partners": rules.has_partners,
    "between": rules.is_between,
    "turn": rules.has_turns,
    "role_of": rules.has_role_of,
    "row": rules.has_points_in,
    "scored": rules.is_scored_by,
}
# A play must meet every value of these names, so one more narrows the filter.
ALL_OF = (
    *("player", "without", "winner", "new_to", "contestant", "cards"),
    *("ahead", "level", "partners", "result", "without_expansion", "between", "turn"),
    *("without_game", "without_play"),
)
# A play can have several of these, and a filter cannot ask for two of them at once.
ANY_OF_SEVERAL = ("role", "role_of", "expansion", "row")


class Filter:
    def __init__(self, group: Group, history: History, conditions: Iterable[Condition]) -> None:
        self.group, self.history = group, history
        unique = {(each.name, each.text): each for each in conditions}
        self.conditions = list(unique.values())

    @classmethod
    def read(cls, group: Group, query: QueryDict) -> "Filter":
        """Reads the names that belong to a filter, and passes over the rest. Raises FilterError."""
        given = [(name, " ".join(text.split())) for name, texts in query.lists() for text in texts]
        pairs = [(name, text) for name, text in given if name in READERS and text]
        if len(pairs) > MOST_CONDITIONS:
            words = _("A filter can have at most %(count)s conditions.")
            raise FilterError(words % {"count": MOST_CONDITIONS})
        chosen = cls(group, history_of(group), [_condition(group, *pair) for pair in pairs])
        if chosen.span.start > chosen.span.end:
            raise FilterError(_("The last date is before the first."), "end")
        if chosen.has("only") and not chosen.has("player"):
            raise FilterError(_("“only” needs at least one “player”."), "only")
        return chosen

    def __bool__(self) -> bool:
        return bool(self.conditions)

    def has(self, name: str) -> bool:
        return any(each.name == name for each in self.conditions)

    def has_only(self, *names: str) -> bool:
        return all(each.name in names for each in self.conditions)

    def values(self, name: str) -> frozenset[Any]:
        return frozenset().union(*(each.values for each in self.conditions if each.name == name))

    def plus(self, *conditions: Condition) -> "Filter":
        return Filter(self.group, self.history, [*self.conditions, *conditions])

    def minus(self, *conditions: Condition) -> "Filter":
        kept = [each for each in self.conditions if each not in conditions]
        if not any(each.name == "player" for each in kept):
            kept = [each for each in kept if each.name != "only"]
        # An unchanged filter keeps the plays that it has already found.
        return self if kept == self.conditions else Filter(self.group, self.history, kept)

    def without(self, *names: str) -> "Filter":
        return self.minus(*(each for each in self.conditions if each.name in names))

    def cleared(self) -> "Filter":
        return self.minus(*self.conditions)

    def about(self, name: str, record: Game | Label | Player) -> "Filter":
        """This filter, and a condition that names the record."""
        return self.plus(RECORDS[name].condition(name, record.uid, record.name, record.pk))

    def during(self, span: Span) -> "Filter":
        ends = zip(("start", "end"), span, ALL_TIME, strict=True)
        dates = [_condition(self.group, name, str(day)) for name, day, last in ends if day != last]
        return self.without("start", "end").plus(*dates)

    def within(self, play_ids: Iterable[int]) -> "Filter":
        """Chooses only among these plays. Neither its address nor a filter made from it does so."""
        ids, picked = frozenset(play_ids), self.selection.play_ids
        narrowed = self.plus()
        narrowed.selection = replace(
            self.selection, play_ids=ids if picked is None else ids & picked
        )
        return narrowed

    @property
    def pairs(self) -> list[tuple[str, str]]:
        """What an address or a form carries."""
        return [(each.name, each.text) for each in self.conditions]

    @cached_property
    def span(self) -> Span:
        start = max(self.values("start"), default=ALL_TIME.start)
        return Span(start, min(self.values("end"), default=ALL_TIME.end))

    @property
    def last_day(self) -> datetime.date:
        return min(self.span.end, self.group.night_date())

    @property
    def words(self) -> str:
        return " ".join(each.text for each in self.conditions if each.name == "q")

    @cached_property
    def unfinished(self) -> list[PlayResult]:
        """All of the journal's plays that are still going on, whether they match or not."""
        return self.history.unfinished(self.group)

    @cached_property
    def search(self) -> WordSearch:
        return WordSearch(self.group, self.words, self.history.finished + self.unfinished)

    @cached_property
    def selection(self) -> Selection:
        chosen = {Rule(test, self.values(name)) for name, test in _TESTS.items() if self.has(name)}
        if self.has("cards"):
            chosen.add(Rule(rules.has_points, True))
        if self.has("only"):
            chosen.add(Rule(rules.has_nobody_but, self.values("player")))
        if self.has("owner"):
            chosen.add(Rule(is_of_game, self.owned_games()))
        picked = self._picked_plays()
        play_ids = frozenset.intersection(*picked) if picked else None
        return Selection(self.span, frozenset(chosen), play_ids)

    @cached_property
    def plays(self) -> list[PlayResult]:
        """The finished plays that match, oldest first, whether or not they count in the stats."""
        return self.selection.apply_to(self.history.finished)

    def plays_before(self, place: tuple[datetime.date, int] | None) -> Iterator[PlayResult]:
        """Those before a date and position, or else all of them, the newest first."""
        return dropwhile(
            lambda play: place and (play.date, play.position) >= place, self.plays[::-1]
        )

    def count_from(self, other: "Filter") -> int:
        """Equals `len(self.plays)`, but is quicker if this filter narrows the other."""
        rest = self.selection.beyond(other.selection)
        return len(rest.apply_to(other.plays) if rest else self.plays)

    @cached_property
    def kept_out(self) -> int:
        return len([play for play in self.plays if not play.in_stats])

    @cached_property
    def has_online_plays(self) -> bool:
        """If so, nothing may say that its plays were at the table."""
        online = frozenset([online_holders(self.group)])
        return any(rules.has_tag(play, online) for play in self.plays)

    def owned_games(self) -> frozenset[int]:
        copies = Copy.objects.filter(group=self.group, status=Copy.Status.OWNED, deleted_at=None)
        owners = self.values("owner")
        if None not in owners:
            copies = copies.filter(player__in=owners)
        return frozenset(copies.values_list("game", flat=True))

    def _picked_plays(self) -> list[frozenset[int]]:
        """The ids of the plays that each condition allows, where a result alone cannot tell."""
        picked = [self.history.summarise(FirstPlaysTally, pk) for pk in self.values("new_to")]
        picked += map(scorer().plays_with_cards_of, self.values("cards"))
        if self.has("has"):
            photos = self.group.photos.kept().exclude(play=None)
            picked.append(frozenset(photos.values_list("play", flat=True)))
        if self.words:
            picked.append(self.search.play_ids())
        return picked


def refuse_other_names(query: QueryDict, allowed: Collection[str] = ()) -> None:
    """Raises FilterError for a name that no filter has, since a misspelt one would find it all."""
    for name in query:
        if name not in READERS and name not in allowed:
            words = _("A filter has no “%(name)s”. It takes %(names)s.")
            names = listed(sorted(READERS))
            shown = isolated(name[:LONGEST_VALUE])
            raise FilterError(words % {"name": shown, "names": names}, name)


def _condition(group: Group, name: str, text: str) -> Condition:
    try:
        if len(text) > LONGEST_VALUE:
            words = _("A value in a filter can have at most %(count)s characters.")
            raise FilterError(words % {"count": LONGEST_VALUE})
        if "\0" in text:  # PostgreSQL cannot be asked about it.
            raise FilterError(_("A value in a filter cannot hold the character NUL."))
        return READERS[name].read(group, name, text)
    except FilterError as error:
        raise FilterError(str(error), name, text) from None
