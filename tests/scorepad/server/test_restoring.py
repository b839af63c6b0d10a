"""Restoring from a page, at the real server, which stops and starts afresh to do it."""

import html
import re
import shutil
import sys
import time
from contextlib import suppress

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from PIL import Image
from playwright.sync_api import expect

from tests.helpers.browser.phones import BROWSER_OPTIONS, Phone
from tests.helpers.markup import words
from tests.helpers.paths import KEPT_FORMATS
from tests.helpers.servers import PASSWORD, RemotePad, Server, Visitor, home_for, migrated, succeed
from tests.helpers.tables import picture

KEPT = KEPT_FORMATS / "format-2"
# The command, but it dies as if killed when a restore reaches the function that is named.
DYING = """
import os, sys, django
os.environ["DJANGO_SETTINGS_MODULE"] = "scorepad.config.settings"
django.setup()
from unittest import mock
from scorepad.config.cli import main
with mock.patch("scorepad.backups.{}", lambda *_, **__: os._exit(9)):
    main()
"""


def play(visitor, game):
    pad = RemotePad.start(visitor, game, ["Dev", "Mara"])
    pad.write(f"{pad.sides[0]}:total", "5")
    visitor.post(f"{pad.path}finish/")
    return pad


def unlocked(visitor):
    assert visitor.post("/server/", current=PASSWORD).status == 302
    return visitor


def games(visitor):
    return {row.split(",")[2] for row in visitor.get("/export/csv/").text.splitlines()[1:]}


def listed(visitor, path="/server/restore/"):
    return [*map(html.unescape, re.findall(r'name="copy" value="(.+?)"', visitor.get(path).text))]


def preview(visitor, page="/server/restore/", **choice):
    visitor.get(page)
    answer = visitor.post(page, **choice)
    assert answer.status == 302, words(answer)
    return answer.headers["Location"]


def confirm(visitor, preview_path):
    """Returns the page that waits, once it has asked how things stand."""
    outcome = visitor.post(preview_path).headers["Location"]
    assert "Restoring…" in visitor.read(outcome)
    assert visitor.get(outcome, {"HX-Request": "true"}).status == 204
    return outcome


def wait_for(visitor, outcome):
    for _ in range(600):
        with suppress(OSError):
            if "HX-Refresh" in visitor.get(outcome, {"HX-Request": "true"}).headers:
                return visitor.read(outcome)
        time.sleep(0.1)
    raise AssertionError("The server did not come back.")


def test_a_listed_copy_is_previewed_and_restored_and_the_restore_can_be_undone(server):
    host = unlocked(Visitor.first_at(server))
    host.post(f"{play(host, 'Azul').play_path}photos/", photo=picture())
    host.post("/server/backups/now/")
    chosen = preview(host, copy=listed(host)[0])
    assert "It holds 1 play and 1 photo. It replaces every journal here." in host.read(chosen)

    time.sleep(1)  # Copies are named by the second.
    play(host, "Splendor")
    host.post("/server/backups/now/")  # It displaces the copy that is being previewed.
    assert "The backup is restored" in wait_for(host, confirm(host, chosen))
    assert games(host) == {"Azul"}
    assert "1 play" in host.read("/stats/")
    assert host.post(chosen).headers["Location"] == "/server/restore/"  # Back, and Restore again.

    assert "2 plays and 1 photo Before a restore" in host.read("/server/restore/")
    kept = next(path for path in listed(host) if "before-restoring" in path)
    wait_for(host, confirm(host, preview(host, copy=kept)))
    assert games(host) == {"Azul", "Splendor"}


def test_a_download_restores_at_the_set_up_page_of_another_computer(tmp_path):
    with Server(migrated(tmp_path / "lost"), "serve") as server:
        phone = unlocked(Visitor.first_at(server))
        photo = picture(Image.effect_noise((1500, 1200), 90))
        address = phone.post(f"{play(phone, 'Azul').play_path}photos/", photo=photo).json()["url"]
        backup = phone.post("/server/backups/download/").body
    assert len(backup) > 512 * 1024  # Strangers may not send that much.

    with Server(migrated(tmp_path / "new"), "serve") as server:
        newcomer, path = Visitor(server.port), f"{server.link_path}restore/"
        assert path in newcomer.get(server.link_path).text
        newcomer.get(path)
        for content, refusal in (
            (backup[:-5000], "The file is not a zip, or is damaged or incomplete."),
            ((KEPT / "archive.zip").read_bytes(), "The file is an archive of one journal."),
        ):
            assert refusal in words(newcomer.post(path, file=SimpleUploadedFile("a.zip", content)))
        chosen = preview(newcomer, path, file=SimpleUploadedFile("backup (1).zip", backup))
        assert re.search(r"\d{4}, \d\d:\d\d It holds 1 play and 1 photo.", newcomer.read(chosen))
        assert "The backup is restored" in wait_for(newcomer, confirm(newcomer, chosen))
        assert newcomer.get(path).status == 404

        phone.port = server.port
        assert games(phone) == {"Azul"}
        assert phone.get(address).status == 200
    names = [(tmp_path / name / "identity.json").read_text() for name in ("lost", "new")]
    assert names[0] == names[1]
    assert [file.suffix for file in (tmp_path / "new").glob("jobs/*.output")] == []


