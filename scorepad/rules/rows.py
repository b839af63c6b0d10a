"""Works out a sheet's rows from what was typed in them. `rows.js` is its twin."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from decimal import Decimal

from scorepad.rules.cells import LEFT_OUT, Calculation, Cells, joined_cell, tiebreak_cell
from scorepad.rules.formulas.doubts import doubt_about, sentences
from scorepad.rules.rounds import Outcome, work_out_round
from scorepad.rules.sheet_parts import WORKED_OUT, Line, Row
from scorepad.rules.sheets import SCORED_AS_TYPED, Sheet
from scorepad.rules.sums import SumError, evaluate
from scorepad.rules.words import gettext as _
from scorepad.rules.words import number as _shown

# This is what one side typed in one round, by row key. A tick is 1, and a blank is absent.
_Typed = Mapping[str, Decimal]


def work_out_rows(sheet: Sheet, cells: Cells, sides: Sequence[str], result: Calculation) -> None:
    """Adds the rows' values, points and warnings to `result`."""
    if not any(":row." in key for key in cells):
        return
    rounds: dict[int, list[Line]] = {}
    for line in sheet.lines:
        rounds.setdefault(line.round, []).append(line)
    running = {key.partition(":")[0] for key, text in cells.items() if ":add." in key and text}
    # A round that scored nothing is warned about only once a later round has begun.
    unscored: list[str] = []
    for number, lines in rounds.items():
        table = {side: _typed(cells, side, lines) for side in sides}
        if not any(table.values()):
            continue
        while unscored:
            result.warnings.setdefault(unscored.pop(), sentences()["unscored"])
        late = [side for side in sides if not table[side] and number < _first_round(cells, side)]
        # The calculators of format 1 counted those who had yet to come, and stored pads still do.
        seated = [side for side in sides if sheet.calculator or side not in late]
        left_out = {row.key for row in sheet.rows} - {line.row.key for line in lines}
        left_out.update(cells.get(LEFT_OUT, "").split())
        outcomes = work_out_round(sheet, number, [table[side] for side in seated], left_out)
        for side, outcome in zip(seated, outcomes, strict=True):
            if side in late:
                continue
            typed = table[side]
            _fill_in(side, lines, typed, outcome, result)
            _answer_tiebreaks(sheet, side, typed, outcome, result)
            if side in running:
                _doubt_tracks(side, lines, typed, result)
            if typed and not _has_scored(lines, typed, outcome):
                first = next(line for line in lines if line.row.key in typed)
                unscored.append(f"{side}:{first.key}")
    _doubt_ticks(sheet, cells, result)


def explain_row(row: Row) -> str:
    """Says in a few words how a row scores, or returns "" if it scores as it is typed."""
    words = {
        "times": "× %(value)s",
        "per": _("1 for every %(value)s"),
        "lookup": "%(steps)s",
        "tick": _("%(value)s if ticked") if row.value else "",
        "bonus": _("%(value)s at %(threshold)s or more"),
        "majority": _("%(prizes)s for the most"),
    }
    numbers = {
        "value": _shown(row.value),
        "threshold": str(row.threshold),
        "steps": ", ".join(f"{n}+: {_shown(points)}" for n, points in sorted(row.steps.items())),
        "prizes": "/".join(map(_shown, row.prizes)),
    }
    return words.get(row.kind, "") % {name: n.replace("-", "−") for name, n in numbers.items()}


def _first_round(cells: Cells, side: str) -> int:
    return int(cells.get(joined_cell(side)) or 0)


def _typed(cells: Cells, side: str, lines: Sequence[Line]) -> dict[str, Decimal]:
    typed = {}
    for line in lines:
        if text := cells.get(f"{side}:{line.key}"):
            with suppress(SumError):  # The column reports it.
                if (value := evaluate(text)) is not None:
                    typed[line.row.key] = Decimal(bool(value)) if line.row.kind == "tick" else value
    return typed


def _fill_in(
    side: str, lines: Sequence[Line], typed: _Typed, outcome: Outcome, result: Calculation
) -> None:
    for line in lines:
        key, row = f"{side}:{line.key}", line.row
        if row.key in outcome.too_large:
            result.problem = _("%(row)s comes to more than a billion.") % {"row": row.label}
        elif row.key in outcome.values:
            if row.key in typed and row.is_typed_in:
                result.points[key] = outcome.values[row.key]
            else:
                result.values[key] = outcome.values[row.key]
        if warning := doubt_about(row, typed.get(row.key)) or outcome.warnings.get(row.key):
            result.warnings[key] = warning


def _has_scored(lines: Sequence[Line], typed: _Typed, outcome: Outcome) -> bool:
    return any(
        (row.key in typed and row.kind in SCORED_AS_TYPED)
        or (row.key in outcome.values and row.kind != "subtotal")
        for row, _round in lines
    )


def _doubt_tracks(side: str, lines: Sequence[Line], typed: _Typed, result: Calculation) -> None:
    """Warns a side that also has a running score that its points may now be there twice."""
    for line in lines:
        if line.row.is_track and typed.get(line.row.key):
            result.warnings.setdefault(f"{side}:{line.key}", sentences()["track"])


def _doubt_ticks(sheet: Sheet, cells: Cells, result: Calculation) -> None:
    for key, text in cells.items():
        if sheet.kinds.get(key.partition(":")[2]) == "tick" and text.strip() not in ("", "0", "1"):
            result.warnings[key] = sentences()["tick"]


def _answer_tiebreaks(
    sheet: Sheet, side: str, typed: _Typed, outcome: Outcome, result: Calculation
) -> None:
    """Adds this round's counts to the tiebreaks that go by a row."""
    kinds = {row.key: row.kind for row in sheet.rows}
    known = {key: Decimal(text) for key, text in outcome.values.items() if kinds[key] in WORKED_OUT}
    known.update(typed)
    for tiebreak in sheet.tiebreaks:
        if not (tiebreak.row and known):
            continue
        if tiebreak.row in known or tiebreak.key in sheet.zero_if_blank:
            count = known.get(tiebreak.row, Decimal())
            if tiebreak.key in sheet.unsigned_tiebreaks:
                count = abs(count)
            key = tiebreak_cell(side, tiebreak.key)
            total = count + Decimal(result.values.get(key, 0))
            result.values[key] = f"{total.normalize():zf}"
