"""A flat JSON list of plays is read as a spreadsheet."""

import json

import pytest

from tests.helpers.transfer.logs import bring, read
from tests.helpers.transfer.spreadsheets import outcomes

LISTS = {
    "winners": ([{"winner": "Ann"}, {"winner": "Bo"}], ["Ann won", "Bo won"]),
    "keys that come and go": (
        [{"Ann": 30, "Bo": 20.5}, {"Cy": 41, "Bo": None, "Ann": 0}],
        ["Ann 30 won, Bo 20.5", "Ann 0, Cy 41 won"],
    ),
    "a list of names": ([{"players": ["Ann", "Bo"], "winner": "Bo"}], ["Ann, Bo won"]),
    "a comma in a name": (
        [
            {"players": ["Smith, Jo", "Bo"], "scores": [3, 2], "winner": "Smith, Jo"},
            {"players": ["Bo", 'Lee, "Ace"'], "scores": ["1,5", 2], "winner": ['Lee, "Ace"']},
            {"players": ["Smith, Jo"], "scores": [7], "winner": ["Smith, Jo"]},
        ],
        ["Smith, Jo 3 won, Bo 2", 'Bo 1.5, Lee, "Ace" 2 won', "Smith, Jo 7 won"],
    ),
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


def test_a_list_is_not_called_a_spreadsheet():
    (reading,) = read('[{"date": "2026-02-13", "game": "Go", "winner": "Ann"}]')
    assert reading.kind == "JSON list"
