"""Scores a game by its sheet alone, with no pad and no database."""

from scorepad.rules.calculators import calculate
from scorepad.rules.columns import add_up
from scorepad.rules.ranking import decide
from scorepad.rules.sheets import built_in_sheets


class Game:
    """Its columns are written as in `tests.helpers.games`."""

    def __init__(self, sheet, *columns, **more):
        self.sheet = sheet = built_in_sheets()[sheet] if isinstance(sheet, str) else sheet
        self.sides = sides = [*"abcde"[: len(columns)]]
        self.cells = cells = {"pad:layout": "rows", **more}
        for side, text in zip(sides, columns, strict=True):
            for number, entries in enumerate(text.split("|"), 1):
                for row, typed in (entry.split("=") for entry in entries.split()):
                    key = f"row.{number}.{row}" if sheet.has_rounds else f"row.{row}"
                    cells[f"{side}:{key if sheet.rows else f'round.{number}'}"] = typed
        self.result = calculate(sheet, cells, sides)
        self.scores = {side: add_up(sheet, cells, side, self.result).total for side in sides}
        self.totals, self.warnings = [*self.scores.values()], self.result.warnings

    @property
    def verdict(self):
        return decide(self.scores, self.result.under(self.cells), tiebreaks=self.sheet.tiebreaks)
