"""`tallynight score_arboretum`: the card referee, with no server."""

import json
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError, CommandParser

from scorepad.rules.arboretum.cards import species_names
from scorepad.rules.arboretum.explanation import explain, outcome
from scorepad.rules.arboretum.files import TableError, score_tables, summarise
from scorepad.rules.arboretum.scoring import Table
from scorepad.rules.arboretum.warnings import find_oddities
from scorepad.transfer.formats.decoding import UnreadableTextError, decode

_MOST_BYTES = 100_000_000


class Command(BaseCommand):
    help = "Score a table of Arboretum from its cards, or one table per line."
    requires_system_checks = ()

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", help="a JSON file, or - for standard input")
        parser.add_argument("--json", action="store_true", help="print one line of JSON per table")

    def handle(self, *, file: str, **options: Any) -> None:
        scored = refused = 0
        for line, table in score_tables(_read(file)):
            if isinstance(table, TableError):
                refused += 1
                self.stderr.write(f"{file}, line {line}: refused: {table}")
                continue
            for warning in find_oddities(table.holdings, species_names()):
                self.stderr.write(f"{file}, line {line}: warning: {warning}")
            if options["json"]:
                self.stdout.write(json.dumps(summarise(table)))
            else:
                if scored:
                    self.stdout.write()
                self.stdout.write("\n".join(_explanation(table)))
            scored += 1
        if refused:
            raise CommandError(f"Refused {refused} of {scored + refused} tables.")
        if not scored:
            raise CommandError(f"{file} holds no table.")


def _read(file: str) -> str:
    try:
        with sys.stdin.buffer if file == "-" else Path(file).open("rb") as stream:
            content = stream.read(_MOST_BYTES + 1)
        if len(content) > _MOST_BYTES:
            raise CommandError(f"{file} is larger than {_MOST_BYTES // 1_000_000} MB.")
        return decode(content, "utf-8")
    except OSError as error:
        raise CommandError(f"Cannot read {file}: {error.strerror}.") from error
    except UnreadableTextError as error:
        raise CommandError(f"{file} is not UTF-8 text. Save it as UTF-8.") from error


def _explanation(table: Table) -> Iterator[str]:
    yield outcome(table)
    for score in table.scores:
        yield f"  {score.holding.name}: {score.total} ({score.species_count} species planted)"
    for account in explain(table, species_names()):
        yield f"\n{account.name}. {account.reason}"
        for path in account.paths:
            scores = "scores" if path.standing == "scored" else "has no right to score"
            way = " > ".join(map(str, path.cards))
            items = ", ".join(path.items)
            yield f"  {path.holding.name} {scores} {path.path.points}: {way} ({items})"
