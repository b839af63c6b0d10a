"""Splits a cell that holds several names."""

import re

from scorepad.transfer.builders.values import tidy
from scorepad.transfer.spreadsheets.cells import cell_values
from scorepad.transfer.spreadsheets.cells.words import MEANING

AND = f"[&+](?![0-9])| (?:{'|'.join(sorted(MEANING['and']))}) "
AGAINST = r" (?i:vs?\.?|versus) "
BETWEEN_NAMES = re.compile(rf"[,;|/\n、](?![0-9])|{AND}|{AGAINST}")
_IN_QUOTES = re.compile(r'(?:^|[,;] ?)"((?:[^"]|"")+)"(?=[,;]|$)')


def names_in(text: str) -> list[str]:
    """A name in quotation marks stays whole, whatever is in it."""
    parts = []
    for index, part in enumerate(_IN_QUOTES.split(text)):
        is_quoted = index % 2 == 1  # Splitting gives the rest and the quoted names in turn.
        parts += [part.replace('""', '"')] if is_quoted else BETWEEN_NAMES.split(part)
    return [name for name in map(tidy, parts) if not cell_values.is_blank(name)]
