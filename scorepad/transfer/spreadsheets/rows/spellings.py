"""Slips in a game's name, which would split a play or start a second game."""

import re
from collections import Counter
from collections.abc import Iterator
from difflib import SequenceMatcher
from itertools import pairwise

from journal.language.folding import match_key
from journal.language.sentences import Sentence
from scorepad.transfer.builders.plays import LogBuilder
from scorepad.transfer.spreadsheets.columns.layouts import Layout
from scorepad.transfer.spreadsheets.grids.header_rows import Row

_PUNCTUATION = re.compile(r"[\s.,;:!?'\"()*–-]")
_ALIKE = 0.75  # "Azlu" is this much like "Azul".
_RESPELT = Sentence("Read as the game in the other rows of their play")
_MISSPELT = Sentence("These games may be misspelt, and were kept apart")


def game_key(name: str) -> str:
    """A stray full stop or space does not make another game."""
    return _PUNCTUATION.sub("", match_key(name)) or name


def mend_games(layout: Layout, plays: list[list[Row]], builder: LogBuilder) -> None:
    """Gives a play's rows the sheet's usual spelling, and remarks on names that may be slips."""
    column = layout.positions["game"][0]
    uses = Counter(row[column] for play in plays for _number, row in play)
    for play in plays:
        names = dict.fromkeys(row[column] for _number, row in play if row[column])
        if len(names) > 1 and len({*map(game_key, names)}) == 1:
            usual = max(names, key=lambda name: (uses[name], -len(name)))
            for _number, row in play:
                if row[column] and match_key(row[column]) != match_key(usual):
                    builder.add_example(_RESPELT, row[column])
                    row[column] = usual
    for name in dict.fromkeys(_likely_slips(layout, plays)):
        builder.add_example(_MISSPELT, name)


def _likely_slips(layout: Layout, plays: list[list[Row]]) -> Iterator[str]:
    """Yields rare names that are like usual ones. So is "Exit 2", so they are not merged."""
    uses = Counter(layout.cell(row, "game") for play in plays for _number, row in play)
    spellings: dict[str, str] = {}
    for name, _count in uses.most_common():
        if match_key(spellings.setdefault(game_key(name), name)) != match_key(name):
            yield name
    for above, below in pairwise(plays):
        last, first = above[-1][1], below[0][1]
        is_one_day = layout.cell(last, "date") == layout.cell(first, "date")
        if is_one_day and max(len(above), len(below)) > 1:
            rare, usual = sorted(
                (layout.cell(row, "game") for row in (last, first)), key=uses.__getitem__
            )
            if uses[rare] == 1 < uses[usual] and _are_alike(rare, usual):
                yield rare


def _are_alike(one: str, other: str) -> bool:
    return SequenceMatcher(None, game_key(one)[:60], game_key(other)[:60]).ratio() >= _ALIKE
