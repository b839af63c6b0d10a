"""Why a table scored as it did, species by species."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Literal

from scorepad.rules.arboretum.cards import Card, Names
from scorepad.rules.arboretum.paths import Path, itemise
from scorepad.rules.arboretum.table import Holding, Table, hand_sums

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
    """Each species that is on the table; those with a path come first."""
    present = {card.species for holding in table.holdings for card in holding.cards}
    accounts = []
    for species in sorted(present, key=lambda species: names[species]):
        paths = list(_paths(table, species))
        reason = " ".join([*_why(table, species), *_without_a_path(table, species, paths)])
        accounts.append(SpeciesAccount(species, names[species], reason, paths))
    return sorted(accounts, key=lambda account: not account.paths)


def outcome(table: Table) -> str:
    winners = table.winners
    total, count = winners[0].total, winners[0].species_count
    who = _listed(score.holding.name for score in winners)
    if len(winners) > 1:
        return f"{who} share it, with {total} points and {count} species each."
    beaten = [s.species_count for s in table.scores if s.total == total and s is not winners[0]]
    wins = "win" if who.casefold() in ("you", "i", "we") else "wins"
    if beaten:
        return f"{who} {wins} the tie on {total}: {count} species to {max(beaten)}."
    return f"{who} {wins} with {total}."


def _paths(table: Table, species: str) -> Iterator[PathAccount]:
    standings: tuple[Standing, ...] = ("scored", "provisional", "forgone")
    for standing in standings:
        for score in table.scores:
            if path := getattr(score, standing).get(species):
                yield PathAccount(score.holding, path, standing)


def _why(table: Table, species: str) -> Iterator[str]:
    holders = table.rights.get(species, [])
    sums = hand_sums(table.holdings).get(species, {})
    if not holders:
        yield "Who has the right is not known yet."
    elif not table.hands_known:
        yield f"The right was ticked for {_listed(holding.name for holding in holders)}."
    elif not sums:
        yield "Nobody holds it, so everyone has the right."
    else:
        values = {h: sorted(c.value for c in h.hand or () if c.species == species) for h in sums}
        for holding in sums:
            if sums[holding] != sum(values[holding]):
                rival = next(other for other in sums if 1 in values[other])
                yield f"The 8 held by {holding.name} counts 0, because {rival.name} holds the 1."
                values[holding][-1] = 0
        shown = {holding: f"{holding.name} ({_sum(values[holding])})" for holding in sums}
        best = _listed(shown[holding] for holding in holders)
        others = _listed(shown[holding] for holding in sums if holding not in holders)
        if len(holders) > 1:
            yield f"{best} tie in hand{others and f', ahead of {others}'}, so each has the right."
        else:
            why = f"ahead of {others}" if others else "its only holder"
            yield f"The right goes to {best}, {why}."


def _without_a_path(table: Table, species: str, paths: list[PathAccount]) -> Iterator[str]:
    holders = table.rights.get(species, [])
    scorers = [account.holding for account in paths if account.standing == "scored"]
    if unseen := [holding.name for holding in holders if holding.grid is None]:
        yield f"No grid was entered for {_listed(unseen)}."
    elif holders and not scorers:
        yield f"With no path for {_listed(holding.name for holding in holders)}, nobody scores."


def _sum(values: list[int]) -> str:
    return " + ".join(map(str, values)) + (f" = {sum(values)}" if len(values) > 1 else "")


def _listed(names: Iterable[str]) -> str:
    *most, last = list(names) or [""]
    return f"{', '.join(most)} and {last}" if most else last
