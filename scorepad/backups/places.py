"""The disks and synced folders of this computer, where backups would outlast its own disk."""

import os
import re
from contextlib import suppress
from enum import StrEnum
from pathlib import Path
from typing import NamedTuple

import psutil
from django.conf import settings

_WHERE_DISKS_APPEAR = ("/media/", "/run/media/", "/mnt/", "/Volumes/")
# These are under the home folder.
_SYNCED_FOLDERS = (
    "Dropbox*",
    "OneDrive*",
    "Nextcloud*",
    "ownCloud*",
    "Google Drive*",
    "iCloudDrive",
    "Sync",
    "Library/CloudStorage/*",
    "Library/Mobile Documents/com~apple~CloudDocs",
)
_WHOLE_DISK = re.compile(r"/dev/(disk\d+|nvme\d+n\d+|mmcblk\d+|[hsv]d[a-z]+|.+)")


class Kind(StrEnum):
    HOME = "home"
    DISK = "disk"
    SYNCED = "synced"


class Place(NamedTuple):
    kind: Kind
    folder: Path  # The backups folder there, which may not exist yet.

    @property
    def name(self) -> str:
        return self.folder.parent.name or str(self.folder.parent)


def places() -> list[Place]:
    """The default comes first."""
    default = Path(settings.DEFAULT_BACKUPS_DIR)
    return [
        Place(Kind.HOME, default),
        *(Place(Kind.DISK, disk / default.name) for disk in _plugged_in_disks()),
        *(Place(Kind.SYNCED, folder / default.name) for folder in _synced_folders()),
    ]


def is_synced(folder: Path) -> bool:
    return any(folder.resolve().is_relative_to(each.resolve()) for each in _synced_folders())


def is_on_the_journals_disk(folder: Path) -> bool:
    return _disk_of(folder) == _disk_of(settings.DATA_DIR)


def _plugged_in_disks() -> list[Path]:
    found = set()
    for mount in psutil.disk_partitions(all=True):
        folder = Path(mount.mountpoint)
        is_a_drive = bool(folder.drive and mount.fstype)  # An empty card reader has no type.
        if is_a_drive or f"{folder}/".startswith(_WHERE_DISKS_APPEAR):
            with suppress(OSError):
                if os.access(folder, os.W_OK) and not is_on_the_journals_disk(folder):
                    found.add(folder)
    return sorted(found)


def _synced_folders() -> list[Path]:
    home = Path(settings.DEFAULT_BACKUPS_DIR).parent
    found: list[Path] = []
    for pattern in _SYNCED_FOLDERS:
        with suppress(OSError):
            found += sorted(folder for folder in home.glob(pattern) if folder.is_dir())
    return found


def _disk_of(folder: Path) -> str | int:
    """Two partitions of one disk fail together, so the device's name counts where it has one."""
    mounts = psutil.disk_partitions(all=True)
    holding = [each for each in mounts if folder.resolve().is_relative_to(each.mountpoint)]
    nearest = max(reversed(holding), key=lambda each: len(each.mountpoint), default=None)
    disk = _WHOLE_DISK.match(nearest.device) if nearest else None
    return disk[1] if disk else folder.stat().st_dev
