"""A sheet as `static/js/formulas` reads it. Phones keep these for playing away."""

from typing import Any

from django.utils.translation import gettext, gettext_noop

from scorepad.rules.formulas.doubts import sentences
from scorepad.rules.sheet_parts import Row, Tiebreak
from scorepad.rules.sheets import Sheet

# `working.js` shows players a formula with its numbers filled in, and uses these words for it.
_WORDS = (
    gettext_noop("and"),
    gettext_noop("or"),
    gettext_noop("not {value}"),
    gettext_noop("{own} vs {others}"),
    gettext_noop("round({numbers})"),
    gettext_noop("round down({numbers})"),
    gettext_noop("round up({numbers})"),
    gettext_noop("whole({numbers})"),
    gettext_noop("lookup({numbers})"),
    gettext_noop("sets({numbers})"),
    gettext_noop("total({numbers})"),
    gettext_noop("most({numbers})"),
    gettext_noop("fewest({numbers})"),
    gettext_noop("count({numbers})"),
    gettext_noop("rank({numbers})"),
    gettext_noop("tied({numbers})"),
    gettext_noop("majority({numbers})"),
    gettext_noop("majority friendly({numbers})"),
    gettext_noop("majority dense({numbers})"),
    gettext_noop("majority outright({numbers})"),
)


def program_of(sheet: Sheet) -> dict[str, Any]:
    """Give it the sheet in the reader's language, since its checks hold sentences."""
    return {
        "rows": [_row(row) for row in sheet.rows],
        "steps": [*sheet.program.steps.items()],
        "checks": sheet.program.checks,
        "tiebreaks": [_tiebreak(sheet, step) for step in sheet.tiebreaks if step.row],
        "countsTheLate": bool(sheet.calculator),
        "words": _translated_words() if sheet.program.steps else {},
        "doubts": sentences() if sheet.rows else {},
    }


def _translated_words() -> dict[str, str]:
    return {word: gettext(word) for word in _WORDS if gettext(word) != word}


def _row(row: Row) -> dict[str, Any]:
    return {
        **row.model_dump(include={"key", "kind", "only_in_round", "most"}),
        "least": row.lowest_possible,
        "isCount": row.is_a_count,
        "hasOneHolder": row.has_one_holder,
        "isTrack": row.is_track,
    }


def _tiebreak(sheet: Sheet, step: Tiebreak) -> dict[str, Any]:
    return {
        "key": step.key,
        "row": step.row,
        "isZeroIfBlank": step.key in sheet.zero_if_blank,
        "isUnsigned": step.key in sheet.unsigned_tiebreaks,
    }
