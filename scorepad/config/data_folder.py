"""The one folder that holds the database, the photos and the secret."""

import os
import secrets
import tempfile
from pathlib import Path

import platformdirs


class DataFolderError(Exception):
    """The folder cannot be used. The message is one line, for the person who ran the command."""


def open_data_folder() -> tuple[Path, str]:
    """Return the folder and its secret, creating both on first use."""
    chosen = os.environ.get("TALLYNIGHT_DATA")
    folder = Path(chosen or platformdirs.user_data_dir("tallynight", appauthor=False))
    folder = folder.expanduser().absolute()
    secret_file = folder / "secret"
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=folder).close()
        if not secret_file.exists() or not secret_file.read_text():
            secret_file.touch(mode=0o600)
            secret_file.write_text(secrets.token_urlsafe(50))
        return folder, secret_file.read_text().strip()
    except OSError as error:
        raise DataFolderError(
            f"Cannot write to the data folder {folder} ({error.strerror}). "
            "Set TALLYNIGHT_DATA to a folder that you can write to."
        ) from error
