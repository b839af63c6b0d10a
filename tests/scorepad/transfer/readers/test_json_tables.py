"""A flat JSON list of plays is read as a spreadsheet."""

import json

import pytest

from tests.helpers.transfer.logs import bring
from tests.helpers.transfer.spreadsheets import outcomes

LISTS = {
    "winners": ([{"winner": "Ann"}, {"winner": "Bo"}], ["Ann won", "Bo won"]),
    "keys that come and go": (
        [{"Ann": 30, "Bo": 20.5}, {"Cy": 41, "Bo": None, "Ann": 0}],
        ["Ann 30 won, Bo 20.5", "Ann 0, Cy 41 won"],
    ),
    "a list of names": ([{"players": ["Ann", "Bo"], "winner": "Bo"}], ["Ann, Bo won"]),
    "true and false": (
        [{"player": "Ann", "won": False}, {"player": "Bo", "won": True}],
        ["Ann, Bo won"],
    ),
}


@pytest.mark.parametrize("kind", LISTS)
def test_a_list_of_flat_objects_is_a_table(table, kind):
    records, plays = LISTS[kind]
    text = json.dumps([{"date": "2026-02-13", "game": "Go", **record} for record in records])
    bring(table.group, text)
    assert bring(table.group, text).outcome.plays == 0
    assert outcomes(table) == plays
