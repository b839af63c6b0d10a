"""Recognises a list of games that somebody made, and puts it into the columns of our own."""

import re

from journal.language.folding import match_key
from journal.language.sentences import Sentence
from scorepad.transfer.formats.reading import Options, Question, Reading
from scorepad.transfer.spreadsheets import game_lists, leftovers
from scorepad.transfer.spreadsheets.cells.cell_values import is_blank, yes_or_no
from scorepad.transfer.spreadsheets.cells.headers import role_named, words_of
from scorepad.transfer.spreadsheets.cells.words import means
from scorepad.transfer.spreadsheets.grids.loading import Grid

_OF_PLAYS = {"date", "play", "score", "won", "lost", "finisher", "opponent"}
_BY_ROLE = ("game", "minutes", "coop", "tags", "bgg_id")
_BY_MEANING = ("game", "status", "rating", "coop", "tags", "min_players", "max_players")


def read(grid: Grid, options: Options) -> Reading | None:
    """Returns None for what seems to be a log of plays, or has been said to be one."""
    columns = _columns(grid.header)
    is_chosen = options.rows == "games"
    is_a_log = options.rows or _OF_PLAYS & {*map(role_named, grid.header)}
    if "game" not in columns or (is_a_log and not is_chosen):
        return None
    raters = {c: name for c, header in enumerate(grid.header) if (name := _rater_in(header))}
    unread = [
        (column, header or Sentence("Column %(number)s", number=str(column + 1)))
        for column, header in enumerate(grid.header)
        if column not in {*columns.values(), *raters}
    ]
    games = {match_key(row[columns["game"]]) for _number, row in grid.rows}
    is_likely = (raters or "rating" in columns or not unread) and not options.date
    has_signs = is_likely or "status" in columns
    if not is_chosen and not (has_signs and len(games) * 10 > len(grid.rows) * 9):
        return None
    names = {number: row[columns["game"]] for number, row in grid.rows}
    totals = {number for number, name in names.items() if means(name.rstrip(":"), "total")}
    remarks: list[str] = []
    grid = leftovers.without_totals(grid, totals, remarks)
    rows = [
        (number, [*(_cell(fact, row[c]) for fact, c in columns.items()), *_ratings(raters, row)])
        for number, row in grid.rows
    ]
    for (_number, cells), (_same, row) in zip(rows, grid.rows, strict=True):
        cells += row[len(grid.header) :]  # The reader names what is beyond the header.
    as_our_own = Grid(grid.name, [*columns, "rated_by", "ratings"], rows, above=grid.above)
    reading = game_lists.read(as_our_own, options)
    reading.remarks += remarks + leftovers.unread_columns(grid, unread)
    if not is_chosen and "status" not in columns:  # Only a shelf says what is owned.
        words = Sentence("This looks like a list of games. What is a row?")
        reading.ask([Question("rows", words, ("games", "plays"))])
    return reading


def _columns(headers: list[str]) -> dict[str, int]:
    """Returns the first column that holds each fact. "Game" goes before "Name"."""
    found: dict[str, int] = {}
    for column, header in enumerate(headers):
        if role_named(header) in _BY_ROLE:
            found.setdefault(role_named(header), column)
    for column, header in enumerate(headers):
        for fact in _BY_MEANING:
            if means(words_of(header), f"shelf_{fact}"):
                found.setdefault(fact, column)
    return found


def _rater_in(header: str) -> str:
    """Returns "Ann" for "Ann’s rating" or "Rating Ann". A site's rating is nobody's."""
    words = re.sub(r"['’]s\b|[();]", " ", header[:100]).split()
    names = [word for word in words if not means(word, "shelf_rating")]
    is_nobody = means(header, "shelf_rating") or any(means(name, "not_a_rater") for name in names)
    return " ".join(names) if len(names) < len(words) and not is_nobody else ""


def _cell(fact: str, text: str) -> str:
    if fact == "minutes":  # Of "45 - 90", the longest is kept, as at BoardGameGeek.
        return re.sub(r"^\d+ ?[-–] ?| ?mins?$", "", text)
    if fact == "tags":
        return text.replace(",", ";")
    if fact in ("status", "coop") and (flag := yes_or_no(text)) is not None:
        return {"status": "owned", "coop": "yes"}[fact] if flag else ""
    return text


def _ratings(raters: dict[int, str], row: list[str]) -> tuple[str, str]:
    given = {name: row[column] for column, name in raters.items() if not is_blank(row[column])}
    return ";".join(given), ";".join(text.replace(";", ",") for text in given.values())
