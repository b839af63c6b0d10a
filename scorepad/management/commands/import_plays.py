from argparse import ArgumentTypeError
from collections.abc import Sequence
from contextlib import ExitStack
from pathlib import Path
from typing import Any
from zoneinfo import ZoneInfo, available_timezones

from django.core.files.base import File
from django.core.management import BaseCommand, CommandError, CommandParser, call_command
from django.db import DatabaseError, transaction
from tqdm import tqdm

from journal import _archived
from journal.models import Group
from journal.models.fields import match_key
from scorepad.management.groups import add_group_option, group_called
from scorepad.models import Import
from scorepad.transfer.files import read_files
from scorepad.transfer.planning import Plan
from scorepad.transfer.readers.headers import ROLES
from scorepad.transfer.reading import CHOICES, Options, Question, Reading, TransferError
from scorepad.transfer.reports import Report
from scorepad.transfer.writing import carry_out

_ANSWERS = {
    "game": "the game, for a spreadsheet that does not name it",
    "cells": "what the cells under each player's name are",
    "date_order": "whether the day, the month or the year comes first",
    "decimal_mark": "which mark starts the decimals of a score",
    "worksheet": "which worksheet of a workbook to read, or all",
    "encoding": "the text's encoding, such as cp1250, if its accents come out wrong",
}


class Command(BaseCommand):
    help = "Add the plays in BG Stats, BoardGameGeek, spreadsheet or Tallynight files."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("files", nargs="+", type=Path, metavar="FILE")
        add_group_option(parser)
        parser.add_argument("--dry-run", action="store_true", help="report, but add nothing")
        for option, words in _ANSWERS.items():
            parser.add_argument(_flag(option), default="", choices=CHOICES.get(option), help=words)
        parser.add_argument(
            "--column",
            action="append",
            default=[],
            type=_role_and_header,
            metavar="ROLE=HEADER",
            help=f"what a spreadsheet's column holds: {', '.join(ROLES)}",
        )

    def handle(self, *, files: list[Path], group: str, dry_run: bool, **options: Any) -> None:
        try:
            call_command("migrate", verbosity=0)
            with ExitStack() as stack:
                journal = group_called(group) if Group.objects.exists() else Group()
                opened = [File(stack.enter_context(path.open("rb")), path.name) for path in files]
                readings = _read(opened, journal, options)
                if not journal.pk:  # So that a dry run or a failure leaves no empty journal.
                    stack.enter_context(transaction.atomic())
                    _found(journal, group, readings)
                    transaction.on_commit(lambda: self.stdout.write(f"Created “{journal}”."))
                plan = Plan(journal, readings)
                if not dry_run:
                    self._write(plan, files, is_quiet=not options["verbosity"])
                elif transaction.get_connection().in_atomic_block:
                    transaction.set_rollback(True)
        except TransferError as error:
            raise CommandError(error) from error
        except OSError as error:
            raise CommandError(
                f"{error.filename or 'Nothing was added'}: {error.strerror}."
            ) from error
        except DatabaseError as error:
            raise CommandError(f"Nothing was added: {error}.") from error
        self._print(plan.report, "Would add" if dry_run else "Added")

    def _write(self, plan: Plan, files: list[Path], is_quiet: bool) -> None:
        if plan.report.additions():
            source = Import(group=plan.group, file_names=[path.name for path in files])
            total = len(plan.plays) + len(plan.photos)
            bar = tqdm(total=total, desc="Importing", unit="", disable=is_quiet)
            with bar, _archived.uncapped():
                carry_out(plan, source, bar.update)

    def _print(self, report: Report, verb: str) -> None:
        self.stdout.write(f"{verb} {report.summary()}.")
        if report.already_here:
            self.stdout.write(f"Already in the journal, and left alone: {report.already_here:,}.")
        for which, why in report.left_out:
            self.stdout.write(f"Left out: {which}: {why}.")
        for remark in report.remarks:
            self.stdout.write(remark)


def _read(files: Sequence["File[bytes]"], group: Group, options: dict[str, Any]) -> list[Reading]:
    columns = {header: role for role, header in options["column"]}
    answers = {option: options[option] for option in _ANSWERS}
    readings = read_files(
        files, Options(zone=ZoneInfo(group.time_zone), columns=columns, **answers)
    )
    headers = {match_key(c.header): c.header for reading in readings for c in reading.columns}
    for header in columns:
        if headers and match_key(header) not in headers:
            raise TransferError(
                f"No column is “{header}”. There are {', '.join(headers.values())}."
            )
    if asked := [f"{r.name}: {_with_option(q)}" for r in readings for q in r.questions]:
        raise TransferError("\n".join(asked))
    return readings


def _found(group: Group, name: str, readings: Sequence[Reading]) -> None:
    """An archive names the new journal, and says where in the world it is."""
    log = readings[0].log
    group.name = (name or log.name or group.name)[:100]
    if log.time_zone in available_timezones():
        group.time_zone = log.time_zone
    group.save()


def _with_option(question: Question) -> str:
    choices = "|".join(question.choices) or "NAME"
    return f"{question.text} Say so with {_flag(question.option)} {choices}"


def _flag(option: str) -> str:
    return "--" + option.replace("_", "-")


def _role_and_header(text: str) -> tuple[str, str]:
    role, _, header = (part.strip() for part in text.partition("="))
    if role.lower() not in ROLES or not header:
        raise ArgumentTypeError(f"{text!r} is not ROLE=HEADER. The roles are {', '.join(ROLES)}")
    return role.lower(), header
