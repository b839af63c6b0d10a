"""Matching a word whatever its case and accents. SQLite's own `LIKE` knows only ASCII."""

import glob
import re
import unicodedata
from collections import defaultdict
from collections.abc import Callable
from functools import cache
from typing import Any

from django.db.models import Lookup


class Mentions(Lookup[str]):
    """Takes a column and a word."""

    prepare_rhs = False

    def as_sql(self, compiler: Any, connection: Any) -> tuple[str, Any]:
        text, parameters = self.process_lhs(compiler, connection)
        return f"{text} ~ %s", [*parameters, self._pattern(re.escape)]

    def as_sqlite(self, compiler: Any, connection: Any) -> tuple[str, Any]:
        # Its `REGEXP` would call Python for every row. On ASCII text, `LIKE` is quicker still.
        text, _ = self.process_lhs(compiler, connection)
        bare = "".join(map(_bare, unicodedata.normalize("NFC", self.rhs)))
        return (
            f"(CASE WHEN length({text}) = length(CAST({text} AS BLOB))"
            f" THEN {text} LIKE %s ESCAPE '\\' ELSE {text} GLOB %s END)",
            [f"%{connection.ops.prep_for_like_query(bare)}%", f"*{self._pattern(glob.escape)}*"],
        )

    def _pattern(self, escape: Callable[[str], str]) -> str:
        letters = unicodedata.normalize("NFC", self.rhs)
        return "".join(f"[{alike}]" if (alike := _alike(x)) else escape(x) for x in letters)


def _alike(letter: str) -> str:
    cases = {case for case in (letter, letter.lower(), letter.upper()) if len(case) == 1}
    return _spellings().get(_bare(letter)) or ("".join(sorted(cases)) if letter.isalpha() else "")


def _bare(letter: str) -> str:
    return unicodedata.normalize("NFD", letter.lower().replace("’", "'"))[0]


@cache
def _spellings() -> dict[str, str]:
    found: dict[str, str] = defaultdict(str, {"'": "'’"})
    for letter in filter(str.isalpha, map(chr, range(0x250))):  # The Latin blocks.
        found[_bare(letter)] += letter
    return dict(found)
