import sqlite3
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError, CommandParser
from django.db import DatabaseError, connection
from django.utils.translation import gettext as _

from scorepad._scratch import SERVING, count_in_use
from scorepad.backups import _daily, databases
from scorepad.backups.zips import BackupError, open_backup
from scorepad.management.groups import has_a_journal, journals_place


class Command(BaseCommand):
    help = "Put back a zip, a copy of the database, or a folder of daily copies."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path, metavar="FILE")
        parser.add_argument(
            "--overwrite", action="store_true", help="replace the journals that are here"
        )

    def handle(self, *, file: Path, overwrite: bool, **options: Any) -> None:
        if count_in_use(settings.DATA_DIR, SERVING):
            raise CommandError(_("The server is running. Stop it first. Nothing was changed."))
        try:
            if file.is_dir():
                file = _newest_in(file)
            with open_backup(file) as backup:
                self._make_way(overwrite)
                secret = file.parent / "secret"
                is_daily = file in _daily.copies(file.parent).values() and secret.exists()
                if is_daily:
                    _daily.restore_files(file.parent, backup.photo_names)
                lost = backup.restore()
                if is_daily:  # With it, everyone stays signed in.
                    (settings.DATA_DIR / "secret").write_bytes(secret.read_bytes())
        except BackupError as error:
            raise CommandError(f"{file} {error}. Nothing was changed.") from error
        except OSError as error:
            raise CommandError(f"{error.filename or file}: {error.strerror}.") from error
        except (DatabaseError, sqlite3.Error) as error:
            raise CommandError(f"Cannot restore the database: {error}.") from error
        for name in lost:
            self.stderr.write(f"The file of a photo is missing: {name}")
        self.stdout.write(f"Restored {file} to {journals_place()}. Start the server afresh.")

    def _make_way(self, overwrite: bool) -> None:
        refusal = CommandError(
            f"There is a journal in {journals_place()}. To replace it, add --overwrite."
        )
        try:
            if has_a_journal():
                if not overwrite:
                    raise refusal
                self.stdout.write(f"The old database is kept as {databases.keep_copy('restoring')}")
        except (DatabaseError, sqlite3.Error):
            if connection.vendor != "sqlite":
                raise
            if not overwrite:
                raise refusal from None
            self.stdout.write(f"The old database is damaged. It is in {databases.set_aside()}")


def _newest_in(folder: Path) -> Path:
    if not (copies := _daily.copies(folder)):
        raise CommandError(_("There is no daily copy in %(folder)s.") % {"folder": folder})
    return copies[max(copies)]
