"""Whether the numbers in a column could be one person's, and those in a row a total."""

import re
from collections.abc import Callable, Sequence
from decimal import Decimal

from scorepad.transfer.builders.values import read_number
from scorepad.transfer.spreadsheets.grids.loading import Grid

_ROWS = 200
# People add columns for the total, the best, the worst, the spread and the average.
_FORMULAS: list[Callable[[list[Decimal]], Decimal]] = [
    lambda scores: sum(scores, Decimal()),
    max,
    min,
    lambda scores: max(scores) - min(scores),
    lambda scores: sum(scores, Decimal()) / len(scores),
]


def counts_days(grid: Grid, column: int) -> bool:
    """Says whether a column holds the day of the month, or counts the days of a holiday."""
    rows = [row for _, row in grid.rows[:_ROWS] if row[column]]
    own = [read_number(row[column]) or 0 for row in rows]
    is_in_the_date = all(
        any(
            row[column].lstrip("0") in re.findall(r"[1-9]\d*", cell)
            for cell in row
            if len(cell) > 5
        )
        for row in rows
    )
    return is_in_the_date or (own == sorted(own) and own[0] <= 1)


def is_like_the_others(grid: Grid, column: int, people: Sequence[int]) -> bool:
    """Says whether its numbers are near those in the columns of `people`, in most rows."""
    rows = _own_and_others(grid, column, people)
    return sum(not _is_apart(own, others) for own, others in rows) * 2 > len(rows)


def is_unlike_a_person(grid: Grid, column: int, people: Sequence[int]) -> bool:
    """Says whether it is far from the others, is worked out from them, or only counts up."""
    rows = _own_and_others(grid, column, people)
    own = [value for value, _ in rows]
    theirs = [others[0] for _, others in rows]
    if _only_rises(own) and (len(people) > 2 or _only_rises(theirs)):
        return True
    if len(people) < 3 or len(rows) < 3:
        return False
    is_worked_out = max(own) > 1 and any(
        all(abs(value - formula(others)) < 0.1 for value, others in rows) for formula in _FORMULAS
    )
    has_large_scores = any(sum(others) > 30 for _, others in rows)
    counts_the_players = has_large_scores and all(value == len(others) for value, others in rows)
    rows_apart = sum(_is_apart(value, others) for value, others in rows)
    return is_worked_out or counts_the_players or rows_apart * 5 >= len(rows) * 4


def parts_of(grid: Grid, total: int, columns: Sequence[int]) -> list[int]:
    """Returns the columns that add up to `total` in nearly every row: all, or those to one side."""
    rows = [(row, own) for _, row in grid.rows[:_ROWS] if (own := read_number(row[total]))]
    for parts in (columns, [c for c in columns if c < total], [c for c in columns if c > total]):
        agreeing = sum(own == sum(read_number(row[c]) or 0 for c in parts) for row, own in rows)
        if len(parts) > 1 and rows and agreeing * 5 >= len(rows) * 4:
            return list(parts)
    return []


def is_the_sum_of_those_above(grid: Grid, columns: Sequence[int]) -> bool:
    *above, (_, last) = grid.rows
    totals = {column: total for column in columns if (total := read_number(last[column]))}
    return (
        bool(totals)
        and len(above) > 1
        and all(
            total == sum(read_number(row[column]) or 0 for _, row in above)
            for column, total in totals.items()
        )
    )


def _own_and_others(
    grid: Grid, column: int, people: Sequence[int]
) -> list[tuple[Decimal, list[Decimal]]]:
    """Returns the column's number and the other people's, for each row that has both."""
    rows = []
    for _, row in grid.rows[:_ROWS]:
        others = [
            value for p in people if p != column and (value := read_number(row[p])) is not None
        ]
        if others and (own := read_number(row[column])) is not None:
            rows.append((own, others))
    return rows


def _only_rises(values: list[Decimal]) -> bool:
    return len(values) > 5 and values == sorted(values) and len({*values}) > 2


def _is_apart(value: Decimal, others: list[Decimal]) -> bool:
    return all(abs(value - o) > 5 and abs(value - o) * 3 > max(abs(value), abs(o)) for o in others)
