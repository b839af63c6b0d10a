"""Automatic copies, with the real server and the real commands."""

import logging
import os
import shutil
import signal
import sys
import time

from django.db import OperationalError

from scorepad.config.log_filters import OneLine
from scorepad.server import chores
from tests.helpers.paths import KEPT_FORMATS
from tests.helpers.servers import (
    RemotePad,
    Server,
    Visitor,
    home_for,
    migrated,
    refusal,
    run,
    succeed,
)
from tests.helpers.tables import picture
from tests.helpers.transfer.samples import many_plays

KEPT = KEPT_FORMATS / "format-1"
# The command, but it waits a second where it would wait half a minute for its next chores.
HURRIED = """
import threading
from scorepad.config.cli import main
wait = threading.Event.wait
threading.Event.wait = lambda event, timeout=None: wait(event, 1 if timeout == 30 else timeout)
main()
"""


def play_with_a_photo(owner):
    """Returns the photo's address."""
    pad = RemotePad.start(owner, "Azul", ["Dev", "Mara"])
    owner.post(f"{pad.play_path}photos/", photo=picture())
    return owner.find(owner.find(pad.path, r"/nights/\w{12,}/"), r"/photos/\w+/") + "original/"


def test_with_no_setting_a_lost_data_folder_comes_back_even_after_setting_up_again(tmp_path):
    data = tmp_path / "data"
    folder = home_for(str(data)) / "Tallynight backups"
    with Server(migrated(data), "serve", database_url="") as server:
        assert "there are backups" not in server.banner
        owner = Visitor.first_at(server)
        photo = play_with_a_photo(owner)
        original = owner.get(photo).body
        server.process.send_signal(signal.SIGHUP)  # Its window is closed.
        server.process.wait(20)
    (first,) = folder.iterdir()
    assert [path.stat().st_mode & 0o777 for path in (folder, first)] == [0o700, 0o700]
    assert [file.stat().st_nlink for file in first.glob("photos/*/*")] == [2, 2, 2]

    shutil.rmtree(data)
    with Server(data, "serve", database_url="") as server:
        assert "there are backups" in server.banner
        assert f"1 play and 1 photo: {first}" in server.banner
        assert "It holds 1 play and 1 photo" in Visitor(server.port).read(server.link_path)
        Visitor.first_at(server)
    assert len(list(folder.glob("*/copy-*"))) == 2

    assert "Restored 1 play and 1 photo" in succeed(data, "restore", database_url="")
    assert [file.stat().st_nlink for file in data.glob("photos/*/*")] == [2, 2, 2]
    with Server(data, "serve", database_url="") as server:
        assert "there are backups" not in server.banner
        owner.port = server.port  # The secret is back too, so the phone is still signed in.
        assert owner.get(photo).body == original
        assert "Azul" in owner.read("/")
    assert len(list(folder.iterdir())) == 2


def test_a_running_server_backs_up_to_another_disk_and_that_folder_restores_it(tmp_path):
    home, disk = tmp_path / "home", tmp_path / "disk"
    disk.mkdir()
    with Server(migrated(home), "serve", backups=str(disk)) as server:
        owner = Visitor.first_at(server)
        photo = play_with_a_photo(owner)
        settings = owner.find("/account/", r"/groups/\w{12,}/")
        assert "There is no copy" in owner.read(settings)
        server.process.kill()  # If it were asked to stop, it would make a copy.
    with Server(
        home, "serve", command=[sys.executable, "-c", HURRIED], backups=str(disk)
    ) as server:
        owner.port = server.port
        deadline = time.monotonic() + 120
        while "The last copy was made" not in owner.read(settings):
            assert time.monotonic() < deadline
            time.sleep(0.2)
        assert "server is running" in refusal(home, "restore", disk, "--overwrite")
        original = owner.get(photo).body
        server.process.kill()
    assert list(home_for(str(home)).iterdir()) == []

    assert "Restored 1 play and 1 photo" in succeed(tmp_path / "new", "restore", disk)
    with Server(tmp_path / "new", "serve") as server:
        assert Visitor.signed_in(server).get(photo).body == original
    assert "Cannot write to" in refusal(
        home, "backup", "--daily", backups=str(tmp_path / "unplugged")
    )


