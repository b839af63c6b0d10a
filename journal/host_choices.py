"""What the host has chosen on a page. Each choice is a file in the data folder.

They belong to the computer, so no backup holds them and a restore leaves them alone.
"""

import os
from dataclasses import dataclass
from pathlib import Path

from django.conf import settings

from journal.whole_files import write_whole


@dataclass(frozen=True)
class Choice:
    file_name: str

    def read(self) -> str:
        """It is empty if nothing was chosen."""
        try:
            return os.fsdecode(self._path().read_bytes())
        except FileNotFoundError:
            return ""

    def write(self, text: str) -> None:
        write_whole(self._path(), os.fsencode(text))

    def _path(self) -> Path:
        return Path(settings.DATA_DIR, self.file_name)


HOME_ADDRESS = Choice("chosen-address")
BACKUPS_FOLDER = Choice("backups-folder")
PUBLIC_URL = Choice("public-url")
# The last public address that was seen to lead here. A mistyped one must get no secret links.
CHECKED_URL = Choice("public-url-checked")
