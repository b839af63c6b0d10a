"""What the server does unasked: backups, announcing its address, and clearing up."""

import datetime
import logging
import threading
from collections.abc import Callable
from contextlib import closing
from pathlib import Path
from typing import NamedTuple

from django.db import connection
from django.utils import timezone

from journal.processes import run_module
from scorepad.backups import listing, places, unsaved_photos
from scorepad.backups.database_state import has_a_journal
from scorepad.backups.listing import Copy
from scorepad.backups.making import has_changed_since
from scorepad.server.local_name import local_name
from scorepad.server.network import network
from scorepad.system import jobs
from scorepad.transfer.writing.busy_imports import finish_killed_imports

_LOOK_SECONDS = 30  # It goes by the clock, so a laptop that slept catches up as it wakes.
_NETWORK_SECONDS = 5  # Phones cannot find the server until it has noticed its new address.
_BETWEEN_COPIES = datetime.timedelta(minutes=1)
_RETRY = datetime.timedelta(minutes=10)
_DAY = datetime.timedelta(days=1)
_log = logging.getLogger(__name__)


class Status(NamedTuple):
    folder: Path
    copy: Copy | None
    failure: str

    @property
    def is_late(self) -> bool:
        return self.copy is not None and timezone.now() - self.copy.made_at > 2 * _DAY

    @property
    def is_synced(self) -> bool:
        return places.is_synced(self.folder)

    @property
    def is_on_one_disk(self) -> bool:
        return (
            bool(self.copy) and not self.is_synced and places.is_on_the_journals_disk(self.folder)
        )


class Backups:
    is_on = True
    failure = ""
    _tried_at: datetime.datetime | None = None

    def status(self) -> Status:
        return Status(listing.backups_folder(), _last_copy(), self.failure)

    def make_if_due(self) -> None:
        if not (self.is_on and has_a_journal()):
            return
        now, last = timezone.now(), _last_copy()
        if last and now - last.made_at < _DAY and not has_changed_since(last.made_at):
            self.failure = ""  # A command may have made the copy that failed here.
            return
        pause = _RETRY if self.failure else _BETWEEN_COPIES
        if not self._tried_at or abs(now - self._tried_at) >= pause:
            self.failure = _copy_in_another_process()
            self._tried_at = timezone.now()
            if self.failure:
                _log.error("The backup failed: %s", self.failure)


def _last_copy() -> Copy | None:
    """Ignores a copy made while the clock was ahead, which would put off all later ones."""
    copies = listing.copies_in(listing.own_folder())
    return next((copy for copy in copies if copy.made_at <= timezone.now()), None)


def _copy_in_another_process() -> str:
    """Another process does not slow the pads down. Returns why the copy failed, if it did."""
    try:
        # It has a session of its own, or Ctrl+C would reach it too, and be reported as a failure.
        done = run_module(
            "django", "backup", "--daily", capture_output=True, text=True, start_new_session=True
        )
    except OSError as error:
        return str(error)
    cause = done.stderr.strip().rpartition("\n")[2].removeprefix("CommandError: ")
    return (cause or f"exit {done.returncode}") if done.returncode else ""


backups = Backups()

# Each is named by what the log would say that the server could not do.
Chores = dict[str, Callable[[], object]]
_has_ended = threading.Event()
_threads: list[threading.Thread] = []


def network_chores() -> Chores:
    return {
        "note its address": network.announce,
        "announce its name": lambda: local_name.point_at(network.home_url()),
    }


def folder_chores() -> Chores:
    return {
        "settle a killed import": finish_killed_imports,
        "clear away old jobs": jobs.clear_old,
        "clear away unsaved photos": lambda: unsaved_photos.sweep(int(_DAY.total_seconds())),
        "make a backup": backups.make_if_due,
    }


def begin() -> None:
    """Each kind has a thread, so that a long backup cannot hold up the server's name."""
    for arguments in (
        (network_chores(), 0, _NETWORK_SECONDS),
        (folder_chores(), _LOOK_SECONDS, _LOOK_SECONDS),
    ):
        _threads.append(threading.Thread(target=_repeat, args=arguments, daemon=True))
        _threads[-1].start()


def end() -> None:
    """Waits for any chore that is under way."""
    _has_ended.set()
    for thread in _threads:
        thread.join()
    local_name.withdraw()


def _repeat(chores: Chores, first_pause: float, later_pauses: float) -> None:
    failing: set[str] = set()
    pause = first_pause
    while not _has_ended.wait(pause):
        do_each(chores, failing)
        pause = later_pauses


def do_each(chores: Chores, failing: set[str]) -> None:
    """A chore that fails stops no other. It is logged once, and is in `failing` until it works."""
    for name, chore in chores.items():
        try:
            with closing(connection):
                chore()
        except Exception:
            if name not in failing:
                _log.exception("The server could not %s.", name)
            failing.add(name)
        else:
            failing.discard(name)
