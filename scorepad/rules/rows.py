"""Works out a sheet's rows from what was typed in them."""

import math
from collections.abc import Mapping, Sequence
from contextlib import suppress
from decimal import Decimal
from gettext import gettext as _

from scorepad.rules.cells import Calculation, Cells, joined_cell, tiebreak_cell
from scorepad.rules.games import ROW_CALCULATORS, Computed, Typed, Worked
from scorepad.rules.sheets import SCORED_AS_TYPED, Line, Row, Sheet
from scorepad.rules.sums import TOO_LARGE, SumError, evaluate

_WORKED_OUT = ("bonus", "subtotal", "computed")


def work_out_rows(sheet: Sheet, cells: Cells, sides: Sequence[str], result: Calculation) -> None:
    calculator = ROW_CALCULATORS.get(sheet.calculator or "")
    outputs = {row.key for row in sheet.rows if row.kind in _WORKED_OUT}
    if not any(":row." in key for key in cells):
        return
    for number in dict.fromkeys(line.round for line in sheet.lines):
        table = [_typed(sheet, cells, side, number) for side in sides]
        if not any(table):
            continue
        inputs = [{key: typed[key] for key in typed.keys() - outputs} for typed in table]
        computed = calculator(inputs, number) if calculator else [{} for _ in sides]
        for side, typed, worked in zip(sides, table, computed, strict=True):
            if not typed and number < int(cells.get(joined_cell(side)) or 0):
                continue
            points = _fill_round(sheet, side, number, typed, worked, result)
            known = {key: points[key] for key in outputs & points.keys()} | typed
            _answer_tiebreaks(sheet, side, known, result)
    _doubt_ticks(sheet, cells, result)


def explain_row(row: Row) -> str:
    """How a row scores, in a few words. Nothing for one that is typed as it is."""
    steps = ", ".join(f"{count}+: {points}" for count, points in sorted(row.steps.items()))
    words = {
        "times": f"× {row.value}",
        "per": f"1 for every {row.value}",
        "lookup": steps,
        "tick": f"{row.value} if ticked" if row.value else "",
        "bonus": f"{row.value} at {row.threshold} or more",
    }
    return words.get(row.kind, "").replace("-", "−")


def _typed(sheet: Sheet, cells: Cells, side: str, number: int) -> dict[str, Decimal]:
    typed = {}
    for row in sheet.rows:
        if text := cells.get(f"{side}:{Line(row, number).key}"):
            with suppress(SumError):  # The column reports it.
                if (value := evaluate(text)) is not None:
                    typed[row.key] = Decimal(bool(value)) if row.kind == "tick" else value
    return typed


def _fill_round(
    sheet: Sheet, side: str, number: int, typed: Typed, computed: Computed, result: Calculation
) -> dict[str, Decimal]:
    points: dict[str, Decimal] = {}
    for row in sheet.rows:
        key = f"{side}:{Line(row, number).key}"
        if row.kind in _WORKED_OUT:
            worked = computed.get(row.key) if row.kind == "computed" else _from_above(row, points)
            destination = result.values
        elif typed and row.key not in typed and 0 in row.steps:
            # Where having none scores something, leaving it blank must not be better.
            worked, destination = _from_typed(row, Decimal()), result.values
        else:
            worked = _from_typed(row, typed[row.key]) if row.key in typed else None
            destination = result.points
        if worked and abs(Decimal(worked.points)) >= TOO_LARGE:
            result.problem = f"{row.label} comes to more than a billion."
        elif worked:
            points[row.key] = round(Decimal(worked.points), 4).normalize()
            destination[key], result.how[key] = f"{points[row.key]:zf}", worked.how
        if row.key in typed and row.kind in SCORED_AS_TYPED:
            points[row.key] = typed[row.key]
        remark = worked if worked and worked.warning else computed.get(row.key)
        if warning := _doubt(row, typed.get(row.key)) or (remark and remark.warning):
            result.warnings[key] = warning
    return points


def _from_typed(row: Row, count: Decimal) -> Worked | None:
    match row.kind:
        case "times":
            # A penalty costs points whether it is typed as 3 or as −3.
            count = abs(count) if row.value < 0 else count
            return Worked(count * row.value, f"{count} × {row.value}")
        case "per":
            return Worked(math.floor(count / row.value), f"{count} ÷ {row.value}, rounded down")
        case "lookup":
            step = max((step for step in row.steps if step <= count), default=None)
            return Worked(0 if step is None else row.steps[step], f"the table’s points for {count}")
        case "tick" if row.value:
            return Worked(count * row.value, "ticked" if count else "not ticked")
    return None


def _from_above(row: Row, points: Mapping[str, Decimal]) -> Worked | None:
    parts = [points[key] for key in row.of if key in points]
    if not parts:
        return None
    total = sum(parts, Decimal())
    if row.kind == "subtotal":
        return Worked(total, " + ".join(f"{part:f}" for part in parts))
    if total >= row.threshold:
        return Worked(row.value, f"{total:f} reaches {row.threshold}")
    return Worked(0, f"{total:f} is short of {row.threshold}")


def _doubt(row: Row, value: Decimal | None) -> str:
    if value is None:
        return ""
    is_a_count = row.kind in ("count", "per", "lookup") or (row.kind == "times" and row.value > 0)
    least = 0 if row.least is None and is_a_count else row.least
    if least is not None and value < least:
        return f"Is {value} right? The least that is possible is {least}."
    if row.most is not None and value > row.most:
        return f"Is {value} right? The most that is possible is {row.most}."
    return f"Is {value} right? A count is a whole number." if is_a_count and value % 1 else ""


def _doubt_ticks(sheet: Sheet, cells: Cells, result: Calculation) -> None:
    for key, text in cells.items():
        if sheet.kinds.get(key.partition(":")[2]) == "tick" and text.strip() not in ("", "0", "1"):
            result.warnings[key] = _("This row takes 1 for a tick, or 0 for none.")


def _answer_tiebreaks(sheet: Sheet, side: str, typed: Typed, result: Calculation) -> None:
    """Adds up over the rounds. A blank tick is none, but a blank number is asked for."""
    ticks = {row.key for row in sheet.rows if row.kind == "tick" and typed}
    for tiebreak in sheet.tiebreaks:
        if tiebreak.row and (tiebreak.row in typed or tiebreak.row in ticks):
            key = tiebreak_cell(side, tiebreak.key)
            count = Decimal(result.values.get(key, 0)) + typed.get(tiebreak.row, 0)
            result.values[key] = f"{count:f}"
