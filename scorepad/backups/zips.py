"""A backup is a zip of `backup.json`, the database as SQLite, the server's keys and the photos."""

import datetime
import json
import shutil
from pathlib import Path
from typing import IO
from zipfile import ZIP_DEFLATED, ZipFile

from django.conf import settings
from django.core.files.storage import default_storage
from django.utils import timezone
from django.utils.translation import gettext as _

from scorepad.backups import databases, keys, unsaved_photos
from scorepad.backups.checking import BackupError, from_the_future
from scorepad.system.scratch import scratch
from scorepad.transfer.formats.archive import JOURNAL

DATABASE, PHOTOS = "tallynight.sqlite3", "photos/"
_FORMAT = 1
_MANIFEST = "backup.json"


def write_backup(output: IO[bytes]) -> list[str]:
    """Returns the names of any photo files that storage has lost."""
    lost = []
    # The work is done beside the backup, since the data folder's disk may be the full one.
    folder = Path(str(getattr(output, "name", ""))).parent
    beside = folder if folder.name.startswith(".tallynight-") else settings.DATA_DIR
    with scratch(beside) as working, ZipFile(output, "w") as contents:
        # A photo's files are stored before its row, so every row in the copy finds them.
        databases.copy_out(working / DATABASE)
        with databases.opened(working / DATABASE) as copy:
            names = unsaved_photos.photo_names(copy)
        manifest = {"format": _FORMAT, "made_at": timezone.now().isoformat(timespec="seconds")}
        contents.writestr(_MANIFEST, json.dumps(manifest))
        for name, content in keys.own_keys().items():
            contents.writestr(name, content)
        contents.write(working / DATABASE, DATABASE, ZIP_DEFLATED)
        for name in names:
            try:
                with default_storage.open(name) as file, contents.open(PHOTOS + name, "w") as entry:
                    shutil.copyfileobj(file, entry)
            except FileNotFoundError:
                lost.append(name)
    return lost


def check_zip(contents: ZipFile) -> datetime.datetime:
    """Returns when it was made. Raises BackupError."""
    names = contents.namelist()
    if JOURNAL in names:
        words = _(
            "The file is an archive of one journal. "
            "Import it on the journal’s page, or with `tallynight import_plays`."
        )
        raise BackupError(words)
    if missing := [name for name in (_MANIFEST, DATABASE, keys.SECRET) if name not in names]:
        words = _("The file is not a Tallynight backup: it has no %(part)s.")
        raise BackupError(words % {"part": missing[0]})
    if sum(e.file_size for e in contents.infolist()) > shutil.disk_usage(settings.DATA_DIR).free:
        words = _("The backup holds more than there is room for in %(folder)s.")
        raise BackupError(words % {"folder": settings.DATA_DIR})
    if damaged := contents.testzip():
        words = _("The backup is damaged: %(part)s fails its checksum.")
        raise BackupError(words % {"part": damaged})
    try:
        manifest = json.loads(contents.read(_MANIFEST))
        if manifest["format"] != _FORMAT:
            raise from_the_future()
        return datetime.datetime.fromisoformat(manifest["made_at"]).astimezone(datetime.UTC)
    except (ValueError, KeyError, TypeError) as error:
        words = _("The backup is damaged: %(part)s cannot be read.")
        raise BackupError(words % {"part": _MANIFEST}) from error
