"""What each released version stored still opens whole. Never remake or edit these folders."""

import csv
import io
import json
import shutil
from pathlib import Path

import pytest

from scorepad.rules.sheets import load_sheet
from tests.helpers.browser.phones import BROWSER_OPTIONS, Phone
from tests.helpers.servers import Server, Visitor, migrated, succeed


@pytest.fixture(params=["format-1", "format-2", "format-3"])
def kept(request):
    return Path(__file__).parent / request.param


def assert_same_plays(kept, text):
    """A later version may add columns."""
    then = list(csv.DictReader(io.StringIO((kept / "plays.csv").read_text("utf-8-sig"))))
    now = csv.DictReader(io.StringIO(text))
    assert len(then) == 8
    assert [{column: row[column] for column in then[0]} for row in now] == then


def assert_whole(kept, visitor):
    notes = json.loads((kept / "notes.json").read_text())
    assert_same_plays(kept, visitor.get("/export/csv/").body.decode("utf-8-sig"))
    assert "won on species, 5 to 3" in visitor.read(notes["cards"])
    assert "+5 for all one species" in visitor.read(f"{notes['cards']}how/")
    assert "Mara Dev Gems 12 – Total" in visitor.read(notes["own_sheet"])
    assert "Cave" in visitor.read("/sheets/")
    assert notes["deleted"] in visitor.get("/deleted/").text
    assert "3 plays" in visitor.read("/stats/")
    assert "4 + 4 × 2" in str(visitor.get(f"{notes['under_way']}state/").json())
    (original,) = kept.glob("data/photos/*/*original.jpg")
    photo = visitor.find(notes["cards"], r"/photos/\w+/")
    assert visitor.get(f"{photo}original/").body == original.read_bytes()
    assert visitor.get(f"{photo}small/").status == 200


def assert_token_works(kept, server):
    if token := json.loads((kept / "notes.json").read_text()).get("token"):  # Since format 3.
        answer = Visitor(server.port).get("/api/games/", {"Authorization": f"Bearer {token}"})
        assert "Arboretum" in answer.text


def test_a_data_folder_with_a_link_and_an_edit_queued_on_a_phone(kept, tmp_path, playwright):
    notes = json.loads((kept / "notes.json").read_text())
    data = shutil.copytree(kept / "data", tmp_path / "data")
    with (
        Server(data, "serve", database_url="") as server,
        playwright.chromium.launch(**BROWSER_OPTIONS) as browser,
    ):
        assert_whole(kept, owner := Visitor.signed_in(server))
        assert "Tomás" in Visitor(server.port).read(notes["recap"])
        assert_token_works(kept, server)

        phone = Phone(browser.new_page(), server.port)
        phone.take_cookies(owner.cookies)
        phone.open("/health/")
        for key, edits in notes["local_storage"].items():
            phone.page.evaluate("([k, v]) => localStorage.setItem(k, v)", [key, json.dumps(edits)])
        phone.open(notes["under_way"])
        phone.has_totals("12", "7")
        phone.has_status("Saved")


def test_a_backup(kept, tmp_path):
    succeed(tmp_path, "restore", kept / "backup.zip")
    with Server(tmp_path, "serve") as server:
        assert_whole(kept, Visitor.signed_in(server))
        assert_token_works(kept, server)


def test_an_archive(kept, tmp_path):
    succeed(migrated(tmp_path), "import_plays", kept / "archive.zip")
    with Server(tmp_path, "serve") as server:
        assert_whole(kept, Visitor.first_at(server))


def test_a_csv_and_a_sheet(kept, tmp_path):
    assert "Added 3 plays" in succeed(migrated(tmp_path), "import_plays", kept / "plays.csv")
    assert [(row.label, row.value) for row in load_sheet(kept / "cave.toml").rows] == [("Gems", 3)]
