from typing import Any

from django.utils.translation import gettext

from scorepad.rules._formulas.working import WORDS
from scorepad.rules.sheets import MOST_ROUNDS, Line, Sheet


def setup_of(sheet: Sheet) -> dict[str, Any]:
    """What `static/js/pad` needs to know of a sheet."""
    return {
        "tiebreaks": [tiebreak.key for tiebreak in sheet.tiebreaks],
        "fewestWins": [tiebreak.key for tiebreak in sheet.tiebreaks if tiebreak.fewest_wins],
        # Only the server can read cards.
        "program": None if sheet.calculator == "arboretum" else program_of(sheet),
        "rows": [_line_setup(line) for line in sheet.lines],
        "isRunning": sheet.is_running,
        "mostRounds": MOST_ROUNDS,
    }


def program_of(sheet: Sheet) -> dict[str, Any]:
    """What `static/js/formulas` needs to work out a sheet's rows."""
    return {
        "rows": [row.model_dump(include={"key", "kind", "only_in_round"}) for row in sheet.rows],
        "steps": [*sheet._program.steps.items()],
        "tiebreaks": [
            {"key": step.key, "row": step.row, "isZeroIfBlank": step.key in sheet._zero_if_blank}
            for step in sheet.tiebreaks
            if step.row
        ],
        "countsTheLate": bool(sheet.calculator),
        "words": {w: gettext(w) for w in WORDS if sheet._program.steps and gettext(w) != w},
    }


def _line_setup(line: Line) -> dict[str, Any]:
    row = line.row.model_dump(
        include={"label", "kind", "colour", "edition_labels", "edition_codes"}
    )
    return {**row, "key": line.key.removeprefix("row."), "round": line.round}
