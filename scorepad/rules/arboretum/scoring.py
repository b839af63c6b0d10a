"""Scores a whole table: the rights, the paths, the totals and the winners."""

from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field

from scorepad.rules.arboretum.cards import SHEET, Card, CardError, Grid
from scorepad.rules.arboretum.paths import Path, best_paths
from scorepad.rules.arboretum.sentences import say
from scorepad.rules.words import listed

_SPECIES = [row.key for row in SHEET.rows]


@dataclass(frozen=True, eq=False)
class Holding:
    """One player's cards. A grid or hand is None, rather than empty, if it was not entered."""

    name: str
    grid: Grid | None
    hand: Sequence[Card] | None
    # If hands were compared aloud, these are the species that the player has the right to score.
    ticked: Collection[str] = ()

    @property
    def planted(self) -> list[Card]:
        return list((self.grid or {}).values())

    @property
    def cards(self) -> list[Card]:
        return [*self.planted, *(self.hand or ())]


@dataclass
class Score:
    """A player's best path of each species, sorted by whether they may score it."""

    holding: Holding
    scored: dict[str, Path] = field(default_factory=dict)
    forgone: dict[str, Path] = field(default_factory=dict)
    provisional: dict[str, Path] = field(default_factory=dict)

    @property
    def total(self) -> int:
        return sum(path.points for path in self.scored.values())

    @property
    def species_count(self) -> int:
        return len({card.species for card in self.holding.planted})


@dataclass(frozen=True)
class Table:
    scores: list[Score]
    rights: dict[str, list[Holding]]  # A species is absent while its right is not known.
    hands_known: bool

    @property
    def holdings(self) -> list[Holding]:
        return [score.holding for score in self.scores]

    @property
    def winners(self) -> list[Score]:
        merits = [(score.total, score.species_count) for score in self.scores]
        best = max(merits)
        return [score for score, merit in zip(self.scores, merits, strict=True) if merit == best]


class RepeatedCardError(CardError):
    def __init__(self, card: Card, holders: Sequence[str]) -> None:
        super().__init__(say("card-twice-for", card=card, names=listed(dict.fromkeys(holders))))
        self.card = card


def score_table(holdings: Sequence[Holding]) -> Table:
    _refuse_repeats(holdings)
    hands_known = all(holding.hand is not None for holding in holdings)
    rights = _rights_by_hand(holdings) if hands_known else _rights_as_ticked(holdings)
    scores = [Score(holding) for holding in holdings]
    for score in scores:
        for species, path in best_paths(score.holding.grid or {}).items():
            if species not in rights:
                score.provisional[species] = path
            elif score.holding in rights[species]:
                score.scored[species] = path
            else:
                score.forgone[species] = path
    return Table(scores, rights, hands_known)


def hand_sums(holdings: Sequence[Holding]) -> dict[str, dict[Holding, int]]:
    """Returns what each holder's cards are worth, for each species that anyone holds."""
    ones = {card.species: who for who in holdings for card in who.hand or () if card.value == 1}
    sums: dict[str, dict[Holding, int]] = {}
    for holding in holdings:
        for species, value in holding.hand or ():
            # An 8 counts for nothing if someone else holds the 1.
            cancelled = value == 8 and ones.get(species, holding) is not holding
            held = sums.setdefault(species, {})
            held[holding] = held.get(holding, 0) + (0 if cancelled else value)
    return sums


def _rights_by_hand(holdings: Sequence[Holding]) -> dict[str, list[Holding]]:
    rights = {species: list(holdings) for species in _SPECIES}
    for species, sums in hand_sums(holdings).items():
        highest = max(sums.values())
        rights[species] = [holding for holding, worth in sums.items() if worth == highest]
    return rights


def _rights_as_ticked(holdings: Sequence[Holding]) -> dict[str, list[Holding]]:
    ticks = {species: [h for h in holdings if species in h.ticked] for species in _SPECIES}
    return {species: holders for species, holders in ticks.items() if holders}


def _refuse_repeats(holdings: Sequence[Holding]) -> None:
    cards = [card for holding in holdings for card in holding.cards]
    if len(set(cards)) < len(cards):
        card, _count = Counter(cards).most_common(1)[0]
        raise RepeatedCardError(card, [h.name for h in holdings if card in h.cards])
