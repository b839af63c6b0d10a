"""A checked copy of the database for each day and, on another disk, each photo once."""

import datetime
import os
import shutil
from collections.abc import Callable, Collection
from pathlib import Path

from django.conf import settings
from django.core.files.base import ContentFile, File
from django.core.files.storage import default_storage

from scorepad._scratch import scratch
from scorepad.backups import databases
from scorepad.backups.zips import _check_database

_NAME = "daily-%Y-%m-%d.sqlite3"
# How many of each are kept: the latest copy of each day, week and month.
_PERIODS: list[tuple[int, Callable[[datetime.date], object]]] = [
    (7, lambda day: day),
    (4, lambda day: day.isocalendar()[:2]),
    (12, lambda day: (day.year, day.month)),
]


def folder() -> Path:
    return Path(settings.BACKUPS_DIR or settings.DATA_DIR / "backups")


def copies(place: Path) -> dict[datetime.date, Path]:
    """The newest first."""
    paths = sorted(place.glob("daily-????-??-??.sqlite3"), reverse=True)
    return {datetime.date.fromisoformat(path.stem.removeprefix("daily-")): path for path in paths}


def write_copy(today: datetime.date) -> Path:
    """Raises OSError if the other disk is not there, rather than filling this one."""
    place = folder()
    if not settings.BACKUPS_DIR:
        place.mkdir(exist_ok=True)
    with scratch(place, ".tallynight-") as working:
        partial = working / "copy"
        partial.touch(mode=0o600)
        databases.copy_out(partial)
        photo_names = _check_database(partial)
        if settings.BACKUPS_DIR:  # First, so that no copy names a photo that is not there.
            for name in photo_names:
                if not (place / "photos" / name).exists() and default_storage.exists(name):
                    with default_storage.open(name) as photo:
                        _put(photo, working, place / "photos" / name)
            _put(ContentFile(settings.SECRET_KEY.encode()), working, place / "secret")
        path = _settle(partial, place / today.strftime(_NAME))
    existing = copies(place)
    for day in existing.keys() - worth_keeping(existing):
        existing[day].unlink()
    return path


def worth_keeping(days: Collection[datetime.date]) -> set[datetime.date]:
    kept = set()
    for count, period_of in _PERIODS:
        latest = {period_of(day): day for day in sorted(days)}
        kept.update(sorted(latest.values())[-count:])
    return kept


def restore_files(place: Path, photo_names: Collection[str]) -> None:
    for name in photo_names:
        if (place / "photos" / name).exists() and not default_storage.exists(name):
            with (place / "photos" / name).open("rb") as photo:
                default_storage.save(name, File(photo))


def _put(file: "File[bytes]", working: Path, path: Path) -> None:
    (partial := working / "file").touch(mode=0o600)
    with partial.open("wb") as copy:
        shutil.copyfileobj(file, copy)
    path.parent.mkdir(parents=True, exist_ok=True)
    _settle(partial, path)


def _settle(partial: Path, path: Path) -> Path:
    with partial.open("ab") as file:
        os.fsync(file.fileno())
    return partial.replace(path)
