"""`tallynight restore`: puts a backup back."""

import sqlite3
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError, CommandParser
from django.db import DatabaseError
from django.utils.translation import gettext as _

from scorepad.backups.database_state import journals_place
from scorepad.backups.opening import database_if_data_folder
from scorepad.backups.restoring import RestoreError, restore, restore_newest
from scorepad.system.scratch import SERVING, count_in_use


class Command(BaseCommand):
    help = "Put back the newest copy, or a given zip, copy, folder of copies or data folder."
    requires_system_checks = ()

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", nargs="?", type=Path, metavar="FILE")
        parser.add_argument(
            "--overwrite", action="store_true", help="replace the journals that are here"
        )

    def handle(self, *, file: Path | None, overwrite: bool, **options: Any) -> None:
        if count_in_use(settings.DATA_DIR, SERVING):
            raise CommandError(_("The server is running. Stop it first. Nothing was changed."))
        try:
            file = database_if_data_folder(file) if file else None
            if file is None or file.is_dir():
                done = restore_newest(file, overwrite=overwrite, say=self.stdout.write)
            else:
                done = restore(file, overwrite=overwrite, say=self.stdout.write)
        except RestoreError as error:
            raise CommandError(error) from error
        except OSError as error:
            place = error.filename or file or settings.DATA_DIR
            raise CommandError(f"{place}: {error.strerror}.") from error
        except (DatabaseError, sqlite3.Error) as error:
            raise CommandError(f"Cannot restore the database: {error}.") from error
        for name in done.lost_files:
            self.stderr.write(f"The file of a photo is missing: {name}")
        words = _("Restored %(contents)s from %(file)s to %(place)s. Start the server afresh.")
        values = {"contents": done.contents, "file": done.path, "place": journals_place()}
        self.stdout.write(words % values)
