"""Why a table scored as it did, species by species."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

from scorepad.rules.arboretum.cards import Card, Names
from scorepad.rules.arboretum.paths import Path, itemise
from scorepad.rules.arboretum.scoring import Holding, Table, hand_sums
from scorepad.rules.arboretum.sentences import say
from scorepad.rules.words import gettext as _
from scorepad.rules.words import listed, ngettext

Standing = Literal["scored", "provisional", "forgone"]


@dataclass(frozen=True)
class PathAccount:
    holding: Holding
    path: Path
    standing: Standing

    @property
    def cards(self) -> list[Card]:
        return [(self.holding.grid or {})[place] for place in self.path.places]

    @property
    def items(self) -> list[str]:
        return itemise(self.cards)


@dataclass(frozen=True)
class SpeciesAccount:
    species: str
    name: str
    reason: str
    paths: list[PathAccount]


def explain(table: Table, names: Names) -> list[SpeciesAccount]:
    """Accounts for each species that is on the table. Those with a path come first."""
    present = {card.species for holding in table.holdings for card in holding.cards}
    accounts = []
    for species in sorted(present, key=lambda species: names[species]):
        paths = list(_paths(table, species))
        reason = " ".join(
            [*_about_the_right(table, species), *_without_a_path(table, species, paths)]
        )
        accounts.append(SpeciesAccount(species, names[species], reason, paths))
    return sorted(accounts, key=lambda account: not account.paths)


def outcome(table: Table) -> str:
    """Says in a sentence who won the table."""
    winners = table.winners
    total, count = winners[0].total, winners[0].species_count
    who = listed(score.holding.name for score in winners)
    tied = [score for score in table.scores if score.total == total and score is not winners[0]]
    beaten = [score.species_count for score in tied]
    if len(winners) > 1:
        words = ngettext(
            "%(names)s share it, with %(total)s points and %(count)s species each.",
            "%(names)s share it, with %(total)s points and %(count)s species each.",
            count,
        )
    elif beaten:
        words = ngettext(
            "%(name)s wins the tie on %(total)s: %(count)s species to %(next)s.",
            "%(name)s wins the tie on %(total)s: %(count)s species to %(next)s.",
            count,
        )
    else:
        words = _("%(name)s wins with %(total)s.")
    if who.casefold() in ("you", "i", "we"):  # In any other language, these are only names.
        words = words.replace(" wins ", " win ")
    facts = {"total": total, "count": count, "next": max(beaten, default=0)}
    return words % {"name": who, "names": who, **facts}


def _paths(table: Table, species: str) -> Iterator[PathAccount]:
    standings: tuple[Standing, ...] = ("scored", "provisional", "forgone")
    for standing in standings:
        for score in table.scores:
            if path := getattr(score, standing).get(species):
                yield PathAccount(score.holding, path, standing)


def _about_the_right(table: Table, species: str) -> Iterator[str]:
    holders = table.rights.get(species, [])
    sums = hand_sums(table.holdings).get(species, {})
    if not holders:
        yield say("right-unknown")
    elif not table.hands_known:
        yield say("right-ticked", names=listed(holding.name for holding in holders))
    elif not sums:
        yield say("right-for-all")
    else:
        yield from _compare_hands(species, sums, holders)


def _compare_hands(species: str, sums: dict[Holding, int], holders: list[Holding]) -> Iterator[str]:
    """`sums` has everyone who holds the species, and `holders` are those who have the right."""
    values = {
        holding: sorted(card.value for card in holding.hand or () if card.species == species)
        for holding in sums
    }
    for holding in sums:
        if sums[holding] != sum(values[holding]):
            rival = next(other for other in sums if 1 in values[other])
            yield say("eight-cancelled", name=holding.name, rival=rival.name)
            values[holding][-1] = 0
    shown = {holding: f"{holding.name} ({_sum(values[holding])})" for holding in sums}
    others = [shown[holding] for holding in sums if holding not in holders]
    yield _who_has_the_right([shown[holding] for holding in holders], others)


def _who_has_the_right(best: list[str], others: list[str]) -> str:
    if len(best) > 1:
        sentence = "right-tied-ahead" if others else "right-tied"
    else:
        sentence = "right-ahead" if others else "right-alone"
    return say(sentence, best=listed(best), others=listed(others))


def _without_a_path(table: Table, species: str, paths: list[PathAccount]) -> Iterator[str]:
    holders = table.rights.get(species, [])
    scorers = [account.holding for account in paths if account.standing == "scored"]
    if unseen := [holding.name for holding in holders if holding.grid is None]:
        yield say("no-grid", names=listed(unseen))
    elif holders and not scorers:
        yield say("no-path", names=listed(holding.name for holding in holders))


def _sum(values: list[int]) -> str:
    return " + ".join(map(str, values)) + (f" = {sum(values)}" if len(values) > 1 else "")
