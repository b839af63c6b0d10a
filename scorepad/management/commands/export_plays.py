"""`tallynight export_plays` writes a journal's plays, or all of it as an archive."""

import os
import sys
from contextlib import nullcontext
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError, CommandParser
from django.db.models import Count
from django.http import QueryDict

from journal.filters.conditions import FilterError
from journal.filters.filter import Filter, refuse_other_names
from journal.models import Group, Player
from scorepad.backups.upgrades import upgrade
from scorepad.management.files import whole_file
from scorepad.management.groups import add_group_option, group_called
from scorepad.transfer.exporting.archive import write_archive
from scorepad.transfer.exporting.bgstats_file import write_bgstats
from scorepad.transfer.exporting.plays_csv import write_csv


class Command(BaseCommand):
    help = "Write a journal's plays as CSV or for BG Stats, or all of it as an archive."
    requires_system_checks = ()

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--format", choices=["csv", "bgstats", "archive"], default="csv")
        parser.add_argument(
            "--filter",
            dest="query",
            metavar="QUERY",
            help="write only the plays that match, such as 'game=Azul&player=Dev'",
        )
        parser.add_argument(
            "--owner",
            metavar="NAME",
            help="whose shelf a BG Stats file holds (default: whoever has the most copies)",
        )
        add_group_option(parser)
        parser.add_argument(
            "--output", type=Path, metavar="FILE", help="where to write (default: standard output)"
        )

    def handle(
        self,
        *,
        format: str,
        query: str | None,
        owner: str | None,
        group: str,
        output: Path | None,
        **options: Any,
    ) -> None:
        if format == "archive" and query is not None:
            raise CommandError("An archive holds the whole journal. It takes no --filter.")
        if owner is not None and (format != "bgstats" or query is not None):
            raise CommandError("Only a BG Stats file of every play takes --owner.")
        if format == "archive" and not output and sys.stdout.isatty():
            raise CommandError("An archive is a zip. Name its file with --output.")
        upgrade()
        journal = group_called(group)
        play_ids = None if query is None else [play.id for play in _filter_in(query, journal).plays]
        player = _owner_called(owner, journal) if query is None else None
        with whole_file(output) if output else nullcontext(sys.stdout.buffer) as file:
            if format == "csv":
                write_csv(journal, file, play_ids)
            elif format == "bgstats":
                write_bgstats(journal, file, play_ids, player)
            else:
                for name in write_archive(journal, file):
                    self.stderr.write(f"The file of a photo is missing, and was left out: {name}")


def _owner_called(name: str | None, journal: Group) -> Player | None:
    if name is None:
        owners = journal.players.filter(copies__isnull=False, copies__deleted_at=None)
        return owners.annotate(count=Count("copies")).order_by("-count", "pk").first()
    if player := Player.find(journal, name):
        return player
    raise CommandError(f"The journal has no player called {name}.")


def _filter_in(text: str, journal: Group) -> Filter:
    """Reads what follows the question mark in an address of the History."""
    query = QueryDict(os.fsencode(text.removeprefix("?")))
    if query.get("journal", journal.uid) != journal.uid:
        raise CommandError("That filter is of another journal. Name the journal with --group.")
    try:
        refuse_other_names(query, allowed=["journal", "sort"])
        chosen = Filter.read(journal, query)
    except FilterError as error:
        raise CommandError(str(error)) from error
    if not chosen:  # An empty shell variable must not export everything.
        raise CommandError("That filter has no value. Leave out --filter to write every play.")
    return chosen
