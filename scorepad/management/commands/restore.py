import sqlite3
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError, CommandParser
from django.db import DatabaseError, connection

from scorepad.backups import databases
from scorepad.backups.zips import BackupError, open_backup
from scorepad.management.groups import has_a_journal, journals_place


class Command(BaseCommand):
    help = "Put back a backup, or a copy from the data folder's backups/. Stop the server first."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path, metavar="FILE")
        parser.add_argument(
            "--overwrite", action="store_true", help="replace the journals that are here"
        )

    def handle(self, *, file: Path, overwrite: bool, **options: Any) -> None:
        try:
            with open_backup(file) as backup:
                self._make_way(overwrite)
                lost = backup.restore()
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
