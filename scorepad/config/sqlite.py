"""Checkpoints that no write can overlap.

SQLite up to 3.51.2 can lose a commit that resets the write-ahead log just as another connection
begins a checkpoint: https://sqlite.org/wal.html#walresetbug. Its automatic checkpoints take no
write lock, so they are turned off. The one that it makes as the last connection closes is safe,
since that has the database to itself.
"""

import sqlite3
import time
from contextlib import closing, suppress
from pathlib import Path
from typing import Any

LOG_BYTES = 4_000_000  # About where SQLite itself would make a checkpoint.
_TRIES_TO_EMPTY_LOG = 20
_WIPE_OVERDUE_SECONDS = 60  # Until then, whoever noted that a wipe is due may be at it.


class CheckpointingConnection(sqlite3.Connection):
    def __init__(self, database: str | Path, **options: Any) -> None:
        super().__init__(database, **options)
        self._path = database
        self._wipe_note = Path(f"{database}-unwiped")
        self.execute("PRAGMA wal_autocheckpoint=0")
        self.execute("PRAGMA secure_delete=ON")  # Only some builds of SQLite do so unasked.
        # The log's file is cut back as it is reset, so its size tells when a checkpoint is due.
        self.execute(f"PRAGMA journal_size_limit={LOG_BYTES}")

    def commit(self) -> None:
        super().commit()
        # The commit stands. If another writer got in, or the disk is full, a later one tries again.
        with suppress(sqlite3.OperationalError, OSError):
            if Path(f"{self._path}-wal").stat().st_size > LOG_BYTES:
                _checkpoint(self._path)
        with suppress(OSError):  # Mostly there is no note.
            if time.time() - self._wipe_note.stat().st_mtime >= _WIPE_OVERDUE_SECONDS:
                self.wipe_free_space()

    def note_wipe_due(self) -> None:
        """If a kill or a long read then keeps the wipe from ending, a later commit does it."""
        with suppress(OSError):  # Someone may be erasing because the disk is full.
            self._wipe_note.touch()

    def wipe_free_space(self) -> None:
        """Leaves nothing readable of rows that were deleted, in the database or in its log.

        `secure_delete` misses what a page kept as rows moved, and all from before it was on.
        """
        self.note_wipe_due()
        with suppress(sqlite3.OperationalError):  # The disk may have no room for a second copy.
            self.execute("VACUUM")
        for _ in range(_TRIES_TO_EMPTY_LOG):
            with suppress(sqlite3.OperationalError):
                if _empty_log(self._path):
                    self._wipe_note.unlink(missing_ok=True)
                    return
            time.sleep(0.1)


def _empty_log(path: str | Path) -> bool:
    """The first write after a whole checkpoint starts the log afresh, unless someone reads it.

    A TRUNCATE checkpoint has the same fault as a FULL one.
    """
    _checkpoint(path)
    with closing(sqlite3.connect(path, timeout=0)) as writer:
        writer.execute("PRAGMA journal_size_limit=0")
        (version,) = writer.execute("PRAGMA user_version").fetchone()
        writer.execute(f"PRAGMA user_version={version}")  # This writes one page, as it was.
        (page_bytes,) = writer.execute("PRAGMA page_size").fetchone()
        return bool(Path(f"{path}-wal").stat().st_size < 2 * page_bytes)


def _checkpoint(path: str | Path) -> None:
    """One connection holds the write lock, which all threads and processes heed, for the other.

    A FULL checkpoint would not do: if it cannot get that lock, it goes on without it.
    """
    with (
        closing(sqlite3.connect(path, timeout=0)) as holder,
        closing(sqlite3.connect(path, timeout=0)) as worker,
    ):
        worker.execute("PRAGMA synchronous=FULL")
        holder.execute("BEGIN IMMEDIATE")
        worker.execute("PRAGMA wal_checkpoint(PASSIVE)")
