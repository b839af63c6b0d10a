"""The server's page. tests/scorepad/server/test_restoring.py restores from it."""

import io
import time
from types import SimpleNamespace
from unittest import mock
from zipfile import ZipFile

import psutil
import pytest
from django.test import Client

from journal import host_choices
from journal.addresses import public_origin
from scorepad.backups import listing, places
from scorepad.server import chores
from scorepad.server.local_name import local_name
from tests.helpers.markup import words
from tests.helpers.tables import PASSWORD, Table

pytestmark = pytest.mark.django_db(transaction=True)  # A backup sees only what is committed.
ONE_DISK = "The journal and every copy are on one disk."


@pytest.fixture(autouse=True)
def computer(settings, tmp_path, monkeypatch):
    """It has a second partition, and a disk that is plugged in."""
    for name in ("data", "home/Dropbox", "media/STICK", "media/Second"):
        (tmp_path / name).mkdir(parents=True)
    settings.DATA_DIR, settings.BACKUPS_DIR = tmp_path / "data", None
    settings.DEFAULT_BACKUPS_DIR = tmp_path / "home/Tallynight backups"
    mounts = {"/": "sda1", tmp_path / "media/Second": "sda2", tmp_path / "media/STICK": "sdb1"}
    found = [
        SimpleNamespace(mountpoint=str(folder), device=f"/dev/{device}", fstype="ext4")
        for folder, device in mounts.items()
    ]
    monkeypatch.setattr(psutil, "disk_partitions", lambda all: found)
    monkeypatch.setattr(places, "_WHERE_DISKS_APPEAR", (f"{tmp_path}/media/",))
    monkeypatch.setattr(chores.backups, "failure", "")
    return tmp_path


@pytest.fixture
def host(table):
    table.add_photo(table.play("Azul", {"Dev": 3, "Mara": 2}))
    table.client.post("/server/", {"current": PASSWORD})
    return table.client


def send(client, path, **fields):
    return words(client.post(f"/server/{path}/", fields, follow=True))


def test_it_shows_and_does_nothing_until_the_password_is_given_again(table, monkeypatch):
    assert "Back up now" not in table.read("/server/")
    assert "not your current password" in words(table.client.post("/server/", {"current": "x"}))
    for path in ("backups/now", "backups/download", "backups/folder", "outside", "restore"):
        assert "Nothing was changed. Give your password" in send(table.client, path)
    assert listing.copies_in(listing.backups_folder()) == []
    table.client.post("/server/", {"current": PASSWORD})
    assert "Back up now" in table.read("/server/")
    later = time.time() + 16 * 60
    monkeypatch.setattr(time, "time", lambda: later)
    assert "Back up now" not in table.read("/server/")


def test_guessing_the_password_there_is_limited(table):
    answers = [table.client.post("/server/", {"current": "wrong"}) for _ in range(11)]
    assert answers[-1].status_code == 429


def test_deleting_the_first_journal_hands_the_server_to_nobody(table):
    other = Table("Outsider")
    table.post("group_delete", table.group)
    assert other.client.post("/server/", {"current": PASSWORD}).status_code == 404
    assert "The server" in table.read("/account/")
    assert "The server" not in other.read("/account/")


def test_backing_up_says_what_the_copy_holds_and_that_it_is_on_one_disk(host, computer):
    page = send(host, "backups/now")
    assert f"just now, in {computer}/home/Tallynight backups. It holds 1 play and 1 photo." in page
    assert ONE_DISK in page


def test_the_download_is_a_whole_backup(host, settings):
    answer = host.post("/server/backups/download/")
    assert answer["Content-Disposition"].startswith('attachment; filename="tallynight-backup-')
    zipped = ZipFile(io.BytesIO(b"".join(answer.streaming_content)))
    assert b".local" in zipped.read("identity.json")
    assert sum(name.startswith("photos/") for name in zipped.namelist()) == 3


def test_a_download_that_finds_no_room_says_so(host, monkeypatch):
    monkeypatch.setattr("tempfile.TemporaryFile", lambda dir: io.FileIO("/dev/full", "w"))
    assert "could not be made: No space left on device." in send(host, "backups/download")


