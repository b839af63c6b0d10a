"""The browser works out any sheet exactly as the server does."""

import json
import re
from collections import Counter
from contextlib import suppress
from random import Random

from scorepad.pads.formula_programs import program_of
from scorepad.rules.calculators import calculate
from scorepad.rules.formulas.doubts import sentences
from scorepad.rules.sheets import Sheet, SheetError, built_in_sheets
from tests.helpers.browser.formulas import IN_THE_BROWSER, random_sheet, workings_of
from tests.helpers.cases.kept_pads import PADS
from tests.kept.make_pads import random_cells

PARTS = ("values", "points", "warnings")
# The column whose working is shown has 7 in A, and the others have 7 and 1.
WORKINGS = {
    "(a − 20) × (b + 1) + 20": "(7 − 20) × (0 + 1) + 20",
    "a * 0.1 + .2": "7 × 0.1 + 0.2",
    "a / 3 * 3": "7 ÷ 3 × 3",
    "2 x [A] ÷ 3": "2 × 7 ÷ 3",
    "-a^2": "−7²",
    "round(a / 2) + round(-a / 2)": "round(7 ÷ 2) + round(−7 ÷ 2)",
    "floor(-a / 2)": "round down(−7 ÷ 2)",
    "MIN(a, 5) + max(b; 2)": "min(7, 5) + max(0, 2)",
    "if(a < 3, 1, a <= 7, a + 1, 9)": "7 + 1",
    "2 × if(a, a + 1, 0)": "2 × (7 + 1)",
    'if(b != 0 and a / b > 1, 1, 2 "none")': "none: 2",
    "lookup(a, 0: -1, 5: 3, 8: 4)": "lookup(7 → 3)",
    "10 × (a > 6 or not a) + players": "10 × (7 > 6 or not 7) + 3",
    "a or a / b": "7 or 7 ÷ 0",
    "sets(7, 2, a, 1, b)": "sets(7, 2, 7, 1, 0)",
    "total(a) + rank(a)": "total(7, 7, 1) + rank(7 vs 7, 1 → 1)",
    "majority(a, 8, 4, 2)": "majority(7 vs 7, 1 → (8 + 4) ÷ 2 → 6)",
    "majority_friendly(a, 8, 4)": "majority friendly(7 vs 7, 1 → 8)",
}


def test_both_evaluators_agree_on_seeded_sheets_and_numbers(phone):
    random = Random(16)
    sheets = [*built_in_sheets().values(), *(Sheet.model_validate(p["sheet"]) for p in PADS)]
    sheets = [sheet for sheet in sheets if sheet.calculator != "arboretum"] * 3
    while len(sheets) < 1200:
        with suppress(SheetError):
            sheets.append(random_sheet(random))
    pads, expected = [], []
    for sheet in sheets:
        sides = [*"wxyz"[: random.randint(1, 4)]]
        cells = random_cells(random, sheet, sides)
        if random.random() < 0.3:
            cells = {key: text for key, text in cells.items() if not key.startswith("w:row.1.")}
            cells |= {"w:joined": "2", "pad:left_out": "d g"}
        if ticks := [key for key in cells if sheet.kinds.get(key.partition(":")[2]) == "tick"]:
            cells[random.choice(ticks)] = random.choice(["1", "0", " 1 ", "2", "yes"])
        rounds = [1, 2, 3] if sheet.has_rounds else [0]
        running = random.choice([[], ["w"]])
        cells |= {f"{side}:add.1": "5" for side in running}
        pad = {"sides": sides, "cells": cells, "rounds": rounds, "running": running}
        pads.append({**pad, "program": program_of(sheet)})
        result = calculate(sheet, cells, sides)
        expected.append({part: getattr(result, part) for part in PARTS})
    phone.open("/sheets/")
    found = phone.page.evaluate(IN_THE_BROWSER, json.dumps(pads))
    for pad, ours, theirs in zip(pads, expected, found, strict=True):
        workings = theirs.pop("how")
        assert theirs == ours, pad
        assert workings.keys() == {key for key in ours["values"] | ours["points"] if ":row." in key}
        assert not re.search("undefined|null|NaN", " ".join(workings.values())), pad
    values = Counter(value for each in expected for value in each["values"].values())
    assert len(values) > 500
    warnings = " ".join(words for each in expected for words in each["warnings"].values())
    for sentence in (*sentences().values(), "It is -"):
        assert max(re.split(r"%\(\w+\)s", sentence), key=len) in warnings


def test_a_working_is_its_formula_with_the_numbers_filled_in(phone):
    rows = [{"formula": formula} for formula in WORKINGS]
    rows += [{"kind": "bonus", "formula": "a", "threshold": n, "value": 35} for n in (7, 8)]
    phone.open("/sheets/")
    found = workings_of(phone, rows, ["7", "7", "1"])
    assert found == [*WORKINGS.values(), "7 ≥ 7 → 35", "7 < 8 → 0"]


def test_a_program_kept_from_the_last_release_still_scores(phone):
    sheet = built_in_sheets()["azul"]
    program = {part: program_of(sheet)[part] for part in ("steps", "tiebreaks", "countsTheLate")}
    program["rows"] = [{"key": r.key, "kind": r.kind, "only_in_round": None} for r in sheet.rows]
    pad = {"program": program, "sides": ["x"], "cells": {"x:row.rows": "6"}, "rounds": [0]}
    phone.open("/sheets/")
    (found,) = phone.page.evaluate(IN_THE_BROWSER, json.dumps([pad]))
    assert (found["points"], found["warnings"]) == ({"x:row.rows": "12"}, {})
