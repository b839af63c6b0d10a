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
from tests.helpers.browser.formulas import IN_THE_BROWSER, random_sheet
from tests.helpers.cases.kept_pads import PADS
from tests.kept.make_pads import random_cells

PARTS = ("values", "points", "how", "warnings")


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
        assert theirs == ours, pad
    values = Counter(value for each in expected for value in each["values"].values())
    assert len(values) > 500
    warnings = " ".join(words for each in expected for words in each["warnings"].values())
    for sentence in (*sentences().values(), "It is -"):
        assert max(re.split(r"%\(\w+\)s", sentence), key=len) in warnings


def test_a_program_kept_from_the_last_release_still_scores(phone):
    sheet = built_in_sheets()["azul"]
    program = {part: program_of(sheet)[part] for part in ("steps", "tiebreaks", "countsTheLate")}
    program["rows"] = [{"key": r.key, "kind": r.kind, "only_in_round": None} for r in sheet.rows]
    pad = {"program": program, "sides": ["x"], "cells": {"x:row.rows": "6"}, "rounds": [0]}
    phone.open("/sheets/")
    (found,) = phone.page.evaluate(IN_THE_BROWSER, json.dumps([pad]))
    assert (found["points"], found["warnings"]) == ({"x:row.rows": "12"}, {})
