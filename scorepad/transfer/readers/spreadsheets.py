"""A spreadsheet of plays: people's own, or Tallynight's CSV."""

import datetime
import hashlib
import json
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from decimal import Decimal
from functools import cache

from journal.models import Play, WinRule
from journal.models.fields import is_uid, match_key
from scorepad.transfer.csv_export import unguarded
from scorepad.transfer.readers import cells
from scorepad.transfer.readers.grids import Grid, Row
from scorepad.transfer.readers.layouts import Layout, lay_out
from scorepad.transfer.readers.logbook import Entry, Logbook, number, tidy, whole
from scorepad.transfer.readers.seating import Seating, is_packed
from scorepad.transfer.reading import (
    CHOICES,
    Options,
    Question,
    Reading,
    TransferError,
    UnusablePlayError,
)

_OF_PEOPLE = {"player", "result", "finisher", "won"}


def read(grids: Sequence[Grid], options: Options) -> Reading:
    tables = [(grid, lay_out(grid, options.columns)) for grid in grids if grid.rows]
    if not tables:
        raise TransferError("there is no header with rows of plays under it.")
    names = tuple(grid.name for grid, _ in tables)
    if options.worksheet and tables[0][0].is_workbook:
        candidates = [t for t in tables if match_key(t[0].name) == match_key(options.worksheet)]
    else:
        candidates = [table for table in tables if "date" in table[1].positions] or tables[:1]
    if len(candidates) != 1:
        question = Question("worksheet", "Which of its worksheets should be read?", names)
        return Reading(kind="Spreadsheet", questions=[question])
    reading = _Reader(*candidates[0], options).read()
    if len(tables) > 1:
        reading.worksheets = names
        reading.remarks.append(f"Only the worksheet “{candidates[0][0].name}” was read.")
    return reading


