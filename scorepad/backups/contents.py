"""How much a database holds. It is asked in SQL, since a copy may be of any release."""

import sqlite3
from contextlib import closing
from pathlib import Path
from typing import NamedTuple
from urllib.parse import quote

from django.db.backends.utils import CursorWrapper
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from journal.language.locales import whole_number

_QUERY = """SELECT
    (SELECT count(*) FROM journal_play WHERE deleted_at IS NULL),
    (SELECT count(*) FROM journal_photo WHERE deleted_at IS NULL),
    EXISTS (SELECT 1 FROM journal_game) OR EXISTS (SELECT 1 FROM journal_night)
"""


class Contents(NamedTuple):
    plays: int
    photos: int
    is_empty: bool  # It has at most been set up: it has no game and no night, even in Deleted.

    def __str__(self) -> str:
        plays = ngettext("%(count)s play", "%(count)s plays", self.plays)
        photos = ngettext("%(count)s photo", "%(count)s photos", self.photos)
        return _("%(plays)s and %(photos)s") % {
            "plays": plays % {"count": whole_number(self.plays)},
            "photos": photos % {"count": whole_number(self.photos)},
        }


def contents_of(cursor: CursorWrapper | sqlite3.Cursor) -> Contents:
    cursor.execute(_QUERY)
    plays, photos, is_used = cursor.fetchone()
    return Contents(plays, photos, not is_used)


def contents_of_file(path: Path) -> Contents:
    """Raises sqlite3.Error. It writes nothing beside the file."""
    with closing(sqlite3.connect(f"file:{quote(bytes(path))}?immutable=1", uri=True)) as copy:
        return contents_of(copy.cursor())
