"""`tallynight export_games` writes a journal's shelf as CSV."""

import sys
from contextlib import nullcontext
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandParser

from scorepad.backups.upgrades import upgrade
from scorepad.management.files import whole_file
from scorepad.management.groups import add_group_option, group_called
from scorepad.transfer.exporting.games_csv import write_games


class Command(BaseCommand):
    help = "Write a journal's games as CSV, with their copies and ratings."
    requires_system_checks = ()

    def add_arguments(self, parser: CommandParser) -> None:
        add_group_option(parser)
        parser.add_argument(
            "--output", type=Path, metavar="FILE", help="where to write (default: standard output)"
        )

    def handle(self, *, group: str, output: Path | None, **options: Any) -> None:
        upgrade()
        journal = group_called(group)
        with whole_file(output) if output else nullcontext(sys.stdout.buffer) as file:
            write_games(journal, file)
