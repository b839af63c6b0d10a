"""Turns a photo as a camera saved it into upright sRGB JPEGs that carry no metadata.

Each is decoded in a process of its own. A file can cost far more than its header admits, and only
a process can be held to a limit, be stopped, and give all of its memory back.
"""

import pickle
import shutil
import subprocess
import sys
import tempfile
import threading
from dataclasses import dataclass
from pathlib import Path
from typing import IO

from pillow_heif import register_heif_opener

MOST_BYTES = 50_000_000
MOST_PIXELS = 120_000_000  # Less for the kinds that cost more: see `_formats`.
TOO_COSTLY = "takes too much memory or time to read"

_MOST_MEMORY = 470_000_000
_MOST_SECONDS = 60
_one_at_a_time = threading.Lock()

register_heif_opener()


class ImageError(ValueError):
    """The message finishes a sentence that starts with the file's name."""


@dataclass(frozen=True)
class Picture:
    large: bytes
    small: bytes
    width: int
    height: int
    extension: str


def check_size(byte_count: int) -> None:
    if byte_count > MOST_BYTES:
        raise ImageError(f"is larger than {MOST_BYTES // 1_000_000} MB")


def prepare(file: IO[bytes]) -> Picture:
    with _one_at_a_time, tempfile.TemporaryFile() as copy:
        file.seek(0)
        shutil.copyfileobj(file, copy)
        copy.seek(0)
        try:
            done = subprocess.run(  # noqa: S603
                [sys.executable, "-m", "journal._renditions", str(_MOST_MEMORY)],
                cwd=Path(__file__).parent.parent,
                stdin=copy,
                stdout=subprocess.PIPE,
                timeout=_MOST_SECONDS,
            )
        except subprocess.TimeoutExpired:
            raise ImageError(TOO_COSTLY) from None
    if done.returncode not in (0, 1):  # A decoder crashed, as some do when refused memory.
        raise ImageError(TOO_COSTLY)
    done.check_returncode()  # Python itself failed, which is no fault of the photo.
    outcome: Picture | ImageError = pickle.loads(done.stdout)  # noqa: S301
    if isinstance(outcome, ImageError):
        raise outcome
    return outcome
