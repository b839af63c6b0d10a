"""Everything on a pad is a cell of text, so that all of it is saved in one way.

A cell's key is `column:row`. The column is a side's key, or `pad` for a choice that holds for the
whole table. Keys are stored, on the server and in the queues of phones: never rename one.
"""

import re
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Any

from scorepad.rules.sheet_parts import MOST_ROUNDS
from scorepad.rules.sheets import Sheet
from scorepad.rules.words import gettext as _

Cells = Mapping[str, str]

LAYOUT = "pad:layout"  # It holds the layout that an empty pad opens in.
ROWS_IN_PLAY = "pad:rows"  # It holds row keys, separated by spaces.
EDITION = "pad:edition"
# It holds the side keys that were picked by hand, or an ending. If it is blank, the scores decide.
WINNERS = "pad:winners"
PAUSED = "pad:paused"  # It holds "1" while the clock stands still.
LEFT_OUT = "pad:left_out"  # It holds the keys of the rows of expansions that are not in play.
ORDER = "pad:order"  # It holds the side keys from left to right, once someone has moved a column.

NOBODY = "nobody"
DRAW = "draw"
ABANDONED = "abandoned"
ENDINGS = (NOBODY, DRAW, ABANDONED)

# This is the row of one addition to a running score. Their ids sort by time.
_ADDITION = re.compile(r"add\.[0-9a-z]{1,20}")
_MOST_CHARACTERS = 1000
_ROUNDS = {f"round.{number}": number for number in range(1, MOST_ROUNDS + 1)}


class Layout(StrEnum):
    ROWS = "rows"
    ROUNDS = "rounds"
    TOTAL = "total"
    RUNNING = "running"


class CellError(ValueError):
    """Says why an edit cannot be stored, in words for the person who made it."""


@dataclass
class Calculation:
    """What was worked out from a pad's cells. Text that is typed in a cell overrules its value.

    `findings` is by side key, and the other dictionaries are by cell key.
    """

    values: dict[str, str] = field(default_factory=dict)
    points: dict[str, str] = field(default_factory=dict)  # A typed count or tick is worth these.
    warnings: dict[str, str] = field(default_factory=dict)
    provisional: dict[str, str] = field(default_factory=dict)  # These are shown, but do not count.
    wanted: str = ""  # It says what to enter so that the provisional values count.
    problem: str = ""  # It says why nothing could be worked out.
    findings: dict[str, Any] = field(default_factory=dict)  # These are stored for the stats.

    def under(self, cells: Cells) -> Cells:
        """Returns the values, with whatever was typed in place of them."""
        return self.values | {key: text for key, text in cells.items() if text}


def layout_rows(sheet: Sheet, layout: Layout, edition: str = "") -> dict[str, str]:
    """Returns the label of each row that a layout can hold, by row key."""
    match layout:
        case Layout.ROWS:
            return {
                line.key: sheet.label_of(line, edition)
                for line in sheet.lines
                if line.row.kind != "subtotal"
            }
        case Layout.ROUNDS:
            words = _("Round %(number)s")
            return {key: words % {"number": number} for key, number in _ROUNDS.items()}
        case Layout.TOTAL:
            return {"total": _("Total")}
        case Layout.RUNNING:  # A phone names each addition, so that two never clash.
            return {}


def tiebreak_cell(side: str, tiebreak_key: str) -> str:
    return f"{side}:tiebreak.{tiebreak_key}"


def layout_cell(side: str) -> str:
    """This cell holds the layout that a side typed in last, once it has scores in several."""
    return f"{side}:layout"


def joined_cell(side: str) -> str:
    """This cell holds the first round of someone who came late."""
    return f"{side}:joined"


def check_cell(sheet: Sheet, sides: Collection[str], key: str, text: str) -> None:
    """Raises CellError unless the pad can hold this text. An unreadable sum is allowed."""
    if len(text) > _MOST_CHARACTERS * (2 if key == LEFT_OUT else 1):
        raise CellError(_("A cell holds %(most)s characters at most.") % {"most": _MOST_CHARACTERS})
    column, _colon, row = key.partition(":")
    if key == ORDER:
        return  # It may name sides that have left since, and phones pass over those.
    if column == "pad":
        _check_choice(sheet, sides, key, text)
    elif column not in sides:
        raise CellError(_("That player is no longer in this game."))
    elif key in (tiebreak_cell(column, tiebreak.key) for tiebreak in sheet.tiebreaks):
        if text and not (text.isdecimal() and len(text) < 10):
            raise CellError(_("A tiebreak takes a whole number."))
    elif key == joined_cell(column):
        if text and f"round.{text}" not in _ROUNDS:
            raise CellError(_("This pad has no such round."))
    elif key == layout_cell(column):
        _check_choice(sheet, sides, LAYOUT, text)
    elif sheet.calculator and row.startswith("input."):
        return  # The calculator checks its own inputs.
    elif not (_ADDITION.fullmatch(row) or any(row in layout_rows(sheet, each) for each in Layout)):
        raise CellError(_("This pad has no such row."))


def _check_choice(sheet: Sheet, sides: Collection[str], key: str, text: str) -> None:
    choices: dict[str, Collection[str]] = {
        LAYOUT: [layout for layout in Layout if sheet.rows or layout != Layout.ROWS],
        EDITION: sheet.editions,
        ROWS_IN_PLAY: [row.key for row in sheet.rows],
        LEFT_OUT: [row.key for row in sheet.rows if row.expansion],
        WINNERS: [*sides, *ENDINGS],
        PAUSED: ["1"],
    }
    if key not in choices:
        raise CellError(_("This pad has no such setting."))
    holds_a_list = key in (ROWS_IN_PLAY, WINNERS, LEFT_OUT)
    words = text.split() if holds_a_list else [text]
    for word in words:
        if word and word not in choices[key]:
            raise CellError(_("“%(text)s” is not a choice on this pad.") % {"text": word})
