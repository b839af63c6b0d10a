"""Hashes and compresses the scripts, styles and pictures, unless they are as at the last start."""

import hashlib
from importlib import metadata
from pathlib import Path

from django.conf import settings
from django.contrib.staticfiles import finders
from django.core.management import call_command


def collect_if_changed() -> None:
    mark, sources = Path(settings.STATIC_ROOT, ".sources"), _hash_of_sources()
    if mark.exists() and mark.read_bytes() == sources:
        return
    mark.unlink(missing_ok=True)  # If it is killed now, the next start collects them again.
    call_command("collectstatic", interactive=False, verbosity=0)
    mark.write_bytes(sources)


def _hash_of_sources() -> bytes:
    found = {name: storage for finder in finders.get_finders() for name, storage in finder.list([])}
    digest = hashlib.sha256(metadata.version("tallynight").encode())
    for name, storage in sorted(found.items()):
        digest.update(name.encode() + Path(storage.path(name)).read_bytes())
    return digest.hexdigest().encode()
