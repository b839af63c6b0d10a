"""`tallynight backup`: the whole server as a zip, or an automatic copy now."""

import sqlite3
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError, CommandParser
from django.db import DatabaseError
from django.utils.translation import gettext as _

from scorepad.backups import databases
from scorepad.backups.database_state import has_a_journal, journals_place
from scorepad.backups.making import CopyError, make_copy
from scorepad.backups.zips import write_backup
from scorepad.management.files import whole_file


class Command(BaseCommand):
    help = "Write the whole server to one zip. It can be running meanwhile."
    requires_system_checks = ()

    def add_arguments(self, parser: CommandParser) -> None:
        which = parser.add_mutually_exclusive_group(required=True)
        which.add_argument("file", nargs="?", type=Path, metavar="FILE")
        which.add_argument(
            "--daily", action="store_true", help="make an automatic copy now, not a zip"
        )

    def handle(self, *, file: Path | None, **options: Any) -> None:
        try:
            databases.open_even_if_full()
            if not has_a_journal():
                raise CommandError(f"There is no journal in {journals_place()} to back up.")
            if file is None:
                self.stdout.write(_("Backed up to %(file)s.") % {"file": make_copy().path})
                return
            if file.resolve().parent == settings.DATA_DIR.resolve() and file.suffix != ".zip":
                raise CommandError(f"{file} could be the server's own. Choose a .zip elsewhere.")
            with whole_file(file) as output:
                lost = write_backup(output)
        except CopyError as error:
            raise CommandError(error) from error
        except (DatabaseError, sqlite3.Error) as error:
            raise CommandError(f"Cannot copy the database: {error}.") from error
        for name in lost:
            self.stderr.write(f"The file of a photo is missing, and was left out: {name}")
        self.stdout.write(f"Backed up to {file}. It holds passwords and secrets: keep it private.")
