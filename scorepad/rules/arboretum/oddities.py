"""What cannot happen in a real game, and so hints at a slip. None of it stops the scoring."""

from collections import Counter
from collections.abc import Iterator, Sequence

from scorepad.rules.arboretum.cards import HAND_SIZE, SHEET, Grid, Names
from scorepad.rules.arboretum.table import Holding


def find_oddities(holdings: Sequence[Holding], names: Names) -> list[str]:
    return [
        *(warning for holding in holdings for warning in _of_one_player(holding)),
        *_uneven_grids(holdings),
        *_too_many_species(holdings, names),
    ]


def _of_one_player(holding: Holding) -> Iterator[str]:
    if holding.hand is not None and len(holding.hand) != HAND_SIZE:
        yield f"{holding.name}: the hand has {_cards(len(holding.hand))}, not {HAND_SIZE}."
    if holding.grid == {}:
        yield f"{holding.name}: the grid has no cards."
    if holding.grid and not _is_connected(holding.grid):
        yield f"{holding.name}: the grid is split; not all of its cards join edge to edge."


def _uneven_grids(holdings: Sequence[Holding]) -> Iterator[str]:
    by_size = sorted((h for h in holdings if h.grid), key=lambda holding: len(holding.planted))
    if by_size and len(by_size[-1].planted) - len(by_size[0].planted) > 1:
        sizes = ", ".join(f"{holding.name} {len(holding.planted)}" for holding in by_size)
        yield f"The grids are uneven ({sizes}). They should differ by one card at most."


def _too_many_species(holdings: Sequence[Holding], names: Names) -> Iterator[str]:
    allowed = SHEET.rows_in_play.get(len(holdings))
    if allowed is None:
        yield f"Arboretum is for 2–4 players, and this table has {len(holdings)}."
        return
    counts = Counter(card.species for holding in holdings for card in holding.cards)
    if rarest := [species for species, _ in counts.most_common()[allowed:]]:
        suspects = ", ".join(
            f"{card.named(names)} ({holding.name})"
            for holding in holdings
            for card in holding.cards
            if card.species in rarest
        )
        yield (
            f"There are {len(counts)} species, but {len(holdings)} players use {allowed}. "
            f"The rarest: {suspects}."
        )


def _is_connected(grid: Grid) -> bool:
    unreached = set(grid)
    frontier = [unreached.pop()]
    while frontier:
        row, column = frontier.pop()
        beside = {(row - 1, column), (row + 1, column), (row, column - 1), (row, column + 1)}
        frontier += beside & unreached
        unreached -= beside
    return not unreached


def _cards(count: int) -> str:
    return "1 card" if count == 1 else f"{count} cards"
