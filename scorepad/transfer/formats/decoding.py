"""Turns a file's bytes into text: Unicode, or the encoding that the person chose."""

import codecs
import re
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress

import webencodings

from journal.language.sentences import Sentence
from scorepad.transfer.formats.reading import Question, Reading, TransferError

# The question offers these, in this order. Imports store the keys, which are Python's names.
ENCODINGS = {
    "cp1252": Sentence("Western (Windows)"),
    "mac_roman": Sentence("Western (Mac)"),
    "cp850": Sentence("Western (DOS)"),
    "cp1250": Sentence("Central European"),
    "cp1251": Sentence("Cyrillic"),
    "cp1253": Sentence("Greek"),
    "cp1254": Sentence("Turkish"),
    "cp932": Sentence("Japanese"),
    "gb18030": Sentence("Chinese"),
    "cp949": Sentence("Korean"),
}
_BETWEEN_CELLS = re.compile(rb'[,;\t"<>\r\n]|(?<![\x80-\xff])\|')
_LONGEST_NAME = 30
_MOST_CELLS = 2000


class UnreadableTextError(Exception):
    """The bytes are not text in the encoding that was asked for."""

    def __init__(self, content: bytes) -> None:
        super().__init__()
        self._content = content

    def question(self) -> Question:
        """Offers each encoding that can read the whole file, with the same names in each."""
        choices = []
        for encoding in ENCODINGS:
            with suppress(UnreadableTextError):
                decode(self._content, encoding)
                choices.append(encoding)
        if not choices:  # Its byte order mark says that it is Unicode.
            raise TransferError(Sentence("its text is damaged. Save it again as UTF-8."))
        names = _telling_names(self._content, choices)
        examples = tuple(names.decode(encoding, "replace") for encoding in choices)
        words = Sentence("This file is not Unicode. Which of these is spelled right?")
        return Question("encoding", words, tuple(choices), examples)


def decode(content: bytes, encoding: str) -> str:
    """Without an encoding, it is UTF-8. A byte order mark overrules either."""
    try:
        text, _used = webencodings.decode(content, _named(encoding or "utf-8"), errors="strict")
    except UnicodeError as error:
        raise UnreadableTextError(content) from error
    return text


def as_offered(encoding: str) -> str:
    """Returns the key in `ENCODINGS` for any name of an encoding, or "" if it has none."""
    with suppress(TransferError):
        name = _named(encoding).name
        return next((key for key in ENCODINGS if _named(key).name == name), "")
    return ""


def encoding_questions(readings: Sequence[Reading]) -> list[Question]:
    return [q for reading in readings for q in reading.questions if q.option == "encoding"]


def names_as_read(readings: Sequence[Reading], encoding: str) -> str:
    """Returns what an encoding makes of some names from each file that asks for one."""
    asked = encoding_questions(readings)
    return ", ".join(dict.fromkeys(q.examples[q.choices.index(encoding)] for q in asked))


def _named(encoding: str) -> webencodings.Encoding:
    try:
        "".encode(encoding)  # Unlike a look-up, this refuses codecs that are not for text.
    except (LookupError, ValueError):
        words = Sentence("no encoding is called “%(encoding)s”.", encoding=encoding)
        raise TransferError(words) from None
    codec = codecs.lookup(encoding)
    return webencodings.Encoding(codec.name, codec)


def _telling_names(content: bytes, encodings: Sequence[str]) -> bytes:
    """Few people know their encoding, but all know how their friends' names are spelled."""
    cells: Counter[bytes] = Counter()
    for line in content.splitlines():
        if not line.isascii():
            cells.update(c.strip() for c in _BETWEEN_CELLS.split(line) if not c.isascii())
        if cells.total() > _MOST_CELLS:
            break
    # Longer cells are notes, whose words serve if no name has an accent.
    names = [cell for cell in cells if len(cell) <= _LONGEST_NAME] or [
        word[:_LONGEST_NAME] for cell in cells for word in cell.split() if not word.isascii()
    ]

    def worth(name: bytes) -> tuple[int, int]:
        return len({name.decode(encoding, "replace") for encoding in encodings}), cells[name]

    return b", ".join(sorted(dict.fromkeys(names[:_MOST_CELLS]), key=worth, reverse=True)[:2])
