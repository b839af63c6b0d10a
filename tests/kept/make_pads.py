"""Seeded pads of every built-in sheet, with what this version makes of them."""

import json
from random import Random

from scorepad.rules.calculators import calculate
from scorepad.rules.columns import add_up
from scorepad.rules.sheets import built_in_sheets

ODD = ["-3", "2.5", "0", "13", "26", "4 + 4 × 2", "7", "-0.5", "4 4"]


def random_cells(random, sheet, sides, rounds=3):
    cells, filled = {"pad:layout": "rows"}, random.choice([0.3, 0.7, 0.95])
    for line in sheet.lines:
        is_typed = line.row.kind not in ("bonus", "computed", "subtotal")
        for side in sides if line.round <= rounds and line.row.kind != "subtotal" else ():
            if random.random() < (filled if is_typed else 0.05):
                usual = random.randint(0, 1 if line.row.kind == "tick" else line.row.most or 4)
                is_odd = line.row.kind != "tick" and random.random() < 0.2
                cells[f"{side}:{line.key}"] = random.choice(ODD) if is_odd else str(usual)
    return cells


def scores(sheet, cells, sides):
    calculation = calculate(sheet, cells, sides)
    totals = (add_up(sheet, cells, side, calculation).total for side in sides)
    return {
        "values": {key: float(value) for key, value in calculation.values.items()},
        "points": {key: float(value) for key, value in calculation.points.items()},
        "totals": [None if total is None else float(total) for total in totals],
    }


def seeded_pads():
    random = Random(1)
    for sheet in built_in_sheets().values():
        is_worked_out = sheet.calculator or any(row.formula for row in sheet.rows)
        for count in (1, 2, 3, 4) if is_worked_out else (2,):
            sides = list("abcd"[:count])
            cells = random_cells(random, sheet, sides, rounds=1 if sheet.rows[9:] else 3)
            pad = {"sheet": sheet.as_data(), "sides": sides, "cells": cells}
            yield json.dumps(pad | scores(sheet, cells, sides), ensure_ascii=False)
