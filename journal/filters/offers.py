"""What the History's field offers to add to a filter, and how many plays each would leave."""

from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import chain, islice
from typing import Any, NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import pgettext, pgettext_lazy

from journal.filters.chips import periods_for
from journal.filters.conditions import BLANK, Condition
from journal.filters.filter import Filter
from journal.filters.names import CREDITS, ONLINE, READERS, RECORDS, ROLE_OF, TAGS
from journal.models import Player
from journal.search.game_names import other_names
from journal.search.names import matching

_MOST_OFFERS = 8
_MOST_TRIED = 40  # Counting takes a pass over the plays, so the search for offers has an end.
_KINDS = {
    "player": pgettext_lazy("kind of offer", "person"),
    "game": pgettext_lazy("kind of offer", "game"),
    "place": pgettext_lazy("kind of offer", "place"),
    "campaign": pgettext_lazy("kind of offer", "campaign"),
    "role": pgettext_lazy("kind of offer", "role"),
    "scenario": pgettext_lazy("kind of offer", "scenario"),
}
_OF_A_PERSON = ("player", "winner", "without", "new_to", "owner")
_COMMON = (
    ("mode", "competitive"),
    ("mode", "coop"),
    ("mode", "solo"),
    ("players", "2"),
    ("new_to", "us"),
    ("owner", "anyone"),
    ("has", "photos"),
    ("place", "none"),
    ("stats", "out"),
)
# These are offered only to someone who types them.
_RARE = (
    *(("players", str(count)) for count in (1, *range(3, 9))),
    *(("month", str(month)) for month in range(1, 13)),
    *(("weekday", str(day)) for day in range(1, 8)),
    *((name, "none") for name in ("role", "scenario", "expansion", "campaign")),
    ("stats", "in"),
)


class Offer(NamedTuple):
    words: str
    kind: str
    leads_to: Filter
    plays: int = 0  # They are counted only once the offer is in the running.


class _Named(NamedTuple):
    """A record or a condition, under the names that find it."""

    name: str
    other_names: tuple[str, ...]
    kind: str
    thing: Any
    is_an_expansion: bool = False


def common_offers(chosen: Filter, you: Player | None) -> list[Offer]:
    """The offers for an empty field."""
    periods = [Offer(chip.words, "", chip.leads_to) for chip in periods_for(chosen)[1:5]]
    conditions = _own(you, "player", "winner", "new_to", "owner") + _fixed(chosen, _COMMON)
    conditions += ONLINE.offered(chosen.group)
    if chosen.has("player"):
        conditions = _fixed(chosen, [("only", "yes")]) + conditions
    others = [Offer(each.words, "", chosen.plus(each)) for each in conditions]
    return list(_useful(chosen, [*periods, *others]))


def offers_for(chosen: Filter, typed: str, you: Player | None) -> list[Offer]:
    """The offers whose names fit what was typed: the closest first, and then the most played."""
    names = _names(chosen)
    found = _fitting(names + _chips_of(you, "new_to", "owner"), typed)
    if len(typed.split()) > 1 and not any(named.kind == "player" for named in found):
        # They may be typing a whole chip, such as "without Mara".
        people = [named.thing for named in names if named.kind == "player"]
        chips = [chip for person in people for chip in _chips_of(person, *_OF_A_PERSON)]
        found = _fitting(names + chips, typed)
    likeliest = next((named for named in found if named.kind == "player"), None)
    offers = (
        offer for named in found for offer in _offers_of(chosen, named, named is likeliest, you)
    )
    return list(islice(_useful(chosen, islice(offers, _MOST_TRIED)), _MOST_OFFERS))


def _useful(chosen: Filter, offers: Iterable[Offer]) -> Iterator[Offer]:
    """Leaves out what would leave no play, and what would change nothing."""
    for offer in offers:
        added = set(offer.leads_to.pairs) - set(chosen.pairs)
        plays = offer.leads_to.count_from(chosen)
        # A second game or place widens the list, and is of no use if it adds no play.
        is_idle = plays == len(chosen.plays) and all(chosen.has(name) for name, _ in added)
        if added and plays and not is_idle:
            yield offer._replace(plays=plays)


