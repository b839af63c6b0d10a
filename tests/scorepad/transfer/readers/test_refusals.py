import json

import pytest

from scorepad.transfer.formats.reading import TransferError
from scorepad.transfer.readers import detect
from tests.helpers.tables import picture
from tests.helpers.transfer.logs import read
from tests.helpers.transfer.samples import bgg, bgstats, workbook, zipped
from tests.helpers.transfer.spreadsheets import CELLS, CLEAN
from tests.helpers.transfer.workbooks import with_formulas, xlsx


def archive(**journal):
    return zipped({"journal.json": json.dumps({"format": 1, **journal})})


PLAY = {"id": "a", "game": "go", "date": "2026-02-13"}
REFUSALS = [
    ("it is empty", " \n"),
    ("not a BG Stats, BoardGameGeek or spreadsheet file", picture().read()),
    ("JSON is cut short", bgstats({})[:-20]),
    ("JSON is damaged .line 2, column 3.", '{"plays": [\n1,,2]}'),
    ("has no list of plays", '{"name": "package"}'),
    ("not a list of plays with named fields", '[{"game": "Go"}, 2]'),
    ("“players” has fields of its own", '[{"game": "Go", "players": [{"name": "Dev"}]}]'),
    ("there are no plays in it", '{"plays": [], "games": []}'),
    ("nested more than 200 deep", '{"plays":' + "[" * 100_000),
    ("more than 200,000 plays", json.dumps({"plays": [0] * 200_001})),
    ("XML is cut short", bgg({})[:-20]),
    ("XML is nested more than 200 deep", "<plays>" + "<a>" * 1000),
    ("XML is damaged", '<!DOCTYPE plays [<!ENTITY a "b">]><plays>&a;</plays>'),
    ("an error page or other markup .“Invalid user”", "<div class='error'>Invalid user</div>"),
    ("a quotation mark is not closed", CLEAN + '2026-03-07,"Az'),
    ("more than 500 columns", "date,game" + ",x" * 500),
    ("more than 15,000,000 cells", "date,game" + ",x" * 498 + "\n1" * 600_000),
    ("formula “=SUM.A1:A9.” was never worked out", with_formulas("=SUM(A1:A9)", 30)),
    ("more than 6,000,000 objects", '{"plays":[' + "{}," * 6_000_000),
    ("more than 10,000 elements", "<plays><play>" + "<player/>" * 10_001 + "</play></plays>"),
    ("too much memory", xlsx([["Date"], *[[]] * 999_999, [""] * 16_000 + ["far away"]])),
    ("only one column", "Dear diary\nToday we played"),
    ("damaged or incomplete", workbook(Plays=CELLS)[:-100]),
    ("neither a Tallynight archive nor", zipped({"a.txt": "a"})),
    ("Use `tallynight restore`", zipped({"backup.json": "{}"})),
    ("from a newer Tallynight", archive(format=4)),
    ("no game has the id “go”", archive(plays=[PLAY])),
    ("“plays.0.date” has a value that cannot be used", archive(plays=[{**PLAY, "date": "soon"}])),
]


@pytest.mark.parametrize(("cause", "content"), REFUSALS, ids=[cause for cause, _ in REFUSALS])
def test_a_wrong_file_is_refused_with_its_name_and_the_cause(cause, content):
    with pytest.raises(TransferError, match=f"^log: .*{cause}"):
        read(content)


@pytest.mark.parametrize("content", [CLEAN * 100, archive(name=" " * 10_000)], ids=["text", "zip"])
def test_the_limit_on_size_counts_what_a_zip_would_unpack_to(monkeypatch, content):
    monkeypatch.setattr(detect, "MOST_BYTES", 5000)
    with pytest.raises(TransferError, match="holds more than"):
        read(content)
