"""Chooses a copy, and puts it or a zip back."""

import sqlite3
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from django.conf import settings
from django.db import DatabaseError, connection
from django.utils.translation import gettext as _

from journal.whole_files import write_whole
from scorepad.backups import databases, keys, listing, unsaved_photos
from scorepad.backups.checking import BackupError, DamagedError
from scorepad.backups.contents import Contents, contents_of
from scorepad.backups.database_state import has_a_journal, journals_place
from scorepad.backups.listing import Copy
from scorepad.backups.making import note_change
from scorepad.backups.opening import Backup, open_backup

Say = Callable[[str], object]


class RestoreError(Exception):
    """Says in whole sentences why nothing was changed."""


class Restored(NamedTuple):
    path: Path
    contents: Contents  # Without the photos whose files are lost.
    lost_files: list[str]


def is_server_empty() -> bool:
    if not has_a_journal():
        return True
    with connection.cursor() as cursor:
        return contents_of(cursor).is_empty


def described(copy: Copy) -> str:
    return f"    {copy.made_at:%Y-%m-%d %H:%M} UTC, {copy.contents}: {copy.path}"


def obvious_choice(found: list[Copy], *, of_any_data_folder: bool = False) -> Copy | None:
    """Chooses among the newest copies of several servers, or returns None if a person must."""
    ours = [copy for copy in found if copy.data_folder == settings.DATA_DIR.resolve()]
    ours += [copy for copy in found if copy.data_folder is None]
    if not ours:
        return found[0] if of_any_data_folder and len(found) == 1 else None
    newest = max(ours, key=lambda copy: copy.made_at)
    # One with fewer plays was probably begun after a loss, and is not what is being looked for.
    return newest if all(newest.plays >= copy.plays for copy in ours) else None


def restore_newest(folder: Path | None, *, overwrite: bool, say: Say) -> Restored:
    """With no folder, only a copy of this data folder is taken unasked. Raises RestoreError."""
    place = folder or listing.backups_folder()
    every = listing.copies_in(place)
    if not every:
        raise RestoreError(_("There is no copy in %(folder)s.") % {"folder": place})
    filled = listing.newest_of_each_server(place)
    found = filled or [copy for copy in every if copy.contents][:1]
    chosen = obvious_choice(found, of_any_data_folder=folder is not None)
    if found and not chosen:
        question = _("Choose one of these copies, and give its path to `tallynight restore`:")
        raise RestoreError("\n".join([question, *map(described, found)]))
    for copy in every:
        if chosen and (copy.path.parent != chosen.path.parent or (filled and copy.is_empty)):
            continue
        try:
            with open_backup(copy.path) as backup:
                return _restore_and_count(copy.path, backup, overwrite, say)
        except DamagedError as error:
            say(f"{copy.path}: {error}")
        except BackupError as error:
            raise RestoreError(f"{copy.path}: {error} Nothing was changed.") from error
    raise RestoreError(_("No copy there is whole. Nothing was changed."))


def restore(path: Path, *, overwrite: bool, say: Say) -> Restored:
    """Takes a zip or a copy of the database. Raises RestoreError."""
    try:
        with open_backup(path) as backup:
            return _restore_and_count(path, backup, overwrite, say)
    except BackupError as error:
        raise RestoreError(f"{path}: {error} Nothing was changed.") from error


def put_back(
    backup: Backup, *, overwrite: bool, say: Say, when_replaced: Callable[[], None] | None = None
) -> None:
    """Stopping at any moment leaves the old journal or the new one, whole."""

    def finish() -> None:
        keys.take_over(backup.keys)
        if when_replaced:
            when_replaced()

    _keep_old_database(backup.contents(), overwrite, say)
    backup.restore_photos()
    unsaved_photos.forget()  # A file that this database lacks is no leftover.
    settings.RESTORE_MARK.touch()
    note_change()  # Otherwise the newest automatic copy would stay the journal that was replaced.
    databases.copy_in(backup.database, then=finish)


def _restore_and_count(path: Path, backup: Backup, overwrite: bool, say: Say) -> Restored:
    contents = backup.contents()
    put_back(backup, overwrite=overwrite, say=say)
    photos = contents.photos - backup.count_lost_photos()
    return Restored(path, contents._replace(photos=photos), backup.lost_files())


def _keep_old_database(contents: Contents, overwrite: bool, say: Say) -> None:
    words = _(
        "There is a journal in %(place)s. To replace it with this copy of %(contents)s, "
        "add --overwrite."
    )
    refusal = RestoreError(words % {"place": journals_place(), "contents": contents})
    try:
        if has_a_journal():
            if not overwrite and not is_server_empty():
                raise refusal
            kept = databases.keep_copy("restoring")
            for name, content in keys.own_keys().items():
                write_whole(listing.key_beside(kept, name), content)
            say(f"The old database is kept as {kept}")
    except (DatabaseError, sqlite3.Error):
        if connection.vendor != "sqlite":
            raise
        if not overwrite:
            raise refusal from None
        say(f"The old database is damaged. It is in {databases.set_aside()}")
