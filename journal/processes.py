"""Runs one of our modules in a child process, whose memory or crash cannot harm the server."""

import os
import subprocess
import sys
import threading
from pathlib import Path
from typing import Any, NoReturn

# A child starts here, so that it imports this copy of the code and nothing from the host's folder.
PROJECT_FOLDER = Path(__file__).parent.parent


def run_module(module: str, *arguments: str, **options: Any) -> subprocess.CompletedProcess[Any]:
    """Waits for the child. The options are those of `subprocess.run`."""
    command = [sys.executable, "-m", module, *arguments]
    return subprocess.run(command, cwd=PROJECT_FOLDER, **options)  # noqa: S603


def start_module(module: str, *arguments: str) -> None:
    """Returns at once. A thread waits for the child, so that it leaves no zombie."""
    command = [sys.executable, "-m", module, *arguments]
    child = subprocess.Popen(command, cwd=PROJECT_FOLDER, stdout=subprocess.DEVNULL)  # noqa: S603
    threading.Thread(target=child.wait, daemon=True).start()


def start_afresh(*more_arguments: str) -> NoReturn:
    """Runs this process's own command again in its place, so that it forgets all that it loaded."""
    command = [sys.executable, *sys.orig_argv[1:], *more_arguments]
    sys.stdout.flush()
    if sys.platform == "win32":  # There, `execv` would hand the window back to the launcher.
        sys.exit(subprocess.call(command))  # noqa: S603
    os.execv(sys.executable, command)  # noqa: S606
