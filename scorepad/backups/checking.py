"""Whether a copy of the database can be trusted."""

from pathlib import Path

from django.core.exceptions import SuspiciousFileOperation
from django.core.files.utils import validate_file_name
from django.db import DatabaseError
from django.utils.translation import gettext as _

from scorepad.backups import databases, unsaved_photos


class BackupError(Exception):
    """Says in whole sentences what is wrong with a backup."""


class DamagedError(BackupError):
    """Its database is not sound, though an older copy's may be."""


def from_the_future() -> BackupError:
    return BackupError(_("The backup is from a newer Tallynight. Upgrade first."))


def check_database(path: Path) -> list[str]:
    """Returns the names of its photos' files. Raises BackupError."""
    try:
        with databases.opened(path) as copy, copy.cursor() as cursor:
            cursor.execute("PRAGMA integrity_check")
            if (verdict := cursor.fetchone()[0]) != "ok":
                raise DatabaseError(verdict)
            if databases.is_from_the_future(copy):
                raise from_the_future()
            names = unsaved_photos.photo_names(copy)
        for name in names:
            validate_file_name(name, allow_relative_path=True)
    except (DatabaseError, SuspiciousFileOperation) as error:
        words = _("The copy does not hold a sound Tallynight database (%(cause)s).")
        raise DamagedError(words % {"cause": error}) from error
    return names
