"""Opens a backup of any kind: a zip, an automatic copy, or a bare copy of the database."""

import datetime
import shutil
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from zipfile import ZipFile

from django.conf import settings
from django.core.files.base import File
from django.core.files.storage import default_storage
from django.db import connection
from django.utils.translation import gettext as _

from scorepad.backups import keys, listing, zips
from scorepad.backups.checking import BackupError, check_database
from scorepad.backups.contents import Contents, contents_of
from scorepad.backups.making import link_or_copy
from scorepad.system.scratch import scratch
from scorepad.transfer.readers.detect import ZIP_ERRORS


@dataclass(frozen=True)
class Backup:
    """A backup that has passed every check."""

    database: Path  # This is a copy, in a scratch folder.
    photo_names: list[str]
    made_at: datetime.datetime | None
    keys: keys.Keys
    zipped: ZipFile | None = None
    photo_folder: Path | None = None

    def contents(self) -> Contents:
        with closing(sqlite3.connect(self.database)) as copy:
            return contents_of(copy.cursor())

    def lost_files(self) -> list[str]:
        """The names of the photos' files that neither it nor this server has."""
        zipped = set(self.zipped.namelist()) if self.zipped else set()
        return [
            name
            for name in self.photo_names
            if zips.PHOTOS + name not in zipped
            and not (self.photo_folder and (self.photo_folder / name).exists())
            and not default_storage.exists(name)
        ]

    def count_lost_photos(self) -> int:
        """Of the photos that `contents` counts."""
        with closing(sqlite3.connect(self.database)) as copy:
            rows = copy.execute("SELECT original FROM journal_photo WHERE deleted_at IS NULL")
            return len({name for (name,) in rows} & {*self.lost_files()})

    def restore_photos(self) -> None:
        """It only adds files, so the journal that is here stays whole."""
        if self.zipped:
            _unzip_photos(self.zipped, self.photo_names)
        elif self.photo_folder:
            for name in self.photo_names:
                source, target = self.photo_folder / name, Path(default_storage.path(name))
                if source.exists() and not target.exists():
                    link_or_copy(source, target, self.database.parent)


def database_if_data_folder(path: Path) -> Path:
    """People may name a whole data folder, as on a lost computer's disk."""
    return path / zips.DATABASE if (path / zips.DATABASE).is_file() else path


@contextmanager
def open_backup(path: Path, taken_from: Path | None = None) -> Iterator[Backup]:
    """Raises BackupError. A database that was `taken_from` elsewhere has its photos there."""
    _refuse_the_live_database(path)
    with path.open("rb") as file, scratch(settings.DATA_DIR) as working:
        database = working / zips.DATABASE
        if file.read(6) == b"SQLite" or (taken_from or path).suffix == ".sqlite3":
            copy_with_its_log(path, database)
            yield _bare_copy(database, taken_from or path)
            return
        try:
            zipped = ZipFile(file)
            made_at = zips.check_zip(zipped)
        except ZIP_ERRORS as error:
            raise BackupError(_("The file is not a zip, or is damaged or incomplete.")) from error
        zipped.extract(zips.DATABASE, working)
        found = {name: zipped.read(name) for name in keys.FILE_NAMES if name in zipped.namelist()}
        yield Backup(database, check_database(database), made_at, found, zipped)


def copy_with_its_log(source: Path, target: Path) -> None:
    """A killed server's latest changes are in the log beside its database. Raises BackupError."""
    _refuse_the_live_database(source)
    shutil.copyfile(source, target)
    if Path(f"{source}-wal").exists():
        shutil.copyfile(f"{source}-wal", f"{target}-wal")
        # If it is damaged, the check that follows says so.
        with suppress(sqlite3.Error), closing(sqlite3.connect(target)) as copy:
            copy.execute("PRAGMA journal_mode=DELETE")


def _refuse_the_live_database(path: Path) -> None:
    """Closing that file would take SQLite's locks on it away from this process."""
    live = Path(connection.settings_dict["NAME"])
    if connection.vendor == "sqlite" and live.exists() and path.samefile(live):
        raise BackupError(_("That is this server’s own journal, and not a backup."))


def _bare_copy(database: Path, place: Path) -> Backup:
    """An automatic copy and a data folder's database have their photos and keys beside them.

    A copy that a restore kept has only its keys.
    """
    is_in_its_folder = listing.copy_at(place) is not None or place.name == zips.DATABASE
    found = {}
    for name in keys.FILE_NAMES:
        file = place.with_name(name) if is_in_its_folder else listing.key_beside(place, name)
        if file.exists():
            found[name] = file.read_bytes()
    photo_folder = place.with_name(listing.PHOTOS) if is_in_its_folder else None
    made_at = listing.time_in(place.name)
    return Backup(database, check_database(database), made_at, found, photo_folder=photo_folder)


def _unzip_photos(zipped: ZipFile, names: list[str]) -> None:
    sizes = {entry.filename: entry.file_size for entry in zipped.infolist()}
    for name in names:
        size = sizes.get(zips.PHOTOS + name)
        if size and not (default_storage.exists(name) and default_storage.size(name) == size):
            default_storage.delete(name)
            with zipped.open(zips.PHOTOS + name) as entry:
                default_storage.save(name, File(entry))
