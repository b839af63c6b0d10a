"""What the pad's scripts are told about its sheet."""

from typing import Any

from scorepad.pads.formula_programs import program_of
from scorepad.rules.sheet_parts import MOST_ROUNDS, Line, Row
from scorepad.rules.sheets import Sheet


def setup_of(sheet: Sheet) -> dict[str, Any]:
    """What `static/js/pad` needs to know of a sheet."""
    return {
        "tiebreaks": [tiebreak.key for tiebreak in sheet.tiebreaks],
        "fewestWins": [tiebreak.key for tiebreak in sheet.tiebreaks if tiebreak.fewest_wins],
        "program": program_of(sheet),
        "rows": [_line_setup(line) for line in sheet.lines],
        "rowsName": sheet.rows_name,
        "playsOnIfLevel": sheet.plays_on_if_level,
        "least": sheet.least,
        "choosesRows": bool(sheet.rows_in_play),
        "fixedRounds": sheet.rounds,
        "target": sheet.target,
        "awaitedRows": [
            {"key": row.key, "onlyInRound": row.only_in_round}
            for row in sheet.rows
            if sheet.rounds and _is_awaited(row)
        ],
        "isAllWorkedOut": not any(row.is_points and row.is_typed_in for row in sheet.rows),
        "mostRounds": MOST_ROUNDS,
    }


def _is_awaited(row: Row) -> bool:
    """Says whether the last round may wait for it. A penalty is left blank when there is none."""
    if row.only_in_round:
        return row.is_points and row.is_typed_in and not row.expansion
    return row.is_points and not row.is_a_penalty


def _line_setup(line: Line) -> dict[str, Any]:
    row = line.row.model_dump(
        include={"label", "kind", "colour", "edition_labels", "edition_codes"}
    )
    return {**row, "key": line.key.removeprefix("row."), "round": line.round}