def _names(chosen: Filter) -> list[_Named]:
    names = [_Named(chip.words, (), "period", chip) for chip in periods_for(chosen)[1:]]
    plays = {
        "player": Counter(chain.from_iterable(play.seated_ids for play in chosen.plays)),
        "game": Counter(play.game.id for play in chosen.without("game").plays),
    }
    expansions = {game.id for play in chosen.history.finished for game in play.facts.expansions}
    for kind in _KINDS:
        columns = {"game": ["bgg_id"], "player": [], "place": []}.get(kind, ["game__name"])
        records = RECORDS[kind].current(chosen.group).order_by("name_key", "pk")
        rows = list(records.values_list("pk", "uid", "name", *columns, named=True))
        if kind in plays:
            rows.sort(key=lambda row: -plays[kind][row.pk])
        for row in rows:
            if kind == "game":
                names.append(_Named(row.name, other_names(row), kind, row, row.pk in expansions))
            else:
                names.append(_Named(row.name, (), kind, row))
    for tag in TAGS.every(chosen.group).values():
        names.append(_Named(tag.words if tag.text == BLANK else tag.text, (), "tag", tag))
    names += [_Named(each.text, (), "", each) for each in CREDITS.every(chosen.group).values()]
    others = _fixed(chosen, _COMMON + _RARE) + ONLINE.offered(chosen.group)
    return names + [_Named(each.words, (), "", each) for each in others]


def _chips_of(person: Player | None, *names: str) -> list[_Named]:
    return [_Named(each.words, (), "", each) for each in _own(person, *names)]


def _fitting(names: list[_Named], typed: str) -> list[_Named]:
    return matching(names, typed, lambda each: each.name, lambda each: each.other_names)


def _offers_of(
    chosen: Filter, named: _Named, is_likeliest: bool, you: Player | None
) -> Iterator[Offer]:
    if named.kind == "period":
        yield Offer(named.name, pgettext("kind of offer", "period"), named.thing.leads_to)
    elif named.kind in _KINDS:
        for name, kind in _uses_of(named, is_likeliest):
            condition = _of_record(name, named.thing)
            yield Offer(condition.words, kind, chosen.plus(condition))
            if name == "role":
                for theirs in _in_the_role(chosen, condition, you):
                    yield Offer(theirs.words, kind, chosen.plus(theirs))
    else:
        kind = pgettext("kind of offer", "tag") if named.kind else ""
        yield Offer(named.thing.words, kind, chosen.plus(named.thing))


def _in_the_role(chosen: Filter, role: Condition, you: Player | None) -> Iterator[Condition]:
    """The role as taken by each person whom the filter names or, if it names none, the reader."""
    named = list(chosen.group.players.filter(pk__in=chosen.values("player")).order_by("pk"))
    for player in [you] if you and not named else named:
        person = ROLE_OF.halves[1].condition("player", player.uid, player.name, player.pk)
        yield ROLE_OF.condition("role_of", role, person)


def _uses_of(named: _Named, is_likeliest: bool) -> list[tuple[str, str]]:
    """The conditions that a record can be in, each with the words for its kind."""
    kind = str(_KINDS[named.kind])
    if named.kind == "player":
        # Three offers for each of several people would crowd out everything else.
        names = ("player", "winner", "without") if is_likeliest else ("player",)
        return [(name, kind) for name in names]
    if named.is_an_expansion:
        return [("game", kind), ("expansion", pgettext("kind of offer", "expansion"))]
    if named.kind not in ("game", "place"):
        kind = _("%(kind)s in %(game)s") % {"kind": kind, "game": named.thing.game__name}
    return [(named.kind, kind)]


def _of_record(name: str, record: Any) -> Condition:
    return RECORDS[name].condition(name, record.uid, record.name, record.pk)


def _own(you: Player | None, *names: str) -> list[Condition]:
    return [_of_record(name, you) for name in names] if you else []


def _fixed(chosen: Filter, pairs: Iterable[tuple[str, str]]) -> list[Condition]:
    return [READERS[name].read(chosen.group, name, text) for name, text in pairs]
