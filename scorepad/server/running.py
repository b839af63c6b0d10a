"""The servers that are running on this data folder: this one, and any that an upgrade replaces."""

import json
import os
import re
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from importlib import metadata
from pathlib import Path

import psutil
from django.conf import settings

from journal.processes import PROJECT_FOLDER
from scorepad.system.jobs import Job
from scorepad.system.scratch import SERVING, count_in_use, folders_in_use, scratch

_NOTE = "release.json"
_LOOK_SECONDS = 0.2


class ThisServer:
    # The flags that `tallynight launch` was given. It stays None under any other command.
    launch_flags: list[str] | None = None
    stop: Callable[[], None] | None = None  # It stays None under a WSGI server, and in the demo.
    last_job: Job | None = None

    @property
    def can_restart(self) -> bool:
        return self.stop is not None and count_in_use(settings.DATA_DIR, SERVING) == 1

    def restart_after(self, job: Job) -> None:
        """The server stops, runs the job while no request can get in, and starts afresh."""
        if self.stop and not self.last_job:
            self.last_job = job
            self.stop()


this_server = ThisServer()


def version() -> str:
    return metadata.version("tallynight")


@contextmanager
def noted_as_serving() -> Iterator[None]:
    note = json.dumps({"version": version(), "folder": str(PROJECT_FOLDER)})
    with scratch(settings.DATA_DIR, SERVING) as folder:
        (folder / _NOTE).write_text(note)
        yield


def is_an_older_one_serving() -> bool:
    return any(map(_is_older, folders_in_use(settings.DATA_DIR, SERVING)))


def stop_older_servers() -> bool:
    """Returns whether any was found. Windows kills them, which loses nothing that they saved."""
    folders = filter(_is_older, folders_in_use(settings.DATA_DIR, SERVING))
    theirs, is_found = {folder.resolve() for folder in folders}, False
    # Release 0.2 noted no process id, but every server holds a file in its folder open.
    for process in psutil.process_iter(["name"]):
        name = (process.info["name"] or "").lower()
        if process.pid != os.getpid() and name.startswith(("python", "tallynight")):
            with suppress(psutil.Error):
                if any(Path(file.path).parent in theirs for file in process.open_files()):
                    process.terminate()
                    is_found = True
    return is_found


def wait_for_older_servers() -> None:
    while is_an_older_one_serving():
        time.sleep(_LOOK_SECONDS)


def _is_older(folder: Path) -> bool:
    """The same version in another folder counts too, since someone has just chosen this one."""
    try:
        note = json.loads((folder / _NOTE).read_text())
    except (OSError, ValueError):
        return True
    is_this_code = (note["version"], note["folder"]) == (version(), str(PROJECT_FOLDER))
    return not is_this_code and _numbers(note["version"]) <= _numbers(version())


def _numbers(release: str) -> list[int]:
    return [int(number) for number in re.findall(r"\d+", release)[:3]]
