"""What cannot happen in a real game, and so hints at a slip. None of it stops the scoring."""

from collections import Counter
from collections.abc import Iterator, Sequence

from scorepad.rules.arboretum.cards import HAND_SIZE, SHEET, Grid, Names, neighbours
from scorepad.rules.arboretum.scoring import Holding
from scorepad.rules.arboretum.sentences import say, say_count


def find_oddities(holdings: Sequence[Holding], names: Names) -> list[str]:
    return [
        *(warning for holding in holdings for warning in _of_one_player(holding)),
        *_uneven_grids(holdings),
        *_too_many_species(holdings, names),
    ]


def _of_one_player(holding: Holding) -> Iterator[str]:
    if holding.hand is not None and len(holding.hand) != HAND_SIZE:
        yield say_count("odd-hand", len(holding.hand), name=holding.name, usual=HAND_SIZE)
    if holding.grid == {}:
        yield say("grid-empty", name=holding.name)
    if holding.grid and not _is_connected(holding.grid):
        yield say("grid-split", name=holding.name)


def _uneven_grids(holdings: Sequence[Holding]) -> Iterator[str]:
    by_size = sorted((h for h in holdings if h.grid), key=lambda holding: len(holding.planted))
    if by_size and len(by_size[-1].planted) - len(by_size[0].planted) > 1:
        sizes = ", ".join(f"{holding.name} {len(holding.planted)}" for holding in by_size)
        yield say("grids-uneven", sizes=sizes)


def _too_many_species(holdings: Sequence[Holding], names: Names) -> Iterator[str]:
    allowed = SHEET.rows_in_play.get(len(holdings))
    if allowed is None:
        yield say("odd-table", number=len(holdings))
        return
    counts = Counter(card.species for holding in holdings for card in holding.cards)
    if rarest := [species for species, _count in counts.most_common()[allowed:]]:
        suspects = ", ".join(
            f"{card.named(names)} ({holding.name})"
            for holding in holdings
            for card in holding.cards
            if card.species in rarest
        )
        numbers = {"found": len(counts), "players": len(holdings), "allowed": allowed}
        yield say("too-many-species", cards=suspects, **numbers)


def _is_connected(grid: Grid) -> bool:
    unreached = set(grid)
    frontier = [unreached.pop()]
    while frontier:
        beside = unreached.intersection(neighbours(frontier.pop()))
        frontier += beside
        unreached -= beside
    return not unreached
