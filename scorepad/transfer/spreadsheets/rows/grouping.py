"""Which rows of a spreadsheet belong to one evening, and which to one play."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from journal.language.folding import match_key
from journal.models.groups import NIGHT_ENDS_AT
from scorepad.transfer.builders.dates import moment
from scorepad.transfer.builders.values import read_number
from scorepad.transfer.formats.reading import UnusablePlayError
from scorepad.transfer.formats.records import MOST_SEATS
from scorepad.transfer.spreadsheets.cells.words import means
from scorepad.transfer.spreadsheets.columns.layouts import Layout
from scorepad.transfer.spreadsheets.grids.header_rows import Row
from scorepad.transfer.spreadsheets.grids.loading import Grid
from scorepad.transfer.spreadsheets.rows.lines import SheetFormat
from scorepad.transfer.spreadsheets.rows.spellings import game_key


class _Key(NamedTuple):
    """What the rows of one play have in common, as match keys."""

    play: str
    date: str
    game: str


def carry_dates_down(grid: Grid, layout: Layout) -> bool:
    """Fills blank dates if the log writes each evening's date once. Says whether it does."""
    column = layout.positions["date"][0]
    has_games = "game" in layout.positions
    rows = [row for _, row in grid.rows if layout.cell(row, "game") or not has_games]
    dates = [row[column] for row in rows if row[column]]
    is_the_habit = len(dates) == len(set(dates)) and len(dates) * 5 <= len(rows) * 4
    if is_the_habit:
        for above, row in pairwise(rows):
            row[column] = row[column] or above[column]
    return is_the_habit


def has_a_row_each(sheet: SheetFormat) -> bool:
    positions = sheet.layout.positions
    return len(positions.get("player", ())) == 1 and not (
        sheet.is_packed or "opponent" in positions
    )


def plays_in(grid: Grid, sheet: SheetFormat, rows_are: str, date_order: str) -> list[list[Row]]:
    """Groups the rows, with one list for each play."""
    layout = sheet.layout

    def day_of(text: str) -> str:
        with suppress(UnusablePlayError):
            when = moment(text, date_order)
            return str((when - NIGHT_ENDS_AT).date() if rows_are == "people" else when)
        return text

    if "round" in layout.positions:
        return _rows_by_rounds(grid, layout, day_of)
    if not has_a_row_each(sheet) or rows_are == "plays":
        return [[row] for row in grid.rows]
    if rows_are == "people":
        positions = {role: columns for role, columns in layout.positions.items() if role != "play"}
        layout = replace(layout, positions=positions)
    return _rows_by_play(grid, layout, day_of)


def _rows_by_play(grid: Grid, layout: Layout, day_of: Callable[[str], str]) -> list[list[Row]]:
    """Rows belong together by play id, date and game, until a name comes up again.

    `day_of` turns a date cell into the part of it that the rows of one play must share.
    """
    keys = _keys(grid, layout, day_of)
    changes = [True, *(key != above for above, key in pairwise(keys))]
    numbers = (number for number, _cells in grid.rows)
    gaps = [True, *(number > above + 1 for above, number in pairwise(numbers))]
    # A stray blank row means nothing, but some logs leave one after every play.
    is_spaced = sum(gaps) * 2 <= len(gaps) and all(
        has_gap for has_gap, has_changed in zip(gaps, changes, strict=True) if has_changed
    )
    # In a log that is sorted by player, the rows of one play are far apart.
    is_by_player = sum(changes) > 0.8 * len(keys) and sum(changes) > 1.5 * len(set(keys))

    plays: list[list[Row]] = []
    latest: dict[_Key, tuple[list[Row], tuple[str, ...]]] = {}  # A play's rows and names so far.
    for key, is_a_break, row in zip(keys, gaps if is_spaced else changes, grid.rows, strict=True):
        # Our own CSV has ids for its plays, and may seat two people of one name.
        is_exact = key.play and "kind" in layout.positions
        name = "" if is_exact else match_key(layout.cell(row[1], "player"))
        rows, names = latest.get(key, ([], ()))
        if not rows or name in names or (is_a_break and not is_by_player and not key.play):
            rows, names = [], ()
            latest[key] = rows, names
            plays.append(rows)
        rows.append(row)
        if name and not means(name, "guest") and len(names) <= MOST_SEATS:
            latest[key] = rows, (*names, name)
    return plays


def _rows_by_rounds(grid: Grid, layout: Layout, day_of: Callable[[str], str]) -> list[list[Row]]:
    """A play ends when its date or game changes, or its rounds start again."""
    plays: list[list[Row]] = []
    for row in grid.rows:
        if not (plays and _continues(layout, plays[-1], row[1], day_of)):
            plays.append([])
        plays[-1].append(row)
    return plays


def _continues(
    layout: Layout, play: list[Row], cells: list[str], day_of: Callable[[str], str]
) -> bool:
    (_, first), (_, last) = play[0], play[-1]
    for role, key_of in (("date", day_of), ("game", game_key)):
        if (text := layout.cell(cells, role)) and key_of(text) != key_of(layout.cell(first, role)):
            return False
    before = read_number(layout.cell(last, "round")) or 0
    now = read_number(layout.cell(cells, "round")) or 0
    # With a column for each person, a round is one row. Otherwise several rows share it.
    return now >= before + 1 if "result" in layout.positions else now >= before


def fill_in_dittos(grid: Grid, layout: Layout) -> None:
    for column in (*layout.positions.get("date", ()), *layout.positions.get("game", ())):
        for (_, above), (_, row) in pairwise(grid.rows):
            if (
                row[column] != above[column]
                and len(row[column]) < 6
                and means(row[column], "ditto")
            ):
                row[column] = above[column]


def _keys(grid: Grid, layout: Layout, day_of: Callable[[str], str]) -> list[_Key]:
    @lru_cache(maxsize=64)
    def key_of(play: str, date: str, game: str) -> _Key:
        return _Key(match_key(play), match_key(day_of(date)), game_key(game))

    keys: list[_Key] = []
    for _, texts in grid.rows:
        key = key_of(*(layout.cell(texts, role) for role in ("play", "date", "game")))
        # Merged cells leave all but a play's first row without its date and game.
        goes_on = keys and not key.date and key.play in ("", keys[-1].play)
        is_merged = "game" in layout.positions and not key.game and layout.cell(texts, "player")
        keys.append(keys[-1] if goes_on and (is_merged or key.play) else key)
    return keys