def test_the_data_folder_of_a_killed_server_restores_with_its_log_and_photos(
    server, tmp_path_factory
):
    lost = migrated(tmp_path_factory.mktemp("disk"))
    with Server(lost, "serve") as old:
        phone = Visitor.first_at(old)
        address = phone.post(f"{play(phone, 'Azul').play_path}photos/", photo=picture()).json()[
            "url"
        ]
        old.process.kill()
    newcomer = Visitor(server.port)
    chosen = preview(newcomer, f"{server.link_path}restore/", path=lost)
    assert "It holds 1 play and 1 photo. Accounts" in newcomer.read(chosen)
    wait_for(newcomer, confirm(newcomer, chosen))
    phone.port = server.port
    assert phone.get(address).status == 200


def test_an_open_pad_goes_back_with_the_journal(server, playwright, tmp_path):
    host = unlocked(Visitor.first_at(server))
    assert "own journal" in words(host.post("/server/restore/", path=tmp_path))
    pad = RemotePad.start(host, "Hive", ["Dev", "Mara"])
    pad.write(f"{pad.sides[0]}:total", "5")
    host.post("/server/backups/now/")
    chosen = preview(host, copy=listed(host)[0])
    with playwright.chromium.launch(**BROWSER_OPTIONS) as browser:
        phone = Phone(browser.new_page(), server.port)
        phone.take_cookies(host.cookies)
        phone.open(pad.path)
        for text in ("4", "41"):
            pad.write(f"{pad.sides[0]}:total", text)
        expect(total := phone.page.locator("table:visible [data-value]").first).to_have_text("41")
        wait_for(host, confirm(host, chosen))
        expect(total).to_have_text("5", timeout=20_000)


def test_a_bare_copy_says_that_its_photos_are_missing(server):
    newcomer = Visitor(server.port)
    content = (KEPT / "data/tallynight.sqlite3").read_bytes()
    file = SimpleUploadedFile("copy-2026-03-02-120000.sqlite3", content)
    page = newcomer.read(preview(newcomer, f"{server.link_path}restore/", file=file))
    assert "Mar 2026" in page
    assert "The file of 1 photo is missing." in page


def test_a_backup_that_is_gone_by_then_leaves_the_journal_and_says_why(server, tmp_path_factory):
    host = unlocked(Visitor.first_at(server))
    play(host, "Azul")
    file = shutil.copy(KEPT / "backup.zip", tmp_path_factory.mktemp("stick") / "backup.zip")
    host.post(preview(host, path=file))  # They leave before it has begun, and choose it again.
    chosen = preview(host, path=file)
    file.unlink()
    assert "could not restore it: No such file" in wait_for(host, confirm(host, chosen))
    assert games(host) == {"Azul"}


@pytest.mark.parametrize(
    ("moment", "is_restored"),
    [("opening.File", False), ("databases.migrate", False), ("databases.bulk.analyse", True)],
)
def test_a_kill_leaves_the_old_journal_or_the_new_one(tmp_path, moment, is_restored):
    dying = [sys.executable, "-c", DYING.format(moment)]
    with Server(migrated(tmp_path), "serve", command=dying) as server:
        host = unlocked(Visitor.first_at(server))
        play(host, "Only here")
        outcome = confirm(host, preview(host, path=KEPT / "backup.zip"))
        assert server.process.wait(60) == 9
    with Server(tmp_path, "serve") as server:
        host = Visitor.signed_in(server)
        assert ("Only here" not in games(host)) == ("Arboretum" in games(host)) == is_restored
        assert ("backup is restored" if is_restored else "did not finish") in host.read(outcome)
        if is_restored:
            assert host.get(host.find("/photos/", r"/photos/\w{12,}/") + "original/").status == 200


def test_with_a_damaged_database_the_launcher_offers_the_backups(tmp_path):
    succeed(tmp_path, "restore", KEPT / "backup.zip", database_url="")
    succeed(tmp_path, "backup", "--daily", database_url="")
    (tmp_path / "tallynight.sqlite3").write_bytes(b"\0 not a database" * 500)
    with Server(tmp_path, "launch", "--no-browser", database_url="") as server:
        assert "The database is damaged." in server.banner
        assert str(home_for(str(tmp_path))) in Visitor(server.port).read(server.link_path)
    assert [*tmp_path.glob("backups/*-damaged/tallynight.sqlite3")]
