"""Reads one `name=value` of a filter. Each kind of value has a class, and each name a reader."""

import datetime
from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple, Protocol

from django.db.models import Q, QuerySet
from django.utils.dateparse import parse_date
from django.utils.dates import MONTHS, WEEKDAYS
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext, pgettext_lazy

from journal.filters.rules import TagHolders
from journal.language.folding import match_key
from journal.language.isolation import isolated
from journal.language.locales import listed
from journal.models import Campaign, Game, Group, Place, Player, Role, Scenario
from journal.models.tags import ids_by_tags
from journal.search.game_names import called
from journal.stats.history.results import Contest

BLANK = "none"
LONGEST_VALUE = 200
_MOST_PEOPLE = 999


class FilterError(Exception):
    """Says in whole sentences what is wrong with one part of a filter."""

    def __init__(self, words: str, name: str = "", text: str = "") -> None:
        super().__init__(words)
        self.name, self.text = name, text


def not_a_value(name: str, text: str, choices: Iterable[object]) -> FilterError:
    words = _("“%(text)s” is not a value of “%(name)s”. It takes %(choices)s.")
    shown = isolated(text[:LONGEST_VALUE])
    return FilterError(
        words % {"text": shown, "name": name, "choices": listed(choices, "or")}, name
    )


class Condition(NamedTuple):
    name: str
    text: str  # This is how an address writes it.
    words: str  # This is what its chip says.
    values: frozenset[Any]  # Several records can share a name, as two games' roles can.


class Reader(Protocol):
    def read(self, group: Group, name: str, text: str) -> Condition:
        """Raises FilterError."""


@dataclass(frozen=True)
class Records:
    """A record's id or name. One that was merged stands for its survivor."""

    model: type[Game | Player | Place | Role | Scenario | Campaign]
    unknown: object
    words: object = "%(name)s"
    # A word that stands for no record, such as "none", with its chip's words.
    keywords: Mapping[str, object] = field(default_factory=dict)

    def read(self, group: Group, name: str, text: str) -> Condition:
        if words := self.keywords.get(text.lower()):
            return Condition(name, text.lower(), str(words), frozenset([None]))
        found = self._find(group, text)
        if not found:
            raise FilterError(str(self.unknown) % {"name": isolated(text)})
        if len(found) > 1 and self.model in (Game, Player):
            words = _("More than one is called “%(name)s”. Give one of these ids: %(ids)s.")
            ids = listed([record.uid for record in found], "or")
            raise FilterError(words % {"name": isolated(text), "ids": ids})
        written = text if len(found) > 1 else found[0].uid
        return self.condition(name, written, found[0].name, *(record.pk for record in found))

    def condition(self, name: str, text: str, record_name: str, *ids: int) -> Condition:
        words = str(self.words) % {"name": isolated(record_name)}
        return Condition(name, text, words, frozenset(ids))

    def current(self, group: Group) -> QuerySet[Any]:
        """The journal's records that are neither merged nor deleted."""
        return _undeleted(self.model.objects.filter(group=group))

    def _find(self, group: Group, text: str) -> list[Any]:
        rows: QuerySet[Any] = self.model._base_manager.filter(group=group).order_by("pk")
        matches = list(_undeleted(rows).filter(Q(uid=text) | Q(name_key=match_key(text))))
        found = [row for row in matches if not row.merged_into_id]
        found = found or [*dict.fromkeys(row.survivor() for row in matches)]
        if self.model is Game:
            kept = [game for game in found if not game.deleted_at]
            return kept or called(text, self.current(group))
        return found


def _undeleted(rows: QuerySet[Any]) -> QuerySet[Any]:
    return rows.filter(deleted_at=None) if rows.model is Game else rows


