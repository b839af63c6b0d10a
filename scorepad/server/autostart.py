"""Has the launcher run whenever its user signs in to the computer.

A script in the data folder names the launcher and its settings. The system's own entry only runs
that script.
"""

import os
import plistlib
import shlex
import sys
import zlib
from pathlib import Path

from django.conf import settings

from journal.processes import PROJECT_FOLDER
from journal.whole_files import write_whole

_LAUNCHERS = {"win32": "Start-Windows.bat", "darwin": "Start-macOS.command"}
_SCRIPTS = {"win32": "autostart.bat", "darwin": "autostart.command"}


def is_possible() -> bool:
    """An installed command has no launcher."""
    return _launcher().exists()


def is_on() -> bool:
    return _script().exists() and _entry()[0].exists()


def turn_on(flags: list[str]) -> None:
    """Raises OSError."""
    command = [str(_launcher()), *flags, "--no-browser"]
    variables = {name: text for name, text in os.environ.items() if name.startswith("TALLYNIGHT_")}
    variables["TALLYNIGHT_DATA"] = str(settings.DATA_DIR)
    if sys.platform == "win32":
        script = _batch_file([f'set "{name}={text}"' for name, text in variables.items()], command)
    else:
        exports = [f"export {name}={shlex.quote(text)}" for name, text in variables.items()]
        script = os.fsencode("\n".join(["#!/bin/sh", *exports, f"exec sh {shlex.join(command)}\n"]))
    write_whole(_script(), script)
    _script().chmod(0o700)
    path, content = _entry()
    path.parent.mkdir(parents=True, exist_ok=True)
    write_whole(path, content)


def turn_off() -> None:
    _entry()[0].unlink(missing_ok=True)
    _script().unlink(missing_ok=True)


def _launcher() -> Path:
    return PROJECT_FOLDER / _LAUNCHERS.get(sys.platform, "Start-Linux.sh")


def _script() -> Path:
    return Path(settings.DATA_DIR, _SCRIPTS.get(sys.platform, "autostart.sh"))


def _entry() -> tuple[Path, bytes]:
    """The file that the system reads, and what it holds. Each data folder has its own."""
    name = f"tallynight-{zlib.crc32(bytes(settings.DATA_DIR)):08x}"
    system = sys.platform
    if system == "win32":
        folder = Path(os.environ["APPDATA"], "Microsoft/Windows/Start Menu/Programs/Startup")
        return folder / f"{name}.bat", _batch_file([], [str(_script())])
    if system == "darwin":
        # Terminal runs it, since Terminal is what was allowed to use the folder and the network.
        arguments = ["/usr/bin/open", "-g", str(_script())]
        agent = {"Label": name, "ProgramArguments": arguments, "RunAtLoad": True}
        return Path.home() / f"Library/LaunchAgents/{name}.plist", plistlib.dumps(agent)
    folder = Path(os.environ.get("XDG_CONFIG_HOME") or Path.home() / ".config", "autostart")
    lines = ["[Desktop Entry]", "Type=Application", "Name=Tallynight"]
    lines += [f"Path={settings.DATA_DIR}".replace("\\", "\\\\"), f"Exec=sh {_script().name}\n"]
    return folder / f"{name}.desktop", os.fsencode("\n".join(lines))


def _batch_file(lines: list[str], command: list[str]) -> bytes:
    """The code page is UTF-8, for a folder with an accent in its name."""
    run = " ".join(f'"{part}"' for part in command)
    return (
        "\r\n".join(["@echo off", "chcp 65001 >nul", *lines, run, ""]).replace("%", "%%").encode()
    )
