"""Where the automatic copies are, and what each holds.

The backups folder has a folder for each server. That holds the copies of its database, its
keys, each of its photos once, and the path of its data folder. Earlier releases wrote `daily-`
copies, the secret and the photos straight into the backups folder, and those are read alike.
"""

import datetime
import hashlib
import os
import sqlite3
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from django.conf import settings

from journal import host_choices
from journal.models import Group
from scorepad.backups import places
from scorepad.backups.contents import Contents, contents_of_file

NAME = "copy-%Y-%m-%d-%H%M%S.sqlite3"  # In UTC.
_OLDER_NAME = "daily-%Y-%m-%d.sqlite3"
KEPT_TIME = "%Y%m%d-%H%M%S"  # It begins the name of a copy from before an upgrade or a restore.
DATA_FOLDER, PHOTOS, SERVER_FOLDERS = "data-folder", "photos", "server-*"


@dataclass(frozen=True)
class Copy:
    path: Path
    made_at: datetime.datetime

    @cached_property
    def contents(self) -> Contents | None:
        """It is None if the file cannot be read."""
        with suppress(sqlite3.Error):
            return contents_of_file(self.path)
        return None

    @property
    def plays(self) -> int:
        return self.contents.plays if self.contents else 0

    @property
    def is_empty(self) -> bool:
        return self.contents is not None and self.contents.is_empty

    @property
    def kept_before(self) -> str:
        """It is "migrating" or "restoring", or nothing for an automatic copy."""
        return self.path.stem.partition("-before-")[2]

    @property
    def data_folder(self) -> Path | None:
        """The data folder that it is a copy of, if its own folder says."""
        with suppress(OSError):
            return Path(os.fsdecode(self.path.with_name(DATA_FOLDER).read_bytes()))
        return None


def chosen_folder() -> Path | None:
    chosen = settings.BACKUPS_DIR or host_choices.BACKUPS_FOLDER.read()
    return Path(chosen) if chosen else None


def choose_folder(folder: Path) -> None:
    """The default counts as no choice, so that it is made again if someone deletes it."""
    host_choices.BACKUPS_FOLDER.write("" if folder == settings.DEFAULT_BACKUPS_DIR else str(folder))


def backups_folder() -> Path:
    return chosen_folder() or Path(settings.DEFAULT_BACKUPS_DIR)


def kept_folder() -> Path:
    """It has a copy of the database from before each upgrade and each restore."""
    return Path(settings.DATA_DIR, "backups")


def key_beside(kept: Path, name: str) -> Path:
    return kept.with_name(f"{kept.stem}.{name}")


def own_folder(parent: Path | None = None) -> Path:
    """A server that is set up afresh gets a new folder. Restored in place, it has its old one."""
    first_journal = Group.objects.order_by("pk").values_list("uid", flat=True).first()
    server = f"{settings.DATA_DIR.resolve()}\n{settings.SECRET_KEY}\n{first_journal}"
    name = f"server-{hashlib.sha256(os.fsencode(server)).hexdigest()[:10]}"
    return (parent or backups_folder()) / name


def copy_at(path: Path) -> Copy | None:
    """Returns None unless the file is named as an automatic copy is."""
    made_at = _parsed(path.name, NAME) or _parsed(path.name, _OLDER_NAME)
    return Copy(path, made_at) if made_at else None


def time_in(file_name: str) -> datetime.datetime | None:
    """When a copy of any kind was made, if its name says."""
    copy = copy_at(Path(file_name))
    return copy.made_at if copy else _parsed(file_name.partition("-before-")[0], KEPT_TIME)


def _parsed(text: str, pattern: str) -> datetime.datetime | None:
    with suppress(ValueError):
        return datetime.datetime.strptime(text, pattern).replace(tzinfo=datetime.UTC)
    return None


def copies_in(folder: Path) -> list[Copy]:
    """Returns the copies of every server in the folder, the newest first."""
    paths: list[Path] = []
    with suppress(OSError):  # A failing disk must stop neither a start nor a page.
        paths = [*folder.glob("*.sqlite3"), *folder.glob(f"{SERVER_FOLDERS}/*.sqlite3")]
    return sorted(filter(None, map(copy_at, paths)), key=lambda copy: copy.made_at, reverse=True)


def newest_of_each_server(folder: Path) -> list[Copy]:
    """Counts only the copies that can be read and are not empty. The newest comes first."""
    newest: dict[Path, Copy] = {}
    for copy in copies_in(folder):
        if copy.path.parent not in newest and copy.contents and not copy.is_empty:
            newest[copy.path.parent] = copy
    return [*newest.values()]


def usual_folders() -> list[Path]:
    """Where copies may be found unasked. On a new computer, nothing says where they went."""
    return [*dict.fromkeys([backups_folder(), *(place.folder for place in places.places())])]


def copies_to_offer(folder: Path | None = None) -> list[Copy]:
    """The copies in that folder, or else all that can be found, by folder and newest first."""
    if folder:
        found = copies_in(folder) or copies_in(folder / settings.DEFAULT_BACKUPS_DIR.name)
    else:
        found = [copy for each in usual_folders() for copy in copies_in(each)]
        for path in kept_folder().glob("*.sqlite3"):
            if made_at := time_in(path.name):
                found.append(Copy(path, made_at))
    useful = [copy for copy in found if copy.contents and not copy.is_empty]
    useful.sort(key=lambda copy: copy.made_at, reverse=True)
    folders = [copy.path.parent for copy in useful]
    return sorted(useful, key=lambda copy: folders.index(copy.path.parent))