@dataclass(frozen=True)
class Choices:
    """One of a few words. Each has a value, and words for its chip."""

    choices: Mapping[str, tuple[object, object]]

    def read(self, group: Group, name: str, text: str) -> Condition:
        if text.lower() not in self.choices:
            raise not_a_value(name, text, self.choices)
        value, chip = self.choices[text.lower()]
        return Condition(name, text.lower(), str(chip), frozenset([value]))


class Dates:
    def read(self, group: Group, name: str, text: str) -> Condition:
        try:
            date: datetime.date | None = parse_date(text)
        except ValueError:
            date = None
        if not date:
            raise FilterError(_("Write the date as year-month-day, such as 2026-12-18."))
        return Condition(name, str(date), "", frozenset([date]))


class HeadCounts:
    def read(self, group: Group, name: str, text: str) -> Condition:
        if not text.isdecimal() or not 1 <= (count := int(text)) <= _MOST_PEOPLE:
            words = _("“%(text)s” is not a number of players, such as 2.")
            raise FilterError(words % {"text": isolated(text)})
        words = ngettext("%(count)s player", "%(count)s players", count) % {"count": count}
        return Condition(name, str(count), words, frozenset([count]))


class Words:
    def read(self, group: Group, name: str, text: str) -> Condition:
        words = _("With the words “%(words)s”") % {"words": isolated(text)}
        return Condition(name, text, words, frozenset([text]))


class Tags:
    """A tag of plays, games, places or people. Its value says which of them have it."""

    def read(self, group: Group, name: str, text: str) -> Condition:
        if found := self.every(group).get(match_key(text)):
            return found
        tag = tag_from_address(text)
        raise FilterError(_("Nothing has the tag “%(name)s”.") % {"name": isolated(tag)})

    def every(self, group: Group) -> dict[str, Condition]:
        """A condition for each tag of the journal and one for the blanks, by its text's key."""
        kinds: dict[str, QuerySet[Any]] = {
            "games": group.games.filter(deleted_at=None),
            "people": group.players.all(),
            "places": group.places.all(),
            "plays": group.plays.all(),  # A deleted play's page still links to its tags.
        }
        spellings: dict[str, str] = {}
        ids: dict[str, dict[str, set[int]]] = defaultdict(lambda: defaultdict(set))
        with_any: dict[str, set[int]] = defaultdict(set)
        for kind, rows in kinds.items():
            for tags, pks in ids_by_tags(rows.exclude(tags=[])):
                with_any[kind].update(pks)
                for tag in tags:
                    spellings.setdefault(match_key(tag), tag)
                    ids[match_key(tag)][kind].update(pks)
        blank = _holders(with_any)._replace(finds_the_rest=True)
        conditions = [Condition("tag", BLANK, _("No tag"), frozenset([blank]))] + [
            Condition("tag", tag_in_address(tag), isolated(tag), frozenset([_holders(ids[key])]))
            for key, tag in spellings.items()
        ]
        return {match_key(condition.text): condition for condition in conditions}


def tag_in_address(tag: str) -> str:
    """A tag has no id, so one that could be taken for the blanks is written in quotes."""
    return f'"{tag}"' if match_key(tag).strip('"') == BLANK else tag


def tag_from_address(text: str) -> str:
    return text[1:-1] if tag_in_address(text[1:-1]) == text else text


def _holders(ids: Mapping[str, set[int]]) -> TagHolders:
    kinds = ("plays", "games", "places", "people")
    plays, games, places, people = (frozenset(ids.get(kind, ())) for kind in kinds)
    return TagHolders(plays, games, places, people)


@dataclass(frozen=True)
class Pairs:
    """Two people, with a slash between them."""

    words: object

    def read(self, group: Group, name: str, text: str) -> Condition:
        halves = [half.strip() for half in text.split("/")]
        if len(halves) != 2 or not all(halves):
            raise FilterError(_("Give two people with a slash between them, such as Dev/Mara."))
        one, other = (_people("%(name)s").read(group, name, half) for half in halves)
        words = str(self.words) % {"one": one.words, "other": other.words}
        ids = (*one.values, *other.values)
        return Condition(name, f"{one.text}/{other.text}", words, frozenset([ids]))


