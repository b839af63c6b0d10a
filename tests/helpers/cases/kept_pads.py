"""The pads that released versions scored. `tests/kept/make_pads.py` made them."""

import json

from tests.helpers.paths import KEPT_FORMATS

_FILES = [KEPT_FORMATS / "pads-0.1.0.jsonl", *sorted(KEPT_FORMATS.glob("format-*/pads.jsonl"))]

PADS = [json.loads(line) for file in _FILES for line in file.read_text("utf-8").splitlines()]
