"""The options that a reader is given, and the reading that it returns."""

import datetime
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple
from zipfile import ZipFile

from journal.models import Label
from scorepad.transfer.formats.records import Log, PlayRecord

CHOICES = {
    "cells": ("scores", "places", "wins", "played"),
    "date_order": ("dmy", "mdy", "ymd"),
    "decimal_mark": ("point", "comma"),
    "quotes": ("text", "cell"),
    "last_row": ("total", "play"),
    "rows": ("people", "plays", "games"),
    "bad_rows": ("skip",),
    "first_place": ("0", "1"),
}
EVERY_WORKSHEET = "all"
JOURNAL_CHOICES = ("import", "leave")  # They answer a question about another journal's plays.
# The ids that a phone has for one play's labels, each under its kind and name.
LabelIds = Mapping[tuple[type[Label], str], str]


class TransferError(Exception):
    """Says why a file cannot be used, in words for the person who brought it."""


class UnusablePlayError(ValueError):
    """Says why one play is left out. The rest of its file still loads."""


@dataclass(frozen=True, kw_only=True)
class Options:
    """Answers to what a file leaves open. Each is named like its command-line option."""

    zone: datetime.tzinfo = datetime.UTC
    game: str = ""
    cells: str = ""
    date_order: str = ""
    decimal_mark: str = ""
    worksheet: str = ""
    encoding: str = ""
    date: str = ""
    quotes: str = ""
    last_row: str = ""
    rows: str = ""
    bad_rows: str = ""
    first_place: str = ""
    result_of: str = ""
    columns: Mapping[str, str] = field(default_factory=dict)  # It has roles, by header.
    owner: str = ""
    importer: str = ""  # A shelf is theirs if neither `owner` nor its file names anyone.
    journal: str = ""  # It is the uid of the journal to import into, if that exists yet.
    other_journals: Mapping[str, str] = field(default_factory=dict)  # It has answers, by uid.


class Question(NamedTuple):
    """Something that a file leaves open. `option` names the field of `Options` that answers it."""

    option: str
    text: str
    choices: tuple[str, ...] = ()
    examples: tuple[str, ...] = ()  # What each choice would make of some of the file.
    about: str = ""  # Where the option has an answer for each journal, this is the journal's uid.


class Column(NamedTuple):
    """A spreadsheet's column, as the preview shows it."""

    header: str
    role: str
    example: str


@dataclass(kw_only=True)
class Reading:
    """One file, read. While it has questions, its log is empty."""

    kind: str
    name: str = ""
    log: Log = field(default_factory=Log)
    left_out: list[tuple[str, str]] = field(default_factory=list)  # Which play, and why.
    remarks: list[str] = field(default_factory=list)
    questions: list[Question] = field(default_factory=list)
    columns: list[Column] = field(default_factory=list)
    worksheets: tuple[str, ...] = ()
    needs_its_encoding: bool = False  # Its text is not ASCII, so another would garble it.
    cells: str = ""  # What the cells under each name hold, if that was guessed.
    photo_files: ZipFile | None = None  # Only an archive or a phone's file has it.
    is_from_a_phone: bool = False  # It has photos as an archive does, but is no whole journal.
    phone_photo_names: dict[str, str] = field(default_factory=dict)  # By the photo's id.
    label_ids: dict[str, LabelIds] = field(default_factory=dict)  # By the play's id.
    # The journals that a phone's plays were scored for, with any name that its file gives, by uid.
    journals: dict[str, str] = field(default_factory=dict)
    has_times: bool = False  # If so they order its plays, unlike those of Tallynight's own files.
    lists_games: bool = False  # If so, games that are in no play are imported too.
    owner_id: str | None = None  # The player whom the file itself calls its own.
    assumed_owner: str = ""  # The name of the person whose shelf it was taken to be.
    # By a play's id, the lines that format 1 would have put in its notes, each with its fact.
    note_lines: dict[str, dict[str, str]] = field(default_factory=dict)
    draft: Log = field(default_factory=Log)  # What the likeliest answers would make of the file.
    # A spreadsheet's first plays: the rows of each, and its record unless it was left out.
    excerpt: list[tuple[list[list[str]], PlayRecord | None]] = field(default_factory=list)

    def ask(self, questions: Sequence[Question]) -> None:
        """Adds questions. The first of them turns the log into the draft."""
        if questions and not self.questions:
            self.draft, self.log = self.log, Log()
        self.questions += questions
