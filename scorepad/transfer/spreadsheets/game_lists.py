"""Reads a spreadsheet with a row for each game: BoardGameGeek's collection, or our own."""

import html
import re
from collections.abc import Iterator
from functools import partial
from itertools import zip_longest
from typing import Any

from journal.language.folding import match_key
from journal.language.lists import split_cells, split_list
from journal.language.sentences import Sentence
from journal.models import Copy, WinRule
from journal.models.fields import is_uid
from scorepad.transfer.builders.dates import detect_date_order
from scorepad.transfer.builders.plays import LogBuilder
from scorepad.transfer.builders.shelves import ShelfBuilder, Ticks, check_game_count, shelf_facts
from scorepad.transfer.builders.values import tidy, whole_number
from scorepad.transfer.exporting.plays_csv import unguarded
from scorepad.transfer.formats.reading import Options, Question, Reading
from scorepad.transfer.spreadsheets import leftovers
from scorepad.transfer.spreadsheets.cells.cell_values import is_blank, yes_or_no
from scorepad.transfer.spreadsheets.grids.loading import Grid

_YES = {"1", "1.0", "true", "yes"}
_OF_A_COPY = ("owner", "owner_id", "copy_status", "price", "currency", "acquired", "note")
_UNREADABLE = Sentence("Cells that could not be read")
_NOT_A_STATUS = Sentence(  # The file must have the English words.
    "A status is %(owned)s, %(wished)s or %(had)s, and these are not",
    owned="owned",
    wished="wished",
    had="had",
)


class _Row:
    """A row's cells by header. A column that it lacks is blank."""

    def __init__(self, cells: dict[str, str], used: set[str]) -> None:
        self._cells, self._used = cells, used

    def __getitem__(self, header: str) -> str:
        self._used.add(header)
        return self._cells.get(header, "")


def is_a_list_of_games(grid: Grid) -> bool:
    headers = {*_headers(grid)}
    if headers & {"date", "play"}:
        return False
    if "objectname" in headers:
        return bool(headers & {"own", "prevowned", "wishlist", "rating"})
    return {"game", "status"} <= headers and (
        "bgg_id" in headers
        or any(row["status"].lower() in Copy.Status.values for _number, row in _rows(grid, set()))
    )


def read(grid: Grid, options: Options) -> Reading:
    check_game_count(len(grid.rows))
    used: set[str] = set()
    reading = _Reader(grid, options, used).read()
    headers = _headers(grid)
    if "game_id" not in headers:  # The rest of our own columns are worked out from the plays.
        unread = [(c, grid.header[c]) for c, header in enumerate(headers) if header not in used]
        reading.remarks += leftovers.unread_columns(grid, unread)
    return reading


