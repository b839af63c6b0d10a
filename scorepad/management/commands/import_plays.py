"""`tallynight import_plays` imports files, with options where the page would ask questions."""

import datetime
import shlex
from argparse import ArgumentTypeError
from collections.abc import Sequence
from contextlib import ExitStack
from dataclasses import replace
from pathlib import Path
from typing import Any
from zoneinfo import ZoneInfo, available_timezones

from django.conf import settings
from django.core.files.base import File
from django.core.management import BaseCommand, CommandError, CommandParser
from django.db import DatabaseError, transaction
from tqdm import tqdm

from journal.images import archived
from journal.language.folding import match_key
from journal.language.sentences import Sentence
from journal.models import Group, Membership
from scorepad.backups.upgrades import upgrade
from scorepad.management.groups import add_group_option, group_called
from scorepad.models import Import
from scorepad.models.reports import Report
from scorepad.system.scratch import scratch
from scorepad.transfer.formats.reading import (
    CHOICES,
    JOURNAL_CHOICES,
    Options,
    Question,
    Reading,
    TransferError,
)
from scorepad.transfer.planning.known_plays.differences import KINDS
from scorepad.transfer.planning.plan import Plan, make_plan
from scorepad.transfer.planning.saved_answers import to_remember
from scorepad.transfer.planning.wins import Wins, count_wins
from scorepad.transfer.readers.detect import read_files
from scorepad.transfer.spreadsheets.cells.headers import ROLES
from scorepad.transfer.writing.writer import carry_out

_OPTION_HELP = {
    "game": "the game, for a spreadsheet that does not name it",
    "cells": "what the cells under each player's name are",
    "date_order": "whether the day, the month or the year comes first",
    "decimal_mark": "which mark starts the decimals of a score",
    "worksheet": "which worksheet of a workbook to read, or all",
    "encoding": "the encoding of text that is not Unicode, such as cp1252 for Western Windows",
    "quotes": "whether a quotation mark that its row leaves open is text, or begins a cell",
    "last_row": "whether a last row that is the sum of the others is a total or a play",
    "rows": "whether a row is one person in a play, a whole play, or a game on a shelf",
    "bad_rows": "import the rest, although more than a few rows cannot be read",
    "first_place": "whether the winner's place is written as 0 or as 1",
    "result_of": "whose win or loss a row gives: first, last, everyone, or a name",
    "owner": "the player whose copies and ratings they are, in a file that has only one person's",
}
_HINTS_IF_KEPT = {
    "correction": (
        "To take the file’s version, say --corrections take. If a play was changed here too, "
        "that needs --corrections overwrite."
    ),
    "duplicate": "If those are other plays, say --duplicates add.",
}
_HINT_ON_LOOKALIKES = (
    "If those are the same plays, they need --lookalikes keep, or --lookalikes take."
)
_AS_REBUILT = Sentence(
    "These plays were scored for a journal that is not on this server. They are taken to be this "
    "one’s."
)


