"""Files of photos whose rows a kill or a failure kept from being saved.

Only a file that was noted as it was stored or erased is ever removed. One that a database merely
lacks may be the last copy of a photo that is newer than the backup which was restored.
"""

import shutil
import time
from collections.abc import Collection
from pathlib import Path
from urllib.parse import quote, unquote

from django.conf import settings
from django.core.files.storage import default_storage
from django.db import connection
from django.db.backends.base.base import BaseDatabaseWrapper


def note(name: str) -> None:
    _notes().mkdir(exist_ok=True)
    (_notes() / quote(name, safe="")).touch()


def forget() -> None:
    shutil.rmtree(_notes(), ignore_errors=True)


def remove(names: Collection[str]) -> None:
    """Does not wait for a sweep to remove these noted files, whose rows were erased."""
    saved = {*photo_names(connection)} if names else set()
    for name in {*names} - saved:
        default_storage.delete(name)
        (_notes() / quote(name, safe="")).unlink(missing_ok=True)


def sweep(older_than_seconds: int) -> None:
    notes = list(_notes().glob("*"))
    saved = {*photo_names(connection)} if notes else set()
    for path in notes:
        if (name := unquote(path.name)) not in saved:
            if time.time() - path.stat().st_mtime < older_than_seconds:
                continue
            default_storage.delete(name)
        path.unlink(missing_ok=True)


def _notes() -> Path:
    return Path(settings.DATA_DIR, "unclaimed")


def photo_names(database: BaseDatabaseWrapper) -> list[str]:
    with database.cursor() as cursor:  # The models may be of a later version than this copy.
        cursor.execute("SELECT original, large, small FROM journal_photo")
        return [name for row in cursor.fetchall() for name in row]
