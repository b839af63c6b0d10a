"""Pads of a released version score as they did then. `make_pads.py` made them."""

import json
from pathlib import Path

import pytest

from scorepad.rules.sheets import Sheet
from tests.kept.make_pads import scores

FILES = [Path(__file__).parent / name for name in ("pads-0.1.0.jsonl", "format-2/pads.jsonl")]
PADS = [json.loads(line) for file in FILES for line in file.read_text("utf-8").splitlines()]


@pytest.mark.parametrize("pad", PADS, ids=lambda pad: f"{pad['sheet']['key']}-{len(pad['sides'])}")
def test_an_old_pad_scores_as_before(pad):
    now = scores(Sheet.model_validate(pad["sheet"]), pad["cells"], pad["sides"])
    assert now == {name: pad[name] for name in ("values", "points", "totals")}