class Command(BaseCommand):
    help = "Add the plays and games in BG Stats, BoardGameGeek, spreadsheet or Tallynight files."
    requires_system_checks = ()

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("files", nargs="+", type=Path, metavar="FILE")
        add_group_option(parser)
        parser.add_argument("--dry-run", action="store_true", help="report, but add nothing")
        for option, words in _OPTION_HELP.items():
            parser.add_argument(_flag(option), default="", choices=CHOICES.get(option), help=words)
        parser.add_argument(
            "--date",
            type=datetime.date.fromisoformat,
            metavar="YYYY-MM-DD",
            help="the date, for a spreadsheet that has none",
        )
        parser.add_argument(
            "--corrections",
            default="keep",
            choices=("keep", "take", "overwrite", "add"),
            help="for plays that the file has corrected: keep the journal's copy, take the "
            "file's unless it was changed here, overwrite it even so, or add the file's as new",
        )
        parser.add_argument(
            "--duplicates",
            default="keep",
            choices=("keep", "add"),
            help="for plays that are here from another program: keep the one copy, or add another",
        )
        parser.add_argument(
            "--lookalikes",
            default="add",
            choices=("add", "keep", "take"),
            help="for plays that may or may not be here already: keep both, keep the journal's "
            "copy and fill its blanks, or take the file's unless it was changed here",
        )
        parser.add_argument(
            "--other-journals",
            default="",
            choices=JOURNAL_CHOICES,
            help="for plays in a phone's file that were scored for another journal: import them "
            "here, or leave them out",
        )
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
            upgrade()
            plan = self._import(files, group, dry_run, options)
        except TransferError as error:
            raise CommandError(error) from error
        except OSError as error:
            raise CommandError(
                f"{error.filename or 'Nothing was added'}: {error.strerror}."
            ) from error
        except DatabaseError as error:
            raise CommandError(f"Nothing was added: {error}.") from error
        self._print(plan.report, "Would add" if dry_run else "Added")
        if dry_run:
            self._print_wins(count_wins(plan))
        chosen = {(difference.kind, difference.choice) for difference in plan.differences}
        for kind, words in _HINTS_IF_KEPT.items():
            if (kind, "keep") in chosen:
                self.stdout.write(words)
        if dry_run and ("lookalike", "add") in chosen:
            self.stdout.write(_HINT_ON_LOOKALIKES)

    def _import(self, files: list[Path], name: str, dry_run: bool, options: dict[str, Any]) -> Plan:
        with ExitStack() as stack:
            group = group_called(name) if Group.objects.exists() else Group()
            opened = [File(stack.enter_context(path.open("rb")), path.name) for path in files]
            answers = _reading_options(group, options)
            readings = _read(opened, answers, group, options["other_journals"])
            if not group.pk:
                # In one transaction, a dry run or a failure leaves no empty journal.
                stack.enter_context(transaction.atomic())
                _create_journal(group, name, readings)
                transaction.on_commit(lambda: self.stdout.write(f"Created “{group}”."))
            choices: dict[str, str] = {kind: options.get(f"{kind}s", "") for kind in KINDS}
            plan = make_plan(group, readings, choices=choices)
            if not dry_run:
                names = [path.name for path in files]
                source = Import(file_names=names, answers=to_remember(readings, answers))
                self._write(plan, source, is_quiet=not options["verbosity"])
            elif transaction.get_connection().in_atomic_block:
                transaction.set_rollback(True)
        return plan

    def _write(self, plan: Plan, source: Import, is_quiet: bool) -> None:
        if plan.report.changes_anything:
            source.group = plan.group
            bar = tqdm(total=plan.size, desc="Importing", unit="", disable=is_quiet)
            # The folder tells a server that starts meanwhile that photos are being stored.
            with bar, archived.uncapped(), scratch(settings.DATA_DIR):
                carry_out(plan, source, bar.update)

    def _print_wins(self, wins: Wins) -> None:
        if not wins.people:
            return
        self.stdout.write("Who won, as it was read:")
        for person in wins.people:
            self.stdout.write(f"  {person.name}: {person.wins:,} of {person.plays:,}")
        if wins.more:
            self.stdout.write(f"Other people who played: {wins.more:,}.")
        if wins.without_a_winner:
            self.stdout.write(f"Plays with no winner: {wins.without_a_winner:,}.")

    def _print(self, report: Report, verb: str) -> None:
        self.stdout.write(f"{verb} {report.summary()}.")
        if report.already_here:
            self.stdout.write(f"Already in the journal, and left alone: {report.already_here:,}.")
        if report.filled:
            self.stdout.write(f"Plays that were here, and gained details: {report.filled}.")
        if report.updated:
            self.stdout.write(
                "Games, people, places, copies and ratings that were here, and are updated: "
                f"{report.updated}."
            )
        if report.corrected:
            self.stdout.write(f"Plays corrected: {report.corrected}.")
        for game, date in report.gone:
            self.stdout.write(f"{game}, {date} is no longer in the file, and stays in the journal.")
        for which, why in report.left_out:
            self.stdout.write(f"Left out: {which}: {why}.")
        for remark in report.remarks:
            self.stdout.write(remark)


