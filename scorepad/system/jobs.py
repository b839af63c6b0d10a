"""Work that may take long. A long job gets a process of its own, which outlasts its page.

A job is a few files in the data folder, so its progress shows on every server process and needs no
turn at the database. Whoever runs it holds a lock, which tells a slow job from a killed one.
"""

import json
import os
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any

from django.conf import settings
from django.utils import translation
from django.utils.module_loading import import_string
from django.utils.translation import gettext as _
from filelock import FileLock, Timeout

from journal.language.sentences import Sentence, as_data, from_data, worded
from journal.processes import start_module
from scorepad.system.error_kinds import status_for

_STARTING_SECONDS = 60
_KEPT_SECONDS = 24 * 60 * 60


class JobError(Exception):
    """Says why, to the person who asked. A `Sentence` reaches others in their language too."""


@dataclass
class Job:
    key: str
    function: str = ""
    arguments: dict[str, Any] = field(default_factory=dict)
    state: str = ""  # Starting, running, done or failed; nothing if it was never asked for.
    done: int = 0
    total: int = 0
    problem: str = ""
    result: int | None = None  # What its function returned.
    saved_at: float = 0
    language: str | None = None  # Of whoever started it.

    @classmethod
    def find(cls, key: str) -> "Job":
        job = cls(key)
        is_locked = job._is_locked()  # First, or one that ends meanwhile would look killed.
        if job._path("json").exists():
            with suppress(FileNotFoundError), _status_lock():
                job = cls(**json.loads(job._path("json").read_text()))
            job.problem = worded(from_data(job.problem))
        is_starting = job.state == "starting" and time.time() - job.saved_at < _STARTING_SECONDS
        if job.is_under_way and not (is_locked or is_starting or job._is_locked()):
            job.state, job.problem = (
                "failed",
                _("The server stopped before it was done. Try again."),
            )
        return job

    @property
    def is_under_way(self) -> bool:
        return self.state in ("starting", "running")

    @property
    def output(self) -> Path:
        return self._path("output")

    def start(
        self, function: Callable[..., int | None], *, in_background: bool, **arguments: Any
    ) -> None:
        """Has `function` called with the job and the arguments. A second tap does nothing."""
        if self.is_under_way:
            return
        job = self.prepare(function, **arguments)
        if in_background:
            start_module("scorepad.system.job_process", self.key)
        elif error := job.run():
            raise error  # The request then answers as any other would, with the right status.

    def prepare(self, function: Callable[..., int | None], **arguments: Any) -> "Job":
        """Returns the job, ready for someone to `run`."""
        self.output.parent.mkdir(exist_ok=True)
        path = f"{function.__module__}.{function.__name__}"
        job = Job(self.key, path, arguments, "starting", language=translation.get_language())
        job._save()
        return job

    def run(self) -> Exception | None:
        """Does the work here and now, unless another thread or process has taken it.

        Returns any error that the work did not expect.
        """
        with suppress(Timeout), FileLock(self._path("lock"), timeout=5):
            if Job.find(self.key).state == "starting":
                return self._call_function()
        return None

    def _call_function(self) -> Exception | None:
        self.state = "running"
        self._save()
        unexpected = None
        try:
            with translation.override(self.language):
                self.result = import_string(self.function)(self, **self.arguments)
            self.state = "done"
        except JobError as error:
            self.state, self.problem = "failed", str(error)
        except Exception as error:
            self.state, self.problem = "failed", _explanation(error)
            unexpected = error
        self._save()
        return unexpected

    def advance(self, count: int) -> None:
        self.done += count
        if self.done >= self.total or time.time() - self.saved_at > 0.3:
            self._save()

    def remove(self) -> None:
        with _status_lock():
            for extension in ("output", "json"):
                self._path(extension).unlink(missing_ok=True)

    def _save(self) -> None:
        self.saved_at = time.time()
        partial = self._path(f"{os.getpid()}-{threading.get_ident()}")
        partial.write_text(json.dumps(asdict(self) | {"problem": as_data(self.problem)}))
        with _status_lock():
            partial.replace(self._path("json"))

    def _is_locked(self) -> bool:
        try:
            if self._path("lock").exists():
                with FileLock(self._path("lock"), timeout=0):
                    pass
        except Timeout:
            return True
        return False

    def _path(self, extension: str) -> Path:
        return Path(settings.DATA_DIR, "jobs", f"{self.key}.{extension}")


def _status_lock() -> FileLock:
    """Windows cannot replace a file while another process is reading it."""
    return FileLock(Path(settings.DATA_DIR, "jobs.lock"))


def every_job() -> list[Job]:
    keys = {path.stem for path in Path(settings.DATA_DIR, "jobs").glob("*")}
    return [Job.find(key) for key in keys]


def clear_old() -> None:
    for path in Path(settings.DATA_DIR, "jobs").glob("*"):
        if time.time() - path.stat().st_mtime > _KEPT_SECONDS:
            path.unlink()


def _explanation(error: Exception) -> Sentence:
    """The error's own words are for the server's log."""
    if isinstance(error, MemoryError):
        return Sentence("The server has too little memory to finish this.")
    match status_for(error):
        case 507:
            return Sentence("The server’s disk is full. Free some space, then try again.")
        case 503:
            return Sentence("The database is not answering. Try again in a minute.")
    return Sentence("The server could not finish this. Its window or its log says why.")
