"""Slips in a game's name, where each play takes several rows and so repeats it."""

import re
from collections import Counter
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
_MISSPELT = Sentence("These games may be misspelt, and got a play of their own")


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
    # "Exit 1" and "Exit 2" are as alike as a slip is, so such plays stay apart.
    for above, below in pairwise(plays):
        last, first = above[-1][1], below[0][1]
        rare, usual = sorted((last[column], first[column]), key=uses.__getitem__)
        if (
            uses[rare] == 1 < uses[usual]
            and layout.cell(last, "date") == layout.cell(first, "date")
            and SequenceMatcher(None, game_key(rare)[:60], game_key(usual)[:60]).ratio() >= _ALIKE
        ):
            uses[rare] = 0  # It may have the same play on its other side.
            builder.add_example(_MISSPELT, rare)
