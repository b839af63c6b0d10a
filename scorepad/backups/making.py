"""Makes an automatic copy, and thins out the older ones."""

import datetime
import logging
import os
import shutil
import sqlite3
from contextlib import suppress
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.files.storage import default_storage
from django.db import DatabaseError
from django.utils import timezone
from django.utils.translation import gettext as _
from filelock import FileLock

from scorepad.backups import databases, keys, listing
from scorepad.backups.checking import BackupError, check_database
from scorepad.backups.listing import Copy
from scorepad.backups.retention import worth_keeping
from scorepad.backups.unsaved_photos import photo_names
from scorepad.system.scratch import scratch


class CopyError(Exception):
    """Says in a sentence why no copy was made."""


def note_change(**details: Any) -> None:
    """Receives `changed`. The note is a file, so that it reaches other processes and later ones."""
    with suppress(OSError):  # On a full disk, each day's copy is still tried.
        _change_note().touch()


def has_changed_since(time: datetime.datetime) -> bool:
    return _change_note().exists() and _change_note().stat().st_mtime >= time.timestamp()


def _change_note() -> Path:
    return Path(settings.DATA_DIR, "changed")


def make_copy(new_folder: Path | None = None) -> Copy:
    """It goes to the backups folder, or to one that is being chosen. Raises CopyError."""
    parent = new_folder or listing.backups_folder()
    try:
        # A chosen folder is never made again: its disk may be unplugged, and this one would fill.
        if new_folder or not listing.chosen_folder():
            parent.mkdir(mode=0o700, exist_ok=True)
        folder = listing.own_folder(parent)
        folder.mkdir(mode=0o700, exist_ok=True)
        with FileLock(folder / ".lock"):
            newest = _write_copy(folder)
            existing = listing.copies_in(folder)
            # Once a day is enough, and a copy that is being previewed then keeps its photos.
            if [copy.made_at.date() for copy in existing].count(newest.made_at.date()) == 1:
                _drop_unnamed_photos(folder)
            # The new one stays even if the clock was once ahead.
            for copy in {*existing} - worth_keeping(existing) - {newest}:
                copy.path.unlink()
            return newest
    except OSError as error:
        words = _("Cannot write to %(folder)s: %(cause)s.")
        raise CopyError(words % {"folder": parent, "cause": error.strerror}) from error
    except (DatabaseError, sqlite3.Error) as error:
        raise CopyError(_("Cannot copy the database: %(cause)s.") % {"cause": error}) from error
    except BackupError as error:
        raise CopyError(error) from error


def make_copy_or_say_why() -> None:
    """For the end of work that has succeeded, whatever becomes of its copy."""
    try:
        make_copy()
    except CopyError as error:
        logging.getLogger(__name__).error("The backup failed: %s", error)


def _write_copy(folder: Path) -> Copy:
    made_at = timezone.now().replace(microsecond=0)
    with scratch(folder, ".tallynight-") as working:
        database = working / "database"
        database.touch(mode=0o600)
        databases.copy_out(database)
        # The database goes in last, so that no copy names a photo that is not there.
        for name in check_database(database):
            target = folder / listing.PHOTOS / name
            if not target.exists() and default_storage.exists(name):
                link_or_copy(Path(default_storage.path(name)), target, working)
        notes = {**keys.own_keys(), listing.DATA_FOLDER: bytes(settings.DATA_DIR.resolve())}
        for name, text in notes.items():
            (working / name).touch(mode=0o600)
            (working / name).write_bytes(text)
            _move_into_place(working / name, folder / name)
        return Copy(_move_into_place(database, folder / made_at.strftime(listing.NAME)), made_at)


def _drop_unnamed_photos(folder: Path) -> None:
    """An erased photo goes with the last copy that holds it. If in doubt, every photo stays."""
    named: set[Path] = set()
    with suppress(DatabaseError):
        for path in folder.glob("*.sqlite3"):  # Someone may have renamed a copy to keep it.
            with databases.opened(path) as copy:
                named.update(folder / listing.PHOTOS / name for name in photo_names(copy))
        for file in (folder / listing.PHOTOS).rglob("*"):
            if file not in named and file.is_file():
                file.unlink()


def link_or_copy(source: Path, target: Path, working: Path) -> None:
    """A photo's file never changes, so on one disk a second name for it is as good as a copy.

    `working` is a scratch folder on the target's disk.
    """
    partial = working / "photo"
    target.parent.mkdir(parents=True, exist_ok=True)
    try:
        partial.hardlink_to(source)
    except OSError:  # It is another disk, or one that has no links.
        shutil.copyfile(source, partial)
        _move_into_place(partial, target)
    else:
        partial.replace(target)


def _move_into_place(partial: Path, path: Path) -> Path:
    with partial.open("ab") as file:
        os.fsync(file.fileno())
    return partial.replace(path)