def _people(words: object, **keywords: object) -> Records:
    unknown = gettext_lazy("There is no player “%(name)s” in this journal.")
    return Records(Player, unknown, words, keywords)


_NO_SUCH_GAME = gettext_lazy("There is no game “%(name)s” in this journal.")
_WITH = gettext_lazy("With %(name)s")
RECORDS = {
    "game": Records(Game, _NO_SUCH_GAME),
    "expansion": Records(Game, _NO_SUCH_GAME, _WITH, {BLANK: gettext_lazy("No expansion")}),
    "place": Records(
        Place,
        gettext_lazy("There is no place “%(name)s” in this journal."),
        keywords={BLANK: gettext_lazy("No place")},
    ),
    "role": Records(
        Role,
        gettext_lazy("There is no role “%(name)s” in this journal."),
        keywords={BLANK: gettext_lazy("No role")},
    ),
    "scenario": Records(
        Scenario,
        gettext_lazy("There is no scenario “%(name)s” in this journal."),
        keywords={BLANK: gettext_lazy("No scenario")},
    ),
    "campaign": Records(
        Campaign,
        gettext_lazy("There is no campaign “%(name)s” in this journal."),
        keywords={BLANK: gettext_lazy("No campaign")},
    ),
    "player": _people(_WITH),
    "without": _people(gettext_lazy("Without %(name)s")),
    "winner": _people(gettext_lazy("Won by %(name)s")),
    "new_to": _people(gettext_lazy("New to %(name)s"), us=gettext_lazy("First plays")),
    "owner": _people(gettext_lazy("Owned by %(name)s"), anyone=gettext_lazy("Owned games")),
    "contestant": _people(gettext_lazy("%(name)s against others")),
    "without_expansion": Records(Game, _NO_SUCH_GAME, gettext_lazy("Without %(name)s")),
}
TAGS = Tags()
READERS: dict[str, Reader] = {
    **RECORDS,
    "tag": TAGS,
    "start": Dates(),
    "end": Dates(),
    "players": HeadCounts(),
    "q": Words(),
    "only": Choices({"yes": (True, gettext_lazy("And nobody else"))}),
    "has": Choices({"photos": (True, gettext_lazy("With photos"))}),
    "month": Choices({str(month): (month, name) for month, name in MONTHS.items()}),
    "weekday": Choices({str(day + 1): (day + 1, name) for day, name in WEEKDAYS.items()}),
    "mode": Choices(
        {
            "competitive": (Contest.VERSUS, pgettext_lazy("kind of play", "Competitive")),
            "coop": (Contest.COOP, pgettext_lazy("kind of play", "Co-op")),
            "solo": (Contest.SOLO, pgettext_lazy("kind of play", "Solo")),
        }
    ),
    "counted_as": Choices(
        {
            "versus": (Contest.VERSUS, gettext_lazy("Against each other")),
            "coop": (Contest.COOP, pgettext_lazy("kind of play", "Co-op")),
            "solo": (Contest.SOLO, gettext_lazy("Solo, or against bots")),
        }
    ),
    "result": Choices(
        {
            "any": ("any", gettext_lazy("With a result")),
            "won": ("won", gettext_lazy("With a winner")),
            "shared": ("shared", gettext_lazy("With a shared win")),
        }
    ),
    "timed": Choices({"yes": (True, gettext_lazy("With a length"))}),
    "ahead": Pairs(gettext_lazy("%(one)s ahead of %(other)s")),
    "level": Pairs(gettext_lazy("%(one)s level with %(other)s")),
    "partners": Pairs(gettext_lazy("%(one)s and %(other)s on one side")),
    "stats": Choices(
        {
            "in": (True, gettext_lazy("In the stats")),
            "out": (False, gettext_lazy("Not in the stats")),
        }
    ),
}
