"""Works out every row of one round, for the whole table. `rows.js` is its twin."""

from collections.abc import Collection, Mapping, Sequence
from contextlib import suppress
from decimal import Decimal
from typing import NamedTuple

from scorepad.rules.formulas.compiling import CompiledCheck
from scorepad.rules.formulas.doubts import sentences
from scorepad.rules.formulas.evaluating import (
    Column,
    FormulaFailedError,
    Round,
    Tree,
    as_text,
    exact,
    rounded,
)
from scorepad.rules.formulas.functions import Number
from scorepad.rules.sheet_parts import WORKED_OUT
from scorepad.rules.sheets import SCORED_AS_TYPED, Sheet
from scorepad.rules.sums import TOO_LARGE
from scorepad.rules.words import number as _shown


class Outcome(NamedTuple):
    """What one column of a round comes to. Each field goes by row key."""

    values: dict[str, str]
    warnings: dict[str, str]
    too_large: list[str]


def work_out_round(
    sheet: Sheet,
    number: int,
    typed: Sequence[Mapping[str, Decimal]],
    left_out: Collection[str] = (),
) -> list[Outcome]:
    """Returns an outcome for each column of `typed`.

    A row that is left out counts only in the columns where something is typed in it.
    """
    kinds = {row.key: row.kind for row in sheet.rows}
    table = Round([_column(each, kinds) for each in typed], number)
    outcomes = [Outcome(values={}, warnings={}, too_large=[]) for _each in typed]
    for key in (row.key for row in sheet.rows if row.has_one_holder):
        holders = [index for index, each in enumerate(typed) if each.get(key)]
        if len(holders) > 1:
            for index in holders:
                table.columns[index].row[key] = 0
                outcomes[index].warnings[key] = sentences()["holder"]
    for key, tree in sheet.program.steps.items():
        for index, outcome in enumerate(outcomes):
            if key not in left_out or key in typed[index]:
                _work_out(table, index, key, kinds[key], tree, outcome)
    for check in sheet.program.checks:
        for index, outcome in enumerate(outcomes):
            with suppress(FormulaFailedError):
                if check.row not in left_out and table.value(check.when, index):
                    outcome.warnings.setdefault(check.row, _warning(table, check, index))
    return outcomes


def _warning(table: Round, check: CompiledCheck, index: int) -> str:
    return "".join(
        part if isinstance(part, str) else _text(table.value(part, index)) for part in check.words
    )


def _text(value: Number) -> str:
    return _shown(as_text(value))


def _column(typed: Mapping[str, Decimal], kinds: Mapping[str, str]) -> Column:
    numbers = {key: exact(value) for key, value in typed.items()}
    points = {key: value for key, value in numbers.items() if kinds.get(key) in SCORED_AS_TYPED}
    return Column(typed=numbers, row=dict(numbers), points=points)


def _work_out(table: Round, index: int, key: str, kind: str, tree: Tree, outcome: Outcome) -> None:
    column = table.columns[index]
    try:
        if (result := table.result(tree, index)) is None:
            return
        if not -TOO_LARGE < result < TOO_LARGE:
            raise FormulaFailedError
    except FormulaFailedError as error:
        if error.dividend is None:
            outcome.too_large.append(key)
        elif key not in column.points:  # A row that is typed over needs no warning.
            warning = sentences()["zero"] % {"number": _text(error.dividend)}
            outcome.warnings.setdefault(key, warning)
        return
    outcome.values[key] = as_text(result)
    column.points.setdefault(key, rounded(result))
    if kind in WORKED_OUT:
        column.row.setdefault(key, rounded(result))
