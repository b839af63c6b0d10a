"""Turns a sheet into a program: a tree for each row that is not simply typed, and its checks."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from graphlib import CycleError, TopologicalSorter
from typing import NamedTuple, Protocol

from scorepad.rules.formulas.evaluating import Tree
from scorepad.rules.formulas.parsing import Formula, Names, parse
from scorepad.rules.formulas.tokens import FormulaError
from scorepad.rules.sheet_parts import WORKED_OUT, Check, Row
from scorepad.rules.words import gettext as _

FORMULA_IN_TEXT = re.compile(r"\{([^{}]*)\}")  # A check's text may hold formulas, in braces.


class _Source(Protocol):
    """The parts of a sheet that hold formulas."""

    rows: tuple[Row, ...]
    checks: tuple[Check, ...]


class CompiledCheck(NamedTuple):
    row: str
    when: Tree
    words: list[str | Tree]


class Program(NamedTuple):
    steps: dict[str, Tree]  # These go by row key, and each comes after those that it needs.
    checks: list[CompiledCheck]
    read: set[str]  # The steps and checks look at the rows with these keys.


class PartError(ValueError):
    """A mistake in one field of a sheet's row, tiebreak or check."""

    def __init__(self, words: str, part: str, index: int, field: str) -> None:
        super().__init__(f"{part}.{index}.{field}: {words}")
        self.words = words
        self.part = part
        self.index = index
        self.field = field


def compile_sheet(sheet: _Source, lender: _Source | None) -> Program:
    """Raises PartError for a bad formula.

    `lender` is for stored sheets of format 1, whose calculators are gone. It lends its formulas
    and checks, in which a row that this sheet lacks is blank.
    """
    rows = {row.key: row for row in sheet.rows}
    names = tuple((key, key) for key in rows)
    inputs = {key for key, row in rows.items() if row.is_typed_in}
    lent = {row.key: row.formula for row in lender.rows} if lender else {}
    lent_names = tuple((key, key if key in inputs else "") for key in lent)
    trees = {}
    for index, row in enumerate(sheet.rows):
        with _mistakes_on("rows", index, "formula"):
            formula = parse(row.formula, names) if row.formula else None
        if not formula and row.kind == "computed" and lent.get(row.key):
            formula = parse(lent[row.key], lent_names)
        if tree := _tree(row, formula):
            trees[row.key] = tree
    checks = list(_checks(sheet, names))
    if lender:
        checks += _checks(lender, lent_names)
    everything: list[Tree | str] = list(trees.values())
    for check in checks:
        everything += [check.when, *check.words]
    return Program(
        steps=_in_order(trees, rows),
        checks=[check for check in checks if check.row in rows],
        read={key for tree in everything for _kind, key in _uses(tree)},
    )


def _tree(row: Row, formula: Formula | None) -> Tree | None:
    """Returns None for a row that needs no working out."""
    tree = formula.tree if formula else _tree_of_kind(row)
    if not tree:
        return None
    if row.kind == "bonus":
        is_reached = ("chain", tree, "≥", _number(row.threshold))
        tree = ("bonus", is_reached, _number(row.value))
    if formula and formula.uses_blank:  # The formula itself says when the row is blank.
        return tree
    return ("if()", _is_begun(row, formula), tree, ("blank",))


def _is_begun(row: Row, formula: Formula | None) -> Tree:
    """Returns the test that a column must pass for the row to have a value, and not be blank."""
    if row.is_typed_in:
        # Where having none scores something, leaving the row blank must not be better.
        return ("started",) if 0 in row.steps else ("has()", ("row", row.key))
    parts = [use.tree for use in formula.uses] if formula else [("points", key) for key in row.of]
    return ("has()", *dict.fromkeys(parts)) if parts else ("started",)


def _tree_of_kind(row: Row) -> Tree | None:
    """Returns the tree of a row that has no formula, which follows from its kind."""
    own = ("row", row.key)
    value = _number(row.value)
    match row.kind:
        case "times":
            size = ("if()", ("chain", own, "<", _number(0)), ("abs()", own), own)
            return ("chain", size if row.is_a_penalty else own, "*", value)
        case "per":
            return ("round_down()", ("chain", own, "/", value))
        case "lookup":
            counts_and_points = [number for step in row.steps.items() for number in step]
            return ("lookup()", own, *map(_number, counts_and_points))
        case "tick" if row.value:
            return ("chain", own, "*", value)
        case "majority":
            name = "majority()" if row.ties == "split" else f"majority_{row.ties}()"
            return (name, own, *map(_number, row.prizes))
        case "bonus" | "subtotal":
            chain: Tree = ("chain", ("points", row.of[0]))
            for key in row.of[1:]:
                chain += ("+", ("points", key))
            return chain
    return None


def _checks(sheet: _Source, names: Names) -> Iterator[CompiledCheck]:
    for index, check in enumerate(sheet.checks):
        with _mistakes_on("checks", index, "when"):
            when = parse(check.when, names).tree
        with _mistakes_on("checks", index, "text"):
            # Splitting gives text and formulas by turns.
            parts = enumerate(FORMULA_IN_TEXT.split(check.text))
            words = [parse(part, names).tree if n % 2 else part for n, part in parts]
        yield CompiledCheck(check.row, when, words)


def _in_order(trees: dict[str, Tree], rows: dict[str, Row]) -> dict[str, Tree]:
    def needs(tree: Tree) -> list[str]:
        """What was typed in a row is known before its points are."""
        uses = ((kind, key) for kind, key in _uses(tree) if key in trees)
        return [key for kind, key in uses if kind == "points" or rows[key].kind in WORKED_OUT]

    try:
        order = TopologicalSorter({key: needs(tree) for key, tree in trees.items()}).static_order()
        return {key: trees[key] for key in order}
    except CycleError as error:
        circle = error.args[1][::-1]
        words = _("These rows need each other in a circle: %(rows)s.")
        words %= {"rows": " → ".join(rows[key].label for key in circle)}
        raise PartError(words, "rows", list(rows).index(circle[0]), "formula") from error


def _uses(tree: Tree | str) -> Iterator[Tree]:
    if isinstance(tree, tuple) and tree[0] in ("row", "points"):
        yield tree
    elif isinstance(tree, tuple):
        for part in tree[1:]:
            yield from _uses(part)


def _number(value: float) -> Tree:
    return ("number", str(value))


@contextmanager
def _mistakes_on(part: str, index: int, field: str) -> Iterator[None]:
    try:
        yield
    except FormulaError as error:
        raise PartError(str(error), part, index, field) from error
