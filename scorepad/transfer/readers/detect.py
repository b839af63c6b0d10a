"""Recognises a file by what is in it, and hands it to its reader."""

import io
import re
import zlib
from collections.abc import Sequence
from dataclasses import replace
from zipfile import BadZipFile, ZipFile

from django.core.files.base import File

from journal.language.sentences import Sentence
from scorepad.transfer.builders.shelves import check_game_count
from scorepad.transfer.formats.archive import JOURNAL
from scorepad.transfer.formats.decoding import UnreadableTextError, decode, encoding_questions
from scorepad.transfer.formats.phrases import labelled
from scorepad.transfer.formats.reading import Options, Reading, TransferError
from scorepad.transfer.formats.records import MOST_PLAYS
from scorepad.transfer.readers import archive, away, bgg, bgstats, loose_json
from scorepad.transfer.spreadsheets import reader
from scorepad.transfer.spreadsheets.grids import loading
from scorepad.transfer.spreadsheets.grids.loading import Grid

MOST_BYTES = 200_000_000
_BINARY = re.compile(r"[\x00-\x08]|^%PDF")
_UNKNOWN_KIND = Sentence("this is not a BG Stats, BoardGameGeek or spreadsheet file.")
_FROM_A_PHONE = re.compile(rb'(\xef\xbb\xbf)?\s*\{\s*"tallynight_away"')
_OLD_EXCEL = b"\xd0\xcf\x11\xe0"
# The ways in which a damaged or encrypted zip fails. A wrong offset gives one of the last two.
ZIP_ERRORS = (BadZipFile, zlib.error, EOFError, RuntimeError, ValueError, OSError)


def read_files(files: Sequence["File[bytes]"], options: Options) -> list[Reading]:
    """Returns a reading for each file or worksheet. A TransferError starts with the file's name."""
    readings: list[Reading] = []
    for file in files:
        try:
            parts = _read_or_ask(file, options)
        except TransferError as error:
            raise TransferError(labelled(str(file.name), str(error))) from error
        except MemoryError:
            words = Sentence("The server has too little memory for it. Split it up.")
            raise TransferError(labelled(str(file.name), words)) from None
        for part in parts:
            part.name = f"{file.name}, {part.name}" if len(parts) > 1 else str(file.name)
        readings += parts
        if sum(len(reading.log.plays) for reading in readings) > MOST_PLAYS:
            raise TransferError(
                Sentence("One import takes %(most)s plays at most.", most=MOST_PLAYS)
            )
    _check_one_encoding(readings)
    check_game_count(sum(len(reading.log.games) for reading in readings if reading.lists_games))
    if not any(r.log.games or r.log.players or r.left_out or r.questions for r in readings):
        names = ", ".join(reading.name for reading in readings)
        raise TransferError(labelled(names, Sentence("there are no plays in it.")))
    return readings


def _check_one_encoding(readings: Sequence[Reading]) -> None:
    """The answer about one file would garble the accents of another."""
    asked = [reading.name for reading in readings if encoding_questions([reading])]
    read = [reading.name for reading in readings if reading.needs_its_encoding]
    if asked and read:
        words = Sentence(
            "“%(first)s” and “%(second)s” have different encodings. Import them one at a time.",
            first=asked[0],
            second=read[0],
        )
        raise TransferError(words)


def _read_or_ask(file: "File[bytes]", options: Options) -> list[Reading]:
    file.seek(0)
    start = file.read(100)
    file.seek(0)
    try:
        return _read(file, start, options)
    except UnreadableTextError as error:
        question = error.question()
    if _BINARY.search(start.decode("ascii", "replace")):
        raise TransferError(_UNKNOWN_KIND)
    return [Reading(kind=Sentence("Plain text"), questions=[question])]


def _read(file: "File[bytes]", start: bytes, options: Options) -> list[Reading]:
    if _FROM_A_PHONE.match(start):
        return [away.read(file, options)]
    if start.startswith(b"PK\x03\x04"):
        try:
            return _read_zip(file, options)
        except ZIP_ERRORS as error:
            raise TransferError(
                Sentence("this zip or workbook is damaged or incomplete.")
            ) from error
    _check_size(file.size)
    if start.startswith(_OLD_EXCEL):
        return reader.read(loading.from_workbook(file), options)
    text = decode(file.read(), options.encoding)
    content, is_ascii = _read_text(text, options), text.isascii()
    del text  # A large spreadsheet needs the memory.
    reading = reader.read([content], options)[0] if isinstance(content, Grid) else content
    reading.needs_its_encoding = not is_ascii
    return [reading]


def _read_text(text: str, options: Options) -> Reading | Grid:
    if _BINARY.search(text[:100]):
        raise TransferError(_UNKNOWN_KIND)
    if "<plays " in text[:500]:  # Copied from a browser, it comes after a line of the browser's.
        return bgg.read(text, options)
    match text.lstrip()[:1]:
        case "":
            raise TransferError(Sentence("it is empty."))
        case "{" if away.MARK.search(text):
            return away.read(io.BytesIO(text.encode()), replace(options, encoding=""))
        case "{":
            return bgstats.read(text, options)
        case "<":
            return bgg.read(text, options)
        case "[" if re.match(r"\s*\[\s*[\[\]{\d]", text):
            return loading.from_rows(loose_json.as_rows(text), Sentence("JSON list"))
    return loading.from_text(text, options.quotes)


def _read_zip(file: "File[bytes]", options: Options) -> list[Reading]:
    contents = ZipFile(file)
    sizes = {entry.filename: entry.file_size for entry in contents.infolist()}
    if JOURNAL in sizes:
        _check_size(sizes[JOURNAL])
        return [archive.read(contents)]
    if sizes.keys() & {"xl/workbook.xml", "content.xml"}:
        _check_size(sum(sizes.values()))
        return reader.read(loading.from_workbook(file), options)
    if "backup.json" in sizes:
        raise TransferError(
            Sentence("this is a backup of a whole server. Use `tallynight restore`.")
        )
    raise TransferError(Sentence("this zip is neither a Tallynight archive nor a workbook."))


def _check_size(byte_count: int) -> None:
    if byte_count > MOST_BYTES:
        most = MOST_BYTES // 1_000_000
        raise TransferError(Sentence("it holds more than %(most)s MB of text.", most=most))
