"""Folders that last as long as their process. A lock in each tells the living from the killed."""

import re
import shutil
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from filelock import FileLock, Timeout

SERVING = "scratch-serving-"
_LOCK = ".lock"
_OURS = re.compile(r"(scratch-(serving-)?|\.tallynight-)[a-z0-9_]{8}")


@contextmanager
def scratch(parent: Path, prefix: str = "scratch-") -> Iterator[Path]:
    """Yields a new folder, after clearing away those that killed processes left beside it."""
    for folder in _folders(parent, prefix if prefix.startswith(".") else "scratch-"):
        if not _is_in_use(folder):
            shutil.rmtree(folder, ignore_errors=True)
    with (
        tempfile.TemporaryDirectory(dir=parent, prefix=prefix) as name,
        FileLock(Path(name, _LOCK)),
    ):
        yield Path(name)


def count_in_use(parent: Path, prefix: str) -> int:
    return len(folders_in_use(parent, prefix))


def folders_in_use(parent: Path, prefix: str) -> list[Path]:
    return [folder for folder in _folders(parent, prefix) if _is_in_use(folder)]


def _folders(parent: Path, prefix: str) -> list[Path]:
    """Only names that `tempfile` could have made, since the parent may be anybody's."""
    return [p for p in parent.glob(f"{prefix}*") if _OURS.fullmatch(p.name) and p.is_dir()]


def _is_in_use(folder: Path) -> bool:
    if not (folder / _LOCK).exists():  # Its process may not have made the lock yet.
        with suppress(OSError):
            return time.time() - folder.stat().st_mtime < 5
    try:
        with FileLock(folder / _LOCK, timeout=0):
            return False
    except (Timeout, OSError):
        return True
