"""Several names in one cell."""

import re

from scorepad.transfer.readers import cells
from scorepad.transfer.readers._words import MEANING
from scorepad.transfer.readers.logbook import tidy

AND = f"[&+](?![0-9])| (?:{'|'.join(sorted(MEANING['and']))}) "
AGAINST = r" (?i:vs?\.?|versus) "
BETWEEN_NAMES = re.compile(rf"[,;|/\n、](?![0-9])|{AND}|{AGAINST}")


def names_in(text: str) -> list[str]:
    parts = map(tidy, BETWEEN_NAMES.split(text))
    return [name for name in parts if not cells.is_blank(name)]