def test_an_import_by_the_command_is_backed_up(tmp_path):
    data, log = tmp_path / "data", tmp_path / "log.json"
    log.write_text(many_plays(12))
    succeed(migrated(data), "import_plays", log)
    refused = refusal(data, "restore")
    assert "this copy of 12 plays and 0 photos, add --overwrite" in refused
    log.write_text(many_plays(13))
    done = run(data, "import_plays", log, backups=str(tmp_path / "unplugged"))
    assert (done.returncode, "Added 1 play" in done.stdout) == (0, True)
    assert "The backup failed: Cannot write to" in done.stderr


def test_a_folder_of_the_first_release_restores_past_an_empty_and_a_damaged_copy(tmp_path):
    disk, empty = tmp_path / "disk", tmp_path / "empty"
    shutil.copytree(KEPT / "data", disk)
    whole = (disk / "tallynight.sqlite3").rename(disk / "daily-2026-03-01.sqlite3")
    (disk / "daily-2026-03-02.sqlite3").write_bytes(whole.read_bytes()[:50_000])
    succeed(empty, "migrate", database_url="")
    (empty / "tallynight.sqlite3").rename(disk / "daily-2026-03-03.sqlite3")

    done = run(tmp_path / "data", "restore", backups=str(disk))
    assert (done.returncode, done.stderr) == (0, "")
    assert "daily-2026-03-02.sqlite3: The copy does not hold a sound" in done.stdout
    assert f" from {whole} " in done.stdout
    for file in [disk / "secret", *disk.glob("photos/*/*")]:
        assert (tmp_path / "data" / file.relative_to(disk)).read_bytes() == file.read_bytes()


def test_the_demo_makes_no_copy(tmp_path):
    with Server(tmp_path, "demo", "--plays", "1") as server:
        assert "backups" not in server.banner
    assert list(home_for(str(tmp_path)).iterdir()) == []


def test_an_owner_is_warned_of_a_failed_backup(table, monkeypatch):
    monkeypatch.setattr(chores.backups, "failure", "Cannot write to /mnt/disk.")
    assert "The last backup failed: Cannot write" in table.read(f"/groups/{table.group.uid}/")


def test_a_start_clears_away_what_a_kill_left_and_nothing_else(tmp_path):
    with Server(migrated(tmp_path), "serve") as server:
        owner = Visitor.first_at(server)
        owner.post(f"{RemotePad.start(owner, 'Go', ['Dev']).play_path}photos/", photo=picture())
        server.process.kill()
    (tmp_path / "photos/newer-than-the-database.jpg").touch()
    before = {*tmp_path.glob("photos/**/*.*")}
    for name in ("photos/half.jpg", "unclaimed/half.jpg"):
        (tmp_path / name).touch()
    (tmp_path / "scratch-abcd1234").mkdir()
    for folder in tmp_path.glob("scratch-*"):
        os.utime(folder, (0, 0))
    with Server(tmp_path, "serve"):
        assert {*tmp_path.glob("photos/**/*.*")} == before
    assert list(tmp_path.glob("scratch-*")) == []


def test_an_outage_is_one_line_and_other_faults_keep_their_tracebacks():
    def record(error):
        return logging.LogRecord("django", 40, "", 0, "Failed", (), (type(error), error, None))

    outages, first = OneLine(), record(OperationalError("no\nanswer"))
    passed = [outages.filter(r) for r in (first, record(OperationalError()), record(KeyError()))]
    assert passed == [True, False, True]
    assert logging.Formatter().format(first) == "The database cannot be used: no answer"


def test_another_data_folder_restores_with_its_photos(tmp_path):
    lost = shutil.copytree(KEPT_FORMATS / "format-3" / "data", tmp_path / "lost")
    assert "1 photo" in succeed(tmp_path / "data", "restore", lost, database_url="")
    assert len(list(tmp_path.glob("data/photos/*/*"))) == 3
