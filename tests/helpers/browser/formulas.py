"""Seeded sheets, and the script that has a browser work them out."""

import json

from scorepad.pads.formula_programs import program_of
from scorepad.rules.formulas.functions import ACROSS
from scorepad.rules.sheets import check_sheet

IN_THE_BROWSER = """async (pads) => {
    const { workOutRows } = await import("/static/js/formulas/rows.js");
    return JSON.parse(pads).map(({ program, sides, cells, rounds, running }) => {
        const result = workOutRows(program, sides, rounds, (key) => cells[key] ?? "", running);
        for (const key in result.how) result.how[key] = result.how[key]();
        return result;
    });
}"""
SIGNS = ["+", "-", "*", "/", "=", "!=", "<", "<=", ">", ">=", "and", "or"]
ATOMS = ["0", "1", "2", "7", "0.5", "0.0005", "999999", "round", "players", "started", "blank"]


def workings_of(phone, rows, counts):
    """Each row's working in the first column. Each count is one side's A, and B is blank."""
    typed = [{"key": key, "label": key.upper(), "kind": "count"} for key in "ab"]
    worked = [{"key": f"f{index}", "label": f"F{index}", **row} for index, row in enumerate(rows)]
    sheet = check_sheet({"format": 2, "key": "k", "name": "X", "rows": typed + worked}, "")
    sides = [f"s{index}" for index in range(len(counts))]
    cells = {f"{side}:row.a": count for side, count in zip(sides, counts, strict=True)}
    pad = {"program": program_of(sheet), "sides": sides, "cells": cells, "rounds": [0]}
    (found,) = phone.page.evaluate(IN_THE_BROWSER, json.dumps([pad]))
    return [found["how"][f"s0:row.{row['key']}"] for row in worked]


def random_formula(random, rows, depth=3):
    def part():
        return random_formula(random, rows, depth - 1)

    def parts(fewest, most):
        return ", ".join(part() for _ in range(random.randint(fewest, most)))

    row = random.choice(rows)
    if not depth:
        return random.choice([row, row, row, f"has({row})", random.choice(ATOMS)])
    across = random.choice([*ACROSS])
    rounding = random.choice(["abs", "round", "round_down", "round_up", "whole"])
    shapes = [
        *[lambda: f"({part()} {random.choice(SIGNS)} {part()})"] * 4,
        lambda: f"{part()} {random.choice('+-*/')} {part()}",
        lambda: f"{across}({parts(2, 4) if 'majority' in across else part()})",
        lambda: f"{rounding}({part()} / 2)",
        lambda: f"{random.choice(['min', 'max', 'if'])}({parts(2, 5)})",
        lambda: f"lookup({part()}, {part()}: {part()}, 2: 5, 0: -1)",
        lambda: random.choice(["-%s", "(not %s)", "(%s)^3", '(%s "why")']) % part(),
        lambda: f"shared({row}, {part()})",
        lambda: f"sets({parts(4, 5)})",
    ]
    return random.choice(shapes)()


def random_sheet(random):
    rows = [
        {"kind": "sum", "least": -1, "most": 20, "is_track": True},
        {"kind": "tick", "value": 1.5, "has_one_holder": random.random() < 0.5},
        {"kind": "majority", "prizes": [5, 2.5], "only_in_round": 2},
        {"kind": "count", "formula": random_formula(random, [*"abcd"], 2), "expansion": "E"},
        {"kind": "subtotal", "formula": f"{random_formula(random, [*'abcd'])} + points(d)"},
        {"kind": "bonus", "value": 4, "threshold": 2, "formula": random_formula(random, ["e"], 1)},
        {"kind": "computed", "formula": random_formula(random, [*"abcdef"]), "expansion": "E"},
        {"kind": "times", "value": -2, "most": 2},
    ]
    steps = [{"key": k, "unit": k, "label": k, "rule": k, "row": k} for k in "bdegh"]
    steps[1]["blank_is_zero"] = True
    named = [{"key": key, "label": key, **row} for key, row in zip("abcdefgh", rows, strict=True)]
    checks = [
        {
            "row": random.choice("abcdg"),
            "when": random_formula(random, [*"abcdefg"], 1),
            "text": f"It is {{{random_formula(random, [*'abcdefg'], 1)}}} here.",
        }
        for _ in range(2)
    ]
    facts = {"rows": named, "tiebreaks": steps, "rounds": random.choice([None, 3])}
    facts |= {"format": random.choice([2, 3]), "checks": checks}
    return check_sheet({"key": "k", "name": "X", **facts}, "")
