import datetime
import logging
import os
import time

from django.db import OperationalError

from scorepad._serving import chores
from scorepad.backups._daily import worth_keeping
from scorepad.config._outages import OneLine
from tests.servers import RemotePad, Server, Visitor, refusal, succeed
from tests.tables import picture


def test_two_years_of_copies_are_thinned_to_days_weeks_and_months():
    kept = set()
    for n in range(730):
        kept = worth_keeping(kept | {datetime.date(2025, 1, 1) + datetime.timedelta(days=n)})
    assert [f"{day:%m-%d}" for day in sorted(kept) if day.year == 2026] == [
        *("01-31", "02-28", "03-31", "04-30", "05-31", "06-30", "07-31", "08-31", "09-30"),
        *("10-31", "11-30", "12-13", "12-20", *(f"12-{day}" for day in range(25, 32))),
    ]
    assert min(kept).year == 2026


def test_the_server_backs_up_to_another_disk_and_that_folder_restores_it(tmp_path):
    home, disk = tmp_path / "home", tmp_path / "disk"
    disk.mkdir()
    with Server(home, "serve", backups=str(disk)) as server:
        owner = Visitor.first_at(server)
        pad = RemotePad.start(owner, "Azul", ["Dev", "Mara"])
        owner.post(f"{pad.play_path}photos/", photo=picture())
        photo = (
            owner.find(pad.visitor.find(pad.path, r"/nights/\w{12,}/"), r"/photos/\w+/")
            + "original/"
        )
        settings = owner.find("/account/", r"/groups/\w{12,}/")
        assert "There is no copy" in owner.read(settings)
        deadline = time.monotonic() + 120
        while "The last copy was made" not in owner.read(settings):
            assert time.monotonic() < deadline
            time.sleep(1)
        assert "server is running" in refusal(home, "restore", disk, "--overwrite")
        original = owner.get(photo).body
    copied = {file: file.stat().st_mtime_ns for file in disk.glob("photos/*/*")}
    succeed(home, "backup", "--daily", backups=str(disk))
    assert len(copied) == 3
    assert copied == {file: file.stat().st_mtime_ns for file in disk.glob("photos/*/*")}

    succeed(tmp_path / "new", "restore", disk)
    with Server(tmp_path / "new", "serve") as server:
        assert Visitor.signed_in(server).get(photo).body == original
    assert "Cannot write to" in refusal(
        home, "backup", "--daily", backups=str(tmp_path / "unplugged")
    )


def test_an_owner_is_warned_of_a_failed_backup(table, monkeypatch):
    monkeypatch.setattr(chores.backups, "failure", "Cannot write to /mnt/disk.")
    assert "The last backup failed: Cannot write" in table.read(f"/groups/{table.group.uid}/")


def test_a_start_clears_away_what_a_kill_left_and_nothing_else(tmp_path):
    with Server(tmp_path, "serve") as server:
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
