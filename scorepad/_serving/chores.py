"""What the server does unasked: the day's backup, and clearing up."""

import datetime
import logging
import subprocess
import sys
import threading
import time
from contextlib import closing, suppress
from pathlib import Path
from typing import NamedTuple

from django.conf import settings
from django.db import DatabaseError, connection
from django.utils import timezone

from scorepad import _jobs
from scorepad._serving.network import network
from scorepad.backups import _daily, _unclaimed
from scorepad.management.groups import has_a_journal
from scorepad.transfer._finishing import settle_killed

_LOOK_SECONDS = 30  # It goes by the clock, so a laptop that slept catches up as it wakes.
_RETRY = datetime.timedelta(hours=1)
_LATE = datetime.timedelta(days=2)
_DAY_SECONDS = 24 * 60 * 60


class Status(NamedTuple):
    folder: Path
    is_elsewhere: bool
    made_at: datetime.datetime | None
    failure: str

    @property
    def is_late(self) -> bool:
        return self.made_at is not None and timezone.now() - self.made_at > _LATE


class _Backups:
    failure = ""
    _tried_at: datetime.datetime | None = None

    def status(self) -> Status:
        newest = next(iter(_daily.copies(_daily.folder()).values()), None)
        made_at = None
        if newest:
            made_at = datetime.datetime.fromtimestamp(newest.stat().st_mtime, datetime.UTC)
        return Status(_daily.folder(), bool(settings.BACKUPS_DIR), made_at, self.failure)

    def make_if_due(self) -> None:
        now = timezone.now()
        if now.date() in _daily.copies(_daily.folder()):
            self.failure = ""
        elif not (self._tried_at and now - self._tried_at < _RETRY) and has_a_journal():
            self._tried_at = now
            _unclaimed.sweep(_DAY_SECONDS)
            # In a process of its own, which takes no turns with the pads at the interpreter.
            command = [sys.executable, "-m", "django", "backup", "--daily"]
            done = subprocess.run(command, capture_output=True, text=True, cwd=_ROOT)  # noqa: S603
            cause = done.stderr.strip().rpartition("\n")[2].removeprefix("CommandError: ")
            self.failure = (cause or f"exit {done.returncode}") if done.returncode else ""
            if self.failure:
                logging.getLogger(__name__).error("The daily backup failed: %s", self.failure)


_ROOT = Path(__file__).parents[2]
backups = _Backups()


def begin() -> None:
    threading.Thread(target=_keep_at_it, daemon=True).start()


def _keep_at_it() -> None:
    while True:
        time.sleep(_LOOK_SECONDS)
        with closing(connection), suppress(DatabaseError, OSError):
            network.announce()
            settle_killed()
            _jobs.clear_old()
            backups.make_if_due()
