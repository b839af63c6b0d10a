"""The referee on a pad: reads card cells, and fills the species rows and the tiebreak.

Each module here that scores or explains has a twin in `static/js/referee/`.
"""

from collections import Counter
from collections.abc import Mapping, Sequence

from scorepad.rules.arboretum.cards import SHEET, CardError, read_grid, read_hand, species_names
from scorepad.rules.arboretum.scoring import Holding, RepeatedCardError, Table, score_table
from scorepad.rules.arboretum.sentences import say
from scorepad.rules.cells import EDITION, Calculation, CellError, Cells, tiebreak_cell
from scorepad.rules.sheets import Sheet
from scorepad.rules.words import gettext as _

GRID = "input.grid"
HAND = "input.hand"
RIGHTS = "input.rights"


def check_input(row: str, text: str) -> None:
    if row == RIGHTS:
        if unknown := set(text.split()) - species_names().keys():
            raise CellError(_("“%(text)s” is not a species.") % {"text": min(unknown)})
    elif row in (GRID, HAND):
        try:
            cards = Counter(read_hand(text) if row == HAND else read_grid(text).values())
        except CardError as error:
            raise CellError(str(error)) from error
        if repeated := [card for card, count in cards.items() if count > 1]:
            raise CellError(_("%(card)s is entered twice.") % {"card": repeated[0]})
    else:
        raise CellError(_("This pad has no such row."))


def table_on(cells: Cells, names: Mapping[str, str]) -> Table:
    """Scores the cards on a pad, given each side's name by key. Raises RepeatedCardError."""
    return score_table(
        [
            Holding(
                name,
                read_grid(cells.get(f"{side}:{GRID}", "")) or None,
                read_hand(cells.get(f"{side}:{HAND}", "")) or None,
                cells.get(f"{side}:{RIGHTS}", "").split(),
            )
            for side, name in names.items()
        ]
    )


def calculate(cells: Cells, sides: Sequence[str], sheet: Sheet) -> Calculation:
    try:
        table = table_on(cells, {side: side for side in sides})
    except RepeatedCardError as error:
        # Two devices can each claim a card, so this cannot be refused when it is written.
        card = error.card.named(species_names(cells.get(EDITION, ""), sheet))
        return Calculation(problem=say("card-twice", card=card))

    result = Calculation()
    for side, score in zip(sides, table.scores, strict=True):
        if not score.holding.grid:
            continue
        result.values[tiebreak_cell(side, SHEET.tiebreaks[0].key)] = str(score.species_count)
        if not score.provisional:
            # These zeros make a grid with nothing to score total 0, and not blank.
            for planted in score.holding.planted:
                result.values[f"{side}:row.{planted.species}"] = "0"
        for species, path in score.scored.items():
            result.values[f"{side}:row.{species}"] = str(path.points)
        for species, path in score.provisional.items():
            result.provisional[f"{side}:row.{species}"] = str(path.points)
        if not score.provisional:
            result.findings[side] = {
                "scored": {species: path.points for species, path in score.scored.items()},
                "forgone": {species: path.points for species, path in score.forgone.items()},
            }
    if result.provisional:
        result.wanted = say("rights-wanted")
    return result