def _reading_options(group: Group, options: dict[str, Any]) -> Options:
    columns = {header: role for role, header in options["column"]}
    answers = {option: str(options.get(option) or "") for option in (*_OPTION_HELP, "date")}
    owners = Membership.objects.filter(group=group.pk or 0, is_owner=True).order_by("pk")
    answers["importer"] = owners.values_list("player__name", flat=True).first() or ""
    answers["journal"] = group.uid if group.pk else ""
    return Options(zone=ZoneInfo(group.time_zone), columns=columns, other_journals={}, **answers)


def _read(
    files: Sequence["File[bytes]"], options: Options, group: Group, other_journals: str
) -> list[Reading]:
    """Refuses files that still have a question, since nobody is there to answer it."""
    readings = read_files(files, options)
    others = [q.about for r in readings for q in r.questions if q.option == "other_journals"]
    if others and (other_journals or _may_be_rebuilt(group, readings)):
        answers = dict.fromkeys(others, other_journals or "import")
        readings = read_files(files, replace(options, other_journals=answers))
        if not other_journals:
            next(reading for reading in readings if reading.journals).remarks.append(_AS_REBUILT)
    headers = {match_key(c.header): c.header for reading in readings for c in reading.columns}
    for header in options.columns:
        if headers and match_key(header) not in headers:
            raise TransferError(
                f"No column is “{header}”. There are {', '.join(headers.values())}."
            )
    if asked := [
        f"{r.name}: {_question_with_its_option(q)}" for r in readings for q in r.questions
    ]:
        raise TransferError("\n".join(asked))
    for reading in readings:
        if reading.columns and reading.left_out and not reading.log.plays:
            row, why = reading.left_out[0]
            raise TransferError(f"{reading.name}: No row could be read. {row}: {why}.")
    return readings


def _may_be_rebuilt(group: Group, readings: Sequence[Reading]) -> bool:
    """A journal that was rebuilt from an archive has a new id, and a phone still has the old."""
    journals = [journal for reading in readings for journal in reading.journals.items()]
    uids = {uid for uid, _name in journals}
    return (
        len(uids) == 1
        and all(match_key(name) in ("", match_key(group.name)) for _uid, name in journals)
        and not Group.objects.filter(uid__in=uids).exists()
    )


def _create_journal(group: Group, name: str, readings: Sequence[Reading]) -> None:
    """An archive names the new journal, and says where in the world it is."""
    log = readings[0].log
    group.name = (name or log.name or group.name)[:100]
    if log.time_zone in available_timezones():
        group.time_zone = log.time_zone
    group.save()


def _question_with_its_option(question: Question) -> str:
    flag = _flag(question.option)
    if question.examples:
        pairs = zip(question.choices, question.examples, strict=True)
        lines = [f"  {flag} {choice:<9}  {example}" for choice, example in pairs]
        return "\n".join([f"{question.text} Say so with one of:", *lines])
    ways = [f"{flag} {'|'.join(question.choices) or 'NAME'}"]
    if question.option == "column":
        ways = [f"{flag} {shlex.quote(choice)}" for choice in question.choices]
    elif question.option in ("date", "game"):
        ways.append(f"--column {question.option}=HEADER")
    return f"{question.text} Say so with {' or '.join(ways)}"


def _flag(option: str) -> str:
    return "--" + option.replace("_", "-")


def _role_and_header(text: str) -> tuple[str, str]:
    role, _, header = (part.strip() for part in text.partition("="))
    if role.lower() not in ROLES or not header:
        raise ArgumentTypeError(f"{text!r} is not ROLE=HEADER. The roles are {', '.join(ROLES)}")
    return role.lower(), header
