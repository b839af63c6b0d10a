"""What the `TALLYNIGHT_` variables choose: the data folder, the database and the address."""

import os
import secrets
import tempfile
from contextlib import AbstractContextManager, nullcontext
from importlib.util import find_spec
from pathlib import Path
from typing import Any

import dj_database_url
import platformdirs
from filelock import FileLock

from journal.addresses import as_origin
from scorepad.config.sqlite import CheckpointingConnection
from scorepad.system import identity


class SettingError(Exception):
    """A variable cannot be used. The message is one line, for the person who ran the command."""


def open_data_folder() -> tuple[Path, str]:
    """Return the folder and its secret, creating both on first use."""
    chosen = os.environ.get("TALLYNIGHT_DATA")
    folder = Path(chosen or platformdirs.user_data_dir("tallynight", appauthor=False))
    folder = folder.expanduser().absolute()
    secret_file = folder / "secret"
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=folder).close()
        with _first_use_lock(folder):
            if not secret_file.exists() or not secret_file.read_text():
                secret_file.touch(mode=0o600)
                secret_file.write_text(secrets.token_urlsafe(50))
            return folder, secret_file.read_text().strip()
    except OSError as error:
        raise SettingError(
            f"Cannot write to the data folder {folder} ({error.strerror}). "
            "Set TALLYNIGHT_DATA to a folder that you can write to."
        ) from error


def identity_of(folder: Path) -> identity.Identity:
    try:
        with _first_use_lock(folder):
            return identity.Identity.of(folder)
    except (OSError, ValueError) as error:
        raise SettingError(
            f"Cannot use {folder / identity.FILE_NAME}. Free some space if the disk is full. "
            "Otherwise copy that file from a backup, or delete it to get a new name."
        ) from error


def _first_use_lock(folder: Path) -> AbstractContextManager[object]:
    """Two processes that start at once must agree. Later there is no lock, which takes room."""
    is_used = (folder / identity.FILE_NAME).exists()
    return nullcontext() if is_used else FileLock(folder / "first-use.lock")


def chosen_database(folder: Path) -> dict[str, Any]:
    if url := os.environ.get("TALLYNIGHT_DATABASE_URL", "").strip():
        return _postgresql(url)
    return {
        "ENGINE": "django.db.backends.sqlite3",
        "NAME": folder / "tallynight.sqlite3",
        "CONN_MAX_AGE": None,
        "OPTIONS": {
            "factory": CheckpointingConnection,
            # A deferred transaction fails at once if another writer got in first; this one waits.
            "transaction_mode": "IMMEDIATE",
            "timeout": 20,
            # FULL: an edit that was acknowledged survives a power cut.
            "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL",
        },
    }


def public_url() -> str:
    """As a browser names it in `Origin`, or empty."""
    chosen = os.environ.get("TALLYNIGHT_PUBLIC_URL", "").strip()
    if not chosen:
        return ""
    if not (origin := as_origin(chosen)):
        raise SettingError(
            f"TALLYNIGHT_PUBLIC_URL is {chosen!r}. "
            "It must be like https://games.example, with the scheme and with no path."
        )
    return origin


def _postgresql(url: str) -> dict[str, Any]:
    refusal = SettingError(  # It does not quote the address, which may hold a password.
        "TALLYNIGHT_DATABASE_URL must be like postgres://user:password@host:5432/name, "
        "with any punctuation in the password percent-encoded."
    )
    try:
        database = dict(dj_database_url.parse(url, conn_max_age=None, conn_health_checks=True))
    except ValueError:
        raise refusal from None
    if database["ENGINE"] != "django.db.backends.postgresql" or not database["NAME"]:
        raise refusal
    if not find_spec("psycopg"):
        raise SettingError("PostgreSQL needs its driver. Install Tallynight as '.[postgres]'.")
    return database