class _Reader:
    def __init__(self, grid: Grid, layout: Layout, options: Options) -> None:
        self._grid, self._layout, self._options = grid, layout, options
        self._book = Logbook("Spreadsheet", options)
        self._alike: Counter[str] = Counter()
        self._is_our_own = {"score_text", "decided_by"} <= layout.positions.keys()
        if "score_text" in layout.positions:
            for _, row in grid.rows:
                row[:] = map(unguarded, row)

    def read(self) -> Reading:
        grid, layout, reading = self._grid, self._layout, self._book.reading
        reading.columns = layout.columns
        self._ask_about_columns()
        if reading.questions:
            return reading
        order = self._settle("date_order", cells.settle_date_order(layout.texts(grid, "date")))
        cells_are = self._settle("cells", self._what_cells_are())
        scores = layout.texts(grid, "score" if cells_are != "scores" else "result")
        is_exact = grid.is_workbook or self._is_our_own
        mark = self._settle(
            "decimal_mark", "point" if is_exact else cells.settle_decimal_mark(scores)
        )
        if "game" not in layout.positions:
            self._settle("game", Question("game", "No column names the game. Which game is it?"))
        if reading.questions:
            return reading

        self._read_date = cache(lambda text: cells.read_date(text, order))
        packed = is_packed(layout, layout.texts(grid, "player"), [row for _, row in grid.rows[:50]])
        seating = Seating(self._book, layout, cells_are, mark, packed)
        has_a_row_each = len(layout.positions.get("player", ())) == 1 and not packed
        for rows in self._group() if has_a_row_each else ([row] for row in grid.rows):
            first_number, first = rows[0]
            facts = [layout.cell(first, "game") or self._options.game, layout.cell(first, "date")]
            with self._book.attempt(f"Row {first_number} ({', '.join(filter(None, facts))})"):
                self._add([row for _, row in rows], seating)
        for column in layout.columns:
            if column.role == "ignore" and column.example:
                self._book.remark_on("Columns that were not read", column.header)
        if cells_are and not self._options.cells:
            reading.remarks.append(f"The cells under each name were read as {cells_are}.")
        return self._book.close()

    def _ask_about_columns(self) -> None:
        roles = self._layout.positions.keys()
        if len(self._layout.columns) < 2:
            raise TransferError("this is not a spreadsheet of plays: it has only one column.")
        for is_missing, words, role in (
            ("date" not in roles, "Which column holds the date?", "date"),
            (not roles & _OF_PEOPLE and "game" not in roles, "Which names the players?", "player"),
        ):
            if is_missing:
                headers = ", ".join(column.header[:30] for column in self._layout.columns[:30])
                question = Question("column", f"{words} It has {headers}.", (f"{role}=HEADER",))
                self._book.reading.questions.append(question)

    def _settle(self, option: str, evidence: str | Question) -> str:
        """An answer that was given, or else what the file shows; failing both, it is asked."""
        answer: str = getattr(self._options, option)
        if isinstance(evidence, Question) and not answer:
            self._book.reading.questions.append(evidence)
        return answer or (evidence if isinstance(evidence, str) else "")

    def _what_cells_are(self) -> str | Question:
        if "result" not in self._layout.positions:
            return ""
        texts = self._layout.texts(self._grid, "result")
        values = [value for text in texts if (value := number(text)) is not None]
        # No place is 0, and scores of only 0 and 1 would name the same winners.
        if {*values} in (set(), {0, 1}) and all(cells.yes_or_no(t) is not None for t in texts):
            return "wins"
        if any(not 0 <= value <= max(20, len(self._layout.columns)) for value in values):
            return "scores"
        words = "Are the numbers under each name scores, finishing places or wins?"
        return Question("cells", words, CHOICES["cells"])

    def _group(self) -> list[list[Row]]:
        """Rows belong together by play id or, with none, until a name comes up again."""
        layout = self._layout
        keys: list[tuple[str, ...]] = []
        for _, texts in self._grid.rows:
            key = tuple(match_key(layout.cell(texts, role)) for role in ("play", "date", "game"))
            # Merged cells leave all but a play's first row without its date and game.
            goes_on = keys and not key[1] and key[0] in ("", keys[-1][0])
            is_merged = "game" in layout.positions and not key[2] and layout.cell(texts, "player")
            keys.append(keys[-1] if goes_on and (is_merged or key[0]) else key)
        runs = sum(key != before for key, before in zip(keys, [None, *keys], strict=False))
        is_scattered = runs > 0.8 * len(keys) and runs > 1.5 * len(set(keys))  # Sorted by player.

        plays: list[list[Row]] = []
        latest: dict[tuple[str, ...], tuple[list[Row], set[str]]] = {}
        for key, before, row in zip(keys, [None, *keys], self._grid.rows, strict=False):
            name = match_key(layout.cell(row[1], "player"))
            rows, names = latest.get(key, ([], set()))
            is_over = name in names or not (is_scattered or key == before)
            if not rows or (is_over and not key[0]):
                rows, names = latest[key] = [], set()
                plays.append(rows)
            rows.append(row)
            names.update({name} - {"", "guest"})
        return plays

    def _add(self, rows: list[list[str]], seating: Seating) -> None:
        layout = self._layout

        def fact(role: str) -> str:
            return next(filter(None, (layout.cell(row, role) for row in rows)), "")

        when = self._read_date(fact("date"))
        if any(len(row) > len(layout.columns) for row in rows):
            self._book.remark_on(
                "Cells beyond the last header were not read", max(rows, key=len)[-1]
            )
        bgg_id = whole(fact("bgg_id"), 10**9)
        name = tidy(fact("game") or self._options.game)
        game_id = f"name:{match_key(name)}:{bgg_id}" if bgg_id else ""
        game = self._book.game(name, game_id, bgg_id=bgg_id)
        entries = seating.entries(rows)
        if not entries and "result" in layout.positions:
            raise UnusablePlayError("nobody has a result in it")
        if "won" in layout.positions and any(entry.won is not None for entry in entries):
            for entry in entries:
                entry.won = bool(entry.won)
        is_exported = self._is_our_own and fact("decided_by") in ("", *Play.Decision.values)
        notes = dict.fromkeys(layout.cell(row, "notes") for row in rows)
        play = self._book.add(
            id=fact("play") if is_uid(fact("play")) else self._id(when, name, entries),
            game=game,
            when=when,
            entries=entries,
            minutes=fact("minutes").removesuffix("min"),
            place=tidy(fact("place")),
            notes="\n".join(filter(None, notes)),
            win_rule=next((rule for rule in WinRule if rule == fact("win_rule").lower()), None),
            is_coop=cells.yes_or_no(fact("coop")),
            in_stats=cells.yes_or_no(fact("in_stats")) is not False,
            decided_by=fact("decided_by") if is_exported else None,
            reason=tidy(fact("reason"))[:1000],
        )
        play.started_at = _moment(fact("started_at")) or play.started_at
        play.finished_at = _moment(fact("finished_at")) or play.finished_at

    def _id(self, when: datetime.datetime, game: str, entries: list[Entry]) -> str:
        """Who played what, and when; how it ended; and which of several alike it is."""
        lines = sorted(
            (entry.seat.player or "", _plain(entry.score), str(entry.rank), bool(entry.won))
            for entry in entries
        )
        occasion = _digest([str(when.date()), match_key(game), [line[0] for line in lines]])
        play_id = f"sheet:{occasion}:{_digest(lines)}"
        self._alike[play_id] += 1
        return f"{play_id}:{self._alike[play_id]}"


def _plain(score: Decimal | None) -> str:
    return "" if score is None else f"{score.normalize():f}"


def _digest(facts: object) -> str:
    return hashlib.sha256(json.dumps(facts).encode()).hexdigest()[:16]


def _moment(text: str) -> datetime.datetime | None:
    with suppress(ValueError):
        moment = datetime.datetime.fromisoformat(text)
        if moment.tzinfo and 1900 <= moment.year < 9000:
            return moment
    return None
