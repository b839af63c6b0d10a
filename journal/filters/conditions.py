"""Reads one `name=value` of a filter. Here are the readers of what a journal holds."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from itertools import product
from typing import Any, NamedTuple, Protocol

from django.db.models import Q, QuerySet
from django.utils.translation import gettext as _

from journal.filters.rules import TagHolders
from journal.language.folding import match_key
from journal.language.isolation import isolated
from journal.language.locales import listed, written
from journal.models import Campaign, Game, Group, Place, Player, Role, Scenario
from journal.models.tags import ids_by_tags
from journal.plays.sheet_labels import row_label
from journal.search.game_names import called
from journal.stats.history.cache import history_of

BLANK = "none"
LONGEST_VALUE = 200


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
        address = text if len(found) > 1 else found[0].uid
        return self.condition(name, address, found[0].name, *(record.pk for record in found))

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


class SheetRows:
    """The key of a row of a score sheet, in which somebody has scored."""

    def read(self, group: Group, name: str, text: str) -> Condition:
        key = f"row.{text}"
        for play in reversed(history_of(group).finished):
            for side in play.sides:
                for row in side.breakdown:
                    if row.key == key:
                        label = isolated(row_label(play.game, key, row.label))
                        words = _("With points for %(row)s") % {"row": label}
                        return Condition(name, text, words, frozenset([key]))
        raise FilterError(_("No score sheet here has a row “%(name)s”.") % {"name": isolated(text)})


class ExcludedPlays:
    """The id of a play that is not to count."""

    def read(self, group: Group, name: str, text: str) -> Condition:
        play = group.plays.select_related("game", "night").filter(uid=text).first()
        if not play:
            words = _("There is no play “%(name)s” in this journal.")
            raise FilterError(words % {"name": isolated(text)})
        facts = {"game": isolated(play.game.name), "date": written(play.night.date)}
        words = _("Without a play of %(game)s on %(date)s") % facts
        return Condition(name, text, words, frozenset([play.pk]))


@dataclass(frozen=True)
class Pairs:
    """Two records, with a slash between them."""

    words: object
    halves: tuple[Records, Records]
    fields: tuple[str, str]  # A stored condition keeps the two records in these.
    how_to_write: object

    def read(self, group: Group, name: str, text: str) -> Condition:
        texts = [half.strip() for half in text.split("/")]
        if len(texts) != 2 or not all(texts):
            raise FilterError(str(self.how_to_write))
        halves = zip(self.halves, texts, strict=True)
        return self.condition(name, *(reader.read(group, name, half) for reader, half in halves))

    def condition(self, name: str, one: Condition, other: Condition) -> Condition:
        words = str(self.words) % {"one": one.words, "other": other.words}
        ids = frozenset(product(one.values, other.values))
        return Condition(name, f"{one.text}/{other.text}", words, ids)
