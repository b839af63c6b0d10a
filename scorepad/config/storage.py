import os
from typing import Any

from django.conf import settings
from django.contrib.staticfiles import apps
from django.core.files.storage import FileSystemStorage
from whitenoise.storage import CompressedManifestStaticFilesStorage

from scorepad.backups import _unclaimed


class WholeFileStorage(FileSystemStorage):
    """A file is on the disk before a row names it, and half a file never keeps a disk full."""

    def _save(self, name: str, content: Any) -> str:
        if self.base_location == settings.MEDIA_ROOT:
            _unclaimed.note(name)
        try:
            name = super()._save(name, content)  # type: ignore[misc]
            with self.open(name, "ab") as file:
                os.fsync(file.fileno())
        except OSError:
            self.delete(name)
            raise
        return name


class HashedStorage(CompressedManifestStaticFilesStorage):
    """Also hashes the imports of ES modules, so that an upgrade never mixes old and new."""

    support_js_module_import_aggregation = True


class StaticFilesConfig(apps.StaticFilesConfig):
    # Unused, and their imports name files that are not there to be hashed.
    ignore_patterns = [".*", "*~", "django_htmx/ext/*", "django_htmx/*-4*"]
