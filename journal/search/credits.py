"""Finding a game by its year or its designers."""

from journal.models import Game
from journal.search.names import words_of


def is_credited(game: Game, query: str) -> bool:
    """Whether each typed word is the game's year, or starts a word of a designer's name."""
    words = words_of(game.designers)
    year = str(abs(game.year)) if game.year else None
    return all(
        typed == year or any(word.startswith(typed) for word in words) for typed in words_of(query)
    )
