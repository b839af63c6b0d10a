"""The names under which a game is known in other languages. The scorepad's sheets have them."""

from collections.abc import Callable
from typing import Protocol

from journal.models.fields import match_key


class _Named(Protocol):
    """A game, saved or not, its sheet, or a named row of a query."""

    @property
    def name(self) -> str: ...

    @property
    def bgg_id(self) -> int | None: ...


# By a game's name and BoardGameGeek id. The scorepad fills it in.
all_names: Callable[[str, int | None], tuple[str, ...]] = lambda name, bgg_id: ()  # noqa: E731


def other_names(game: _Named) -> tuple[str, ...]:
    """In every language, whichever is being read. It asks nothing of the database."""
    names = all_names(game.name, game.bgg_id)
    own = match_key(game.name) if names else ""
    return tuple(name for name in names if match_key(name) != own)