class _Reader:
    def __init__(self, grid: Grid, options: Options, used: set[str]) -> None:
        self._rows, self._options = list(_rows(grid, used)), options
        self._is_bgg = "objectname" in _headers(grid)
        kind = Sentence("BoardGameGeek collection") if self._is_bgg else Sentence("List of games")
        self._builder = LogBuilder(kind, options)
        self._shelf = ShelfBuilder(self._builder, options)
        self._bases: dict[str, tuple[str, str]] = {}
        leftovers.name_cells_outside(grid, self._builder)

    def read(self) -> Reading:
        cells = (row["acquisitiondate"] or row["acquired"] for _number, row in self._rows)
        dates = (date for cell in cells for date in cell.split(";"))
        order = self._options.date_order or detect_date_order(dates)
        self._shelf.date_order = "dmy" if isinstance(order, Question) else order
        for number, row in self._rows:
            with self._builder.leaving_out_if_unusable(partial(_name_of_row, number)):
                if self._is_bgg:
                    self._add_from_bgg(row)
                else:
                    self._add_own(row)
        reading = self._shelf.close()
        self._name_bases(reading)
        if isinstance(order, Question):
            reading.ask([order])
        return reading

    def _add_from_bgg(self, row: _Row) -> None:
        bgg_id = _bgg_id(row["objectid"])
        game = self._builder.game(
            tidy(html.unescape(row["objectname"])),
            f"bgg:{bgg_id}" if bgg_id else "",
            bgg_id=bgg_id,
            min_players=self._number(row["minplayers"]),
            max_players=self._number(row["maxplayers"]),
            minutes=self._number(row["playingtime"]),
            **self._builder.credits(row["yearpublished"]),
            **shelf_facts("expansion" in row["itemtype"].lower(), row["image"] or row["thumbnail"]),
        )
        self._shelf.rate(game, row["rating"])
        boxes = ("own", "wishlist", "wanttobuy", "prevowned")
        self._shelf.ticked_copies(
            game,
            Ticks(*(row[key].lower() in _YES for key in boxes)),
            edition=html.unescape(row["version_nickname"]),
            comments=[row["comment"], row["wishlistcomment"]],
            private_comment=row["privatecomment"],
            price=row["pricepaid"],
            currency=row["pp_currency"],
            acquired=row["acquisitiondate"],
        )

    def _add_own(self, row: _Row) -> None:
        name, bgg_id = tidy(row["game"]), _bgg_id(row["bgg_id"])
        by_name = f"name:{match_key(name)[:200]}:{bgg_id}" if bgg_id else ""
        game = self._builder.game(
            name,
            row["game_id"] if is_uid(row["game_id"]) else by_name,
            bgg_id=bgg_id,
            min_players=self._number(row["min_players"]),
            max_players=self._number(row["max_players"]),
            minutes=self._number(row["minutes"]),
            win_rule=WinRule(row["win_rule"]) if row["win_rule"] in WinRule.values else None,
            is_coop=row["coop"].lower() in _YES,
            tags=self._builder.tags(split_list(row["tags"], ";")),
            **self._builder.credits(row["year"], row["designers"]),
            **shelf_facts(row["expansion"].lower() in _YES, row["cover_url"]),
        )
        self._name_if_unread(row["bgg_id"], bgg_id)
        self._name_if_unread(row["coop"], yes_or_no(row["coop"]))
        self._bases[game] = row["base_id"], match_key(row["base"])
        self._add_copies(game, row)
        for rater, uid, value in _side_by_side(row, "rated_by", "rated_by_id", "ratings"):
            self._shelf.rate(game, value, self._person(rater, uid))
        if not row["ratings"]:
            self._shelf.rate(game, row["rating"])

    def _add_copies(self, game: str, row: _Row) -> None:
        for owner, uid, own, price, currency, acquired, note in _side_by_side(row, *_OF_A_COPY):
            if (status := (own or row["status"]).lower()) in Copy.Status.values:
                facts: dict[str, Any] = {
                    "price": price,
                    "currency": currency,
                    "acquired": acquired,
                    "note": note,
                }
                self._shelf.copy(game, Copy.Status(status), self._person(owner, uid), **facts)
            elif status:
                self._builder.add_example(_NOT_A_STATUS, status)

    def _number(self, cell: str) -> int | None:
        number = whole_number(cell)
        self._name_if_unread(cell, number)
        return number

    def _name_if_unread(self, cell: str, value: object) -> None:
        if value is None and cell != "0" and not is_blank(cell):  # Lists write 0 for "unknown".
            self._builder.add_example(_UNREADABLE, cell)

    def _person(self, name: str, uid: str) -> str | None:
        return self._builder.seat(tidy(name), uid if is_uid(uid) else "").player

    def _name_bases(self, reading: Reading) -> None:
        games = reading.log.games
        ids = {match_key(game.name): game.id for game in games} | {g.id: g.id for g in games}
        for game in games:
            base = next(filter(None, map(ids.get, self._bases.get(game.id, ()))), game.base)
            game.base = None if base == game.id else base


def _name_of_row(number: int) -> Sentence:
    return Sentence("Row %(number)s", number=str(number))


def _bgg_id(cell: str) -> int | None:
    """A spreadsheet may have put marks between its thousands."""
    return whole_number(re.sub(r"[\s.,](?=\d{3}\b)", "", cell), 10**9)


def _headers(grid: Grid) -> list[str]:
    return [header.lower().replace(" ", "_") for header in grid.header]


def _rows(grid: Grid, used: set[str]) -> Iterator[tuple[int, _Row]]:
    """`used` collects the header of every cell that is looked at."""
    headers = _headers(grid)
    for number, cells in grid.rows:
        yield number, _Row(dict(zip(headers, map(unguarded, cells), strict=False)), used)


def _side_by_side(row: _Row, *columns: str) -> list[tuple[str, ...]]:
    """Returns the first item of each column's list, then the second, and so on.

    Blank cells give one line of blanks.
    """
    lists = [split_cells(row[column], ";") or [""] for column in columns]
    if len(lists[0]) == 1:  # Then a semicolon that someone typed into a note is just that.
        lists = [["; ".join(each)] for each in lists]
    return [*zip_longest(*lists, fillvalue="")]
