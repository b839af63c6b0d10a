"""The best path of each species in one grid."""

from typing import NamedTuple

from scorepad.rules.arboretum.cards import Card, Grid, Place, neighbours
from scorepad.rules.arboretum.sentences import say, say_count

_PURE_FROM = 4  # A path of one species scores double once it has this many cards.


class Path(NamedTuple):
    points: int
    places: tuple[Place, ...]


class _Reached(NamedTuple):
    """The best paths that lead to one card, each with the points that it has so far."""

    card: Card
    by_start: dict[str, Path]  # These go by the species that the path starts on.
    pure: Path  # It is all of this card's species, and is counted at 2 a card in case it grows.


def best_paths(grid: Grid) -> dict[str, Path]:
    """Returns the best path of each species that has one.

    Paths only rise, so in order of value each card can extend the best ones to its neighbours.
    """
    rising = sorted((card.value, card.species, place) for place, card in grid.items())
    highest = {species: value for value, species, _place in rising}
    best: dict[str, Path] = {}
    reached: dict[Place, _Reached] = {}
    for value, species, place in rising:
        lower = [
            reached[neighbour]
            for neighbour in neighbours(place)
            if neighbour in reached and reached[neighbour].card.value < value
        ]
        by_start, pure = _best_before(grid[place], lower)
        pure = _extended(pure, place, 2)
        if by_start[species].places:  # A path of this species can end here.
            path = _extended(by_start[species], place, 1)
            if len(pure.places) >= _PURE_FROM:
                path = max(path, pure)
            points = path.points + (2 if value == 8 else 0)
            if species not in best or points > best[species].points:
                best[species] = Path(points, path.places)
        # A path is worth going on with only if a higher card of its first species can end it.
        onward = {
            start: _extended(path, place, 1)
            for start, path in by_start.items()
            if highest[start] > value
        }
        if onward:
            reached[place] = _Reached(grid[place], onward, pure)
    return dict(sorted(best.items()))


def _best_before(card: Card, lower: list[_Reached]) -> tuple[dict[str, Path], Path]:
    """Returns the best paths that the card can join, by their first species, and the best pure one.

    Where there is none, it starts an empty path. Paths are tuples, so they compare by points first.
    """
    pure = Path(1 if card.value == 1 else 0, ())
    by_start = {card.species: pure}
    for neighbour in lower:
        for start, path in neighbour.by_start.items():
            if start not in by_start or path > by_start[start]:
                by_start[start] = path
        if neighbour.card.species == card.species:
            pure = max(pure, neighbour.pure)
    return by_start, pure


def _extended(path: Path, place: Place, points: int) -> Path:
    return Path(path.points + points, (*path.places, place))


def itemise(cards: list[Card]) -> list[str]:
    """Says in phrases where a path's points come from."""
    is_pure = len({card.species for card in cards}) == 1
    items = [say_count("pure-path" if is_pure else "mixed-path", len(cards))]
    if is_pure and len(cards) >= _PURE_FROM:
        items.append(say("for-one-species", points=len(cards)))
    if cards[0].value == 1:
        items.append(say("for-a-one"))
    if cards[-1].value == 8:
        items.append(say("for-an-eight"))
    return items
