import pytest

from scorepad.rules.calculators import calculate
from scorepad.rules.sheets import SheetError, check_sheet


def sheet_of(formula, *more, **facts):
    counts = [{"key": key, "label": key.upper(), "kind": "count"} for key in "ab"]
    rows = [*counts, {"key": "f", "label": "F", "formula": formula}, *more]
    return check_sheet({"format": 2, "key": "k", "name": "X", "rows": rows, **facts}, "x.toml")


def worked_out(formula, *counts, **cells):
    """Each count is one side's A."""
    sides = [f"s{index}" for index in range(len(counts))]
    typed = {f"{side}:row.a": str(count) for side, count in zip(sides, counts, strict=True)}
    return calculate(sheet_of(formula), typed | {f"s0:row.{k}": v for k, v in cells.items()}, sides)


@pytest.mark.parametrize(
    ("formula", "value"),
    [
        ("(a − 20) × (b + 1) + 20", "7"),
        ("a * 0.1 + .2", "0.9"),
        ("a / 3 * 3", "7"),
        ("2 x [A] ÷ 3", "4.6667"),
        ("-a^2", "-49"),
        ("round(a / 2) + round(-a / 2)", "0"),
        ("floor(-a / 2)", "-4"),
        ("MIN(a, 5) + max(b; 2)", "7"),
        ("if(a < 3, 1, a <= 7, a + 1, 9)", "8"),
        ('if(b != 0 and a / b > 1, 1, 2 "none")', "2"),
        ("lookup(a, 0: -1, 5: 3, 8: 4)", "3"),
        ("10 × (a > 6 or not a) + players", "11"),
        ("sets(7, 2, a, 1, b)", "82"),
    ],
)
def test_a_formula_gives_its_exact_value(formula, value):
    assert worked_out(formula, 7).values["s0:row.f"] == value


@pytest.mark.parametrize(
    ("formula", "values"),
    [
        ("majority(a, 8, 4, 1)", "6 6 1 0 0"),
        ("majority(a, 5)", "2 2 0 0 0"),
        ("majority_friendly(a, 8, 4, 1)", "8 8 1 0 0"),
        ("majority_dense(a, 8, 4, 1, 1)", "8 8 4 1 0"),
        ("majority_outright(a, 8, 4, 1)", "0 0 1 0 0"),
        ("rank(a)", "1 1 3 4 5"),
        ("tied(a)", "2 2 1 1 1"),
        ("most(a) - a + fewest(a + 1)", "1 1 3 5 6"),
        ("total(a) - a + 100 × count(a > 2)", "309 309 311 313 314"),
    ],
)
def test_a_function_looks_across_the_table(formula, values):
    assert " ".join(worked_out(formula, 5, 5, 3, 1, 0).values.values()) == values


def test_a_row_waits_for_something_that_it_names_unless_it_says_blank_itself():
    assert worked_out("a - 20", 1, "").values == {"s0:row.f": "-19"}
    assert worked_out("if(a, blank, 5)", 1, "").values == {"s1:row.f": "5"}


def test_a_row_may_need_a_later_one_and_follows_what_is_typed_over_it():
    sheet = sheet_of("g + 1", {"key": "g", "label": "G", "formula": "2 × a"})
    assert calculate(sheet, {"s:row.a": "3"}, ["s"]).values["s:row.f"] == "7"
    assert calculate(sheet, {"s:row.a": "3", "s:row.g": "10"}, ["s"]).values["s:row.f"] == "11"


def test_someone_who_has_yet_to_join_is_not_at_the_table():
    cells = {"s:row.1.a": "3", "s:row.2.a": "3", "late:joined": "2"}
    values = calculate(sheet_of("a × players + round", rounds=2), cells, ["s", "late"]).values
    assert values == {"s:row.1.f": "4", "s:row.2.f": "8"}


@pytest.mark.parametrize(
    ("formula", "message"),
    [
        ("a + gold × 2", "No row is called “gold”. Look at the mark in “a + ▸gold × 2”."),
        ("a / (2 - 2)", "This divides by zero. Look at the mark in “a / ▸(2 - 2)”."),
        ("f + 1", "These rows need each other in a circle: F → F."),
        ("most(points(f))", "in a circle"),
        ("(a + 1", "A closing bracket is missing. Look at the mark in “(a + 1▸”."),
        ("a +", "A number or a row is missing."),
        ("2 a", "A sign such as + or × is missing. Look at the mark in “2 ▸a”."),
        ("a × 1,5", "Write a decimal with a point"),
        ("1 < a < 3", "Compare two things at a time"),
        ("lookup(a, 1, 2)", "Each step is a count, a colon"),
        ("abs(a, b)", "“abs” has too much in its brackets."),
        ("a.real", "“.” cannot stand here."),
        ("__import__('os')", "No function is called “__import__”."),
        ("9^99", "A power must be a whole number from 2 to 9."),
        ("1" * 30, "under a billion"),
        ("(" * 400 + "a" + ")" * 400, "12 deep at most"),
        ("-" * 900 + "a", "12 deep at most"),
        ("a+" * 500 + "a", "1000 characters at most"),
    ],
    ids=lambda text: text[:20],
)
def test_a_bad_formula_is_refused_with_a_mark_at_the_place(formula, message):
    with pytest.raises(SheetError, match=r"^x\.toml: rows\.2\.formula: ") as refusal:
        sheet_of(formula)
    assert message in str(refusal.value)


def test_dividing_by_zero_at_the_table_is_said_and_can_be_typed_over():
    result = worked_out("a / b", 12)
    warning = "Its formula divides 12 by zero, so it scores nothing."
    assert (result.values, result.warnings) == ({}, {"s0:row.f": warning})
    assert worked_out("a / b", 12, f="3").warnings == {}


def test_a_number_that_grows_too_large_is_said():
    assert worked_out("(((a^9)^9)^9)^9", 99).problem == "F comes to more than a billion."
