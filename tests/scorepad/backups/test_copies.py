"""When automatic copies are made, which are kept, and which is put back."""

import datetime
import errno
import os
from pathlib import Path

import pytest
from django.utils import timezone

from journal.models import Group, Photo, Play
from scorepad.backups import listing, restoring
from scorepad.backups.listing import Copy
from scorepad.backups.making import make_copy
from scorepad.backups.retention import worth_keeping
from scorepad.server import chores
from tests.helpers.tables import Table


@pytest.fixture
def disk(settings, tmp_path):
    settings.BACKUPS_DIR = tmp_path / "Spiele #1 (100%)"
    settings.BACKUPS_DIR.mkdir()
    return settings.BACKUPS_DIR


@pytest.fixture
def table(transactional_db, disk):
    """Only what is committed can be copied."""
    return Table("Dev")


@pytest.fixture
def wait(monkeypatch):
    """Moves the clock on."""

    def wait(**span):
        later = timezone.now() + datetime.timedelta(**span)
        monkeypatch.setattr(timezone, "now", lambda: later)

    return wait


def test_two_years_of_copies_are_thinned_to_days_weeks_and_months(tmp_path):
    kept, first = set(), datetime.datetime(2025, 1, 1, 9, tzinfo=datetime.UTC)
    for n in range(2 * 730):
        made_at = first + datetime.timedelta(hours=12 * n)
        kept = worth_keeping(kept | {Copy(tmp_path / "gone" / "copy", made_at)})
    times = sorted(copy.made_at for copy in kept)
    assert [f"{time:%m-%d}" for time in times] == [
        *("01-31", "02-28", "03-31", "04-30", "05-31", "06-30", "07-31", "08-31", "09-30"),
        *("10-31", "11-30", "12-13", "12-20", *(f"12-{day}" for day in range(25, 32))),
    ]
    assert {(time.year, time.hour) for time in times} == {(2026, 21)}


def test_an_erased_photo_leaves_the_backups_with_the_last_copy_that_holds_it(table, disk, wait):
    for game in ("Azul", "Splendor"):
        table.add_photo(table.play(game, {"Dev": 61}))
    wait(hours=24 - timezone.now().hour)
    first = make_copy()
    Photo.objects.first().delete()
    counts = []
    for is_deleted in (False, True):
        if is_deleted:
            first.path.unlink()
        wait(days=1)
        counts.append(len([*make_copy().path.parent.glob("photos/*/*")]))
    assert counts == [6, 3]


def test_the_copy_with_the_most_plays_is_not_displaced(table, disk, wait):
    wait(hours=24 - timezone.now().hour)
    play = table.play("Azul", {"Dev": 61})
    made = [make_copy()]
    Play.objects.get(pk=play.pk).discard()
    for _ in range(2):
        wait(minutes=1)
        made.append(make_copy())
    assert listing.copies_in(disk) == [made[2], made[0]]


def test_a_copy_follows_each_change_and_each_day(table, disk, wait, monkeypatch, settings):
    made = []
    monkeypatch.setattr(chores, "_copy_in_another_process", lambda: made.append(make_copy()) or "")
    backups = chores.Backups()

    def copies_after(**span):
        wait(**span)
        backups.make_if_due()
        return [copy.plays for copy in made]

    wait(hours=-1)
    os.utime(settings.DATA_DIR / "changed", (0, 0))
    assert copies_after(seconds=30) == [0]
    assert copies_after(minutes=10) == [0]
    table.play("Azul", {"Dev": 61})
    assert copies_after(seconds=30) == [0, 1]
    table.play("Azul", {"Dev": 62})
    assert copies_after(seconds=30) == [0, 1]
    assert copies_after(hours=1) == [0, 1, 2]
    assert copies_after(hours=23) == [0, 1, 2]
    assert copies_after(hours=1) == [0, 1, 2, 2]


def test_photos_are_copied_once_to_a_disk_that_takes_no_links(table, disk, monkeypatch):
    def refuse(*_):
        raise OSError(errno.EXDEV, "Invalid cross-device link")

    monkeypatch.setattr(Path, "hardlink_to", refuse)
    play = table.play("Azul", {"Dev": 61})
    table.add_photo(play)
    folder, original = make_copy().path.parent / "photos", play.photos.get().original
    assert (folder / original.name).read_bytes() == Path(original.path).read_bytes()
    files = {file: file.stat().st_ino for file in folder.glob("*/*")}
    make_copy()
    assert len(files) == 3
    assert files == {file: file.stat().st_ino for file in folder.glob("*/*")}


def test_servers_that_share_a_folder_keep_their_own_copies(table, disk, settings, tmp_path, wait):
    def choice(**options):
        return restoring.obvious_choice(listing.newest_of_each_server(disk), **options)

    table.play("Azul", {"Dev": 61})
    first, data = make_copy(), settings.DATA_DIR
    settings.DATA_DIR = tmp_path  # The same journal and secret, restored elsewhere.
    assert (choice(), choice(of_any_data_folder=True)) == (None, first)
    wait(seconds=1)
    table.play("Azul", {"Dev": 62})
    other = make_copy()
    assert choice() == other
    settings.DATA_DIR = data
    assert choice() == first
    assert listing.copies_in(disk) == [other, first]


def test_restore_asks_if_a_journal_begun_after_a_loss_has_fewer_plays(table, disk, wait):
    lost, _ = table.play("Azul", {"Dev": 61}), table.play("Go", {"Dev": 1})
    first = make_copy()
    Group.objects.update(uid="another")  # Only the database was lost, and not the secret.
    Play.objects.get(pk=lost.pk).discard()
    wait(seconds=1)
    second = make_copy()
    with pytest.raises(restoring.RestoreError, match="Choose one") as refusal:
        restoring.restore_newest(None, overwrite=True, say=print)
    assert f"2 plays and 0 photos: {first.path}" in str(refusal.value)
    assert f"1 play and 0 photos: {second.path}" in str(refusal.value)


def test_a_failing_chore_is_logged_once_and_stops_no_backup(table, disk, monkeypatch, caplog):
    def fail():
        raise ValueError("It cannot be done.")

    monkeypatch.setattr(chores.jobs, "clear_old", fail)
    monkeypatch.setattr(chores.backups, "make_if_due", make_copy)
    failing = set()
    for _ in range(2):
        chores.do_each(chores.folder_chores(), failing)
    assert listing.copies_in(disk)
    assert caplog.messages == ["The server could not clear away old jobs."]


def test_a_folder_that_cannot_be_read_breaks_no_page(table, disk, settings):
    settings.BACKUPS_DIR = disk / ("long" * 100)  # Its every use is an error, as on a failing disk.
    assert "There is no copy" in table.read(f"/groups/{table.group.uid}/")
