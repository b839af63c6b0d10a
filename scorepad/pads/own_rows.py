"""Rows for a game that has no sheet: named on its pad, or taken from its imported plays."""

from collections.abc import Collection, Sequence
from itertools import chain, count

from django.db import transaction
from django.utils.text import slugify
from django.utils.translation import gettext as _

from journal.access import Visitor
from journal.language.folding import match_key, plain_letters
from journal.models import Game, Side
from journal.plays.breakdowns import lines_in_order
from scorepad.models import Pad
from scorepad.models.sheets import ADDED_ROWS_KEY
from scorepad.rules.cells import LAYOUT, Layout
from scorepad.rules.sheet_parts import Row
from scorepad.rules.sheets import MOST_ROWS, PLAIN, Sheet, SheetError, check_sheet
from scorepad.scoring.reopening import row_behind

_LONGEST_LABEL = 60
_SIDES_READ = 30
_REMAINDER = "row.not-on-the-sheet"


def key_for(label: str, taken: Collection[str]) -> str:
    """Returns a free key that reads well in a file's formulas."""
    stem = slugify(plain_letters(label)).replace("-", "_")[:20]
    stem = stem if stem[:1].isalpha() else f"row_{stem}"
    numbered = (f"{stem}_{number}" for number in count(2))
    return next(key for key in chain([stem], numbered) if key not in taken)


def rows_from_history(game: Game) -> list[Row]:
    """The rows of its latest imported score sheets. They keep their keys, and so their averages."""
    imported = Side.objects.filter(play__game=game.pk or 0, play__deleted_at=None, play__pad=None)
    latest = imported.exclude(breakdown=[]).order_by("-play__night__date", "-play")
    columns = list(latest.values_list("breakdown", flat=True)[:_SIDES_READ])
    lines = [[line for line in column if line["row"].startswith("row.")] for column in columns]
    keys = lines_in_order([[line["row"] for line in column] for column in lines])
    rows = [
        row_behind([line for column in lines for line in column if line["row"] == key])
        for key in keys
        if key != _REMAINDER
    ]
    try:
        return [*check_sheet(PLAIN.as_data() | {"rows": rows[:MOST_ROWS]}, "").rows]
    except SheetError:  # An archive's rows of several rounds make no sheet, for example.
        return []


def sheet_of_rows(rows: tuple[Row, ...], game: Game) -> Sheet:
    return Sheet(format=1, key=ADDED_ROWS_KEY, name=game.name, rows=rows)


def takes_new_rows(sheet: Sheet) -> bool:
    return sheet.key == ADDED_ROWS_KEY or (sheet.key == PLAIN.key and not sheet.rows)


def named_row(label: str) -> Row:
    """Raises SheetError."""
    label = " ".join(label.replace("\0", "").split())
    if not 0 < len(label) <= _LONGEST_LABEL:
        raise SheetError(_("Name the row, in 60 characters or fewer."))
    if match_key(label) in (match_key("Total"), match_key(_("Total"))):
        raise SheetError(_("The pad adds up the total for you."))
    return Row(key=key_for(label, ()), label=label)


@transaction.atomic
def add_rows(pad: Pad, new: Sequence[Row], author: Visitor) -> None:
    """A name that is there already adds nothing. Raises SheetError."""
    rows = {match_key(row.label): row for row in _lock_rows(pad)}
    for row in new:
        taken = [each.key for each in rows.values()]
        key = key_for(row.label, taken) if row.key in taken else row.key
        rows.setdefault(match_key(row.label), row.model_copy(update={"key": key}))
    if len(rows) > MOST_ROWS:
        raise SheetError(_("A sheet has %(most)s rows at most.") % {"most": MOST_ROWS})
    _replace_rows(pad, (*rows.values(),), author)


@transaction.atomic
def remove_row(pad: Pad, key: str, author: Visitor) -> None:
    """Raises SheetError."""
    rows = _lock_rows(pad)
    cells = pad.cells.filter(key__endswith=f":row.{key}".replace("\0", ""))
    if cells.exclude(text="").exists():
        raise SheetError(_("That row holds a score. Clear it first."))
    _replace_rows(pad, tuple(row for row in rows if row.key != key), author)


def _lock_rows(pad: Pad) -> tuple[Row, ...]:
    pad.lock()
    if not (pad.is_open and takes_new_rows(pad.sheet)):
        raise SheetError(_("This play’s rows cannot be changed."))
    return pad.sheet.rows


def _replace_rows(pad: Pad, rows: tuple[Row, ...], author: Visitor) -> None:
    if rows != pad.sheet.rows:
        pad.take_sheet(sheet_of_rows(rows, pad.play.game) if rows else PLAIN)
        pad.amend({LAYOUT: Layout.ROWS if rows else ""}, author)