def test_disks_and_synced_folders_are_offered_but_not_a_partition(host, computer):
    page = words(host.get("/server/"))
    assert "The disk STICK" in page
    assert "The synced folder Dropbox" in page
    assert "Second" not in page
    for place, is_safe in (("media/STICK", True), ("home/Dropbox", True), ("home", False)):
        folder = computer / place / "Tallynight backups"
        page = send(host, "backups/folder", place=folder)
        assert listing.backups_folder() == folder
        assert [copy.plays for copy in listing.copies_in(folder)] == [1]
        assert (ONE_DISK not in page) == is_safe
    assert ONE_DISK in send(host, "backups/folder", folder=f' "{computer}/media/Second" ')
    assert listing.backups_folder() == computer / "media/Second/Tallynight backups"


@pytest.mark.parametrize(
    ("fields", "refusal"),
    [
        ({"folder": "relative"}, "There is nothing at relative"),
        ({"folder": "~nobody-at-all/x"}, "There is nothing at"),
        ({"folder": "{}/data"}, "outside the journal’s own"),
        ({"folder": ""}, "Give the path of a folder."),
        ({"folder": "/proc"}, "Cannot write to /proc"),
        ({"place": "{}/media/GONE/Tallynight backups"}, "no longer plugged in"),
    ],
)
def test_a_folder_that_will_not_do_changes_nothing(host, computer, fields, refusal):
    fields = {name: text.format(computer) for name, text in fields.items()}
    assert refusal in send(host, "backups/folder", **fields)
    assert listing.chosen_folder() is None


def test_an_unplugged_disk_is_a_failure_and_its_folder_is_not_made_again(host, computer):
    send(host, "backups/folder", folder=computer / "media/STICK")
    (computer / "media/STICK/Tallynight backups").rename(computer / "pocket")
    assert "The last backup failed: Cannot write to" in send(host, "backups/now")
    assert list((computer / "media/STICK").iterdir()) == []


def test_a_variable_wins_and_the_page_says_so(host, computer, settings):
    host_choices.BACKUPS_FOLDER.write(str(computer / "home"))
    settings.BACKUPS_DIR = computer / "media/Second"
    page = send(host, "backups/folder", folder=computer / "media/STICK")
    assert f"TALLYNIGHT_BACKUPS sets this to {settings.BACKUPS_DIR}, and it wins" in page
    assert listing.backups_folder() == settings.BACKUPS_DIR


@pytest.mark.parametrize(
    "text", ["http://games.example", "games.example/tally", "a b", "{}", "localhost:8000"]
)
def test_an_unusable_public_address_is_refused_and_stays_in_its_field(host, settings, text):
    settings.ADDRESS_FILE = settings.DATA_DIR / "address"
    settings.ADDRESS_FILE.write_text("http://192.168.1.5:8000")
    page = host.post("/server/outside/", {"public_url": text.format(settings.LOCAL_NAME)})
    assert page.context["address_form"].errors
    assert f'value="{text.format(settings.LOCAL_NAME)}"' in page.text
    assert host_choices.PUBLIC_URL.read() == ""


def test_the_variable_for_the_public_address_wins_too(table, client, settings):
    settings.PUBLIC_URL = "https://games.example"
    client.post("/signin/", {"username": "Dev", "password": PASSWORD})
    client.post("/server/", {"current": PASSWORD})
    page = send(client, "outside", public_url="https://other.example")
    assert "TALLYNIGHT_PUBLIC_URL sets this to https://games.example, and it wins" in page
    assert host_choices.PUBLIC_URL.read() == ""


def test_a_visit_through_the_public_address_is_its_check(table):
    host_choices.PUBLIC_URL.write("https://localhost:8443")
    client = Client(headers={"Host": "localhost:8443", "X-Forwarded-For": "203.0.113.9"})
    client.post("/signin/", {"username": "Dev", "password": PASSWORD})
    client.post("/server/", {"current": PASSWORD})
    with mock.patch("scorepad.server.public_check.check") as check:
        client.post("/server/outside/", {"public_url": "localhost:8443"})
    check.assert_not_called()
    assert public_origin() == "https://localhost:8443"


def test_it_says_when_another_computer_has_the_name(host, monkeypatch):
    monkeypatch.setattr(local_name, "is_taken", True)
    assert "Another computer on this network is running a copy" in words(host.get("/server/"))


def test_the_demo_has_no_such_page(table, monkeypatch):
    monkeypatch.setattr(chores.backups, "is_on", False)
    assert table.client.get("/server/").status_code == 404


def test_it_gives_the_version_and_only_that_releases_news(host):
    assert "Tallynight 0.3" in words(host.get("/server/"))
    page = host.get("/server/news/").text
    assert "<h2>Steps to take</h2>" in page
    assert "docs/" not in page
    assert page.count("Steps to take") == 1
