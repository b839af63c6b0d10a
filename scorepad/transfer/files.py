"""Recognises a file by what is in it, and hands it to its reader."""

import re
import zlib
from collections.abc import Sequence
from zipfile import BadZipFile, ZipFile

from charset_normalizer import from_bytes
from charset_normalizer.utils import iana_name
from django.core.files.base import File

from scorepad.transfer import archive
from scorepad.transfer.readers import bgg, bgstats, grids, spreadsheets
from scorepad.transfer.reading import Options, Reading, TransferError
from scorepad.transfer.records import MOST_PLAYS

MOST_BYTES = 200_000_000
# Given more to choose from, detection takes a few Western accents for another alphabet.
_LIKELY_ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "cp1252", "cp1251", "cp932"]
_BINARY = re.compile(r"[\x00-\x08]|^%PDF")
_OLD_EXCEL = b"\xd0\xcf\x11\xe0"
# The ways in which a damaged or encrypted zip fails. A wrong offset gives one of the last two.
ZIP_ERRORS = (BadZipFile, zlib.error, EOFError, RuntimeError, ValueError, OSError)


def read_files(files: Sequence["File[bytes]"], options: Options) -> list[Reading]:
    """Raises TransferError, which starts with the name of the file."""
    readings: list[Reading] = []
    for file in files:
        try:
            parts = _read(file, options)
        except TransferError as error:
            raise TransferError(f"{file.name}: {error}") from error
        for part in parts:
            part.name = f"{file.name}, {part.name}" if len(parts) > 1 else str(file.name)
        readings += parts
        if sum(len(reading.log.plays) for reading in readings) > MOST_PLAYS:
            raise TransferError(f"One import takes {MOST_PLAYS:,} plays at most.")
    if not any(r.log.plays or r.log.players or r.left_out or r.questions for r in readings):
        raise TransferError(f"{', '.join(r.name for r in readings)}: there are no plays in it.")
    return readings


def _read(file: "File[bytes]", options: Options) -> list[Reading]:
    start = file.read(4)
    file.seek(0)
    if start == b"PK\x03\x04":
        try:
            return _read_zip(file, options)
        except ZIP_ERRORS as error:
            raise TransferError("this zip or workbook is damaged or incomplete.") from error
    if start == _OLD_EXCEL:
        raise TransferError("this is an old or locked workbook. Save it as .xlsx or CSV.")
    _check_size(file.size)
    encodings = [iana_name(options.encoding, False)] if options.encoding else _LIKELY_ENCODINGS
    fits = from_bytes(file.read(), cp_isolation=encodings, threshold=1)
    # Text is never valid UTF-8 by chance, however odd its names look.
    decoded = min(fits, key=lambda fit: fit.encoding != "utf_8" or b"\0" in fit.raw, default=None)
    if decoded is None and options.encoding:
        raise TransferError(f"this is not text in the encoding {options.encoding}.")
    if decoded is None or _BINARY.search(str(decoded)[:100]):
        raise TransferError("this is not a BG Stats, BoardGameGeek or spreadsheet file.")
    reading = _read_text(str(decoded), options)
    if not (options.encoding or decoded.encoding.startswith("utf")):
        reading.encoding = decoded.encoding
        reading.remarks.append(f"The text was taken to be {decoded.encoding}. Check the accents.")
    return [reading]


def _read_text(text: str, options: Options) -> Reading:
    if "<plays " in text[:500]:  # Copied from a browser, it comes after a line of the browser's.
        return bgg.read(text, options)
    match text.lstrip()[:1]:
        case "":
            raise TransferError("it is empty.")
        case "{":
            return bgstats.read(text, options)
        case "<":
            return bgg.read(text, options)
        case "[" if re.match(r"\s*\[\s*[\[\]{\d]", text):
            return bgstats.read(text, options)
    return spreadsheets.read([grids.from_text(text)], options)[0]


def _read_zip(file: "File[bytes]", options: Options) -> list[Reading]:
    contents = ZipFile(file)
    sizes = {entry.filename: entry.file_size for entry in contents.infolist()}
    if archive.JOURNAL in sizes:
        _check_size(sizes[archive.JOURNAL])
        return [archive.read(contents)]
    if "xl/workbook.xml" in sizes:
        _check_size(sum(sizes.values()))
        return spreadsheets.read(grids.from_workbook(file), options)
    if "backup.json" in sizes:
        raise TransferError("this is a backup of a whole server. Use `tallynight restore`.")
    raise TransferError("this zip is neither a Tallynight archive nor an .xlsx workbook.")


def _check_size(byte_count: int) -> None:
    if byte_count > MOST_BYTES:
        raise TransferError(f"it holds more than {MOST_BYTES // 1_000_000} MB of text.")
