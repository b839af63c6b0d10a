"""A spreadsheet of plays: people's own, or Tallynight's CSV."""

import datetime
import hashlib
import json
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from decimal import Decimal
from functools import cache

from journal.models import Play, WinRule
from journal.models.fields import is_uid, match_key
from scorepad.transfer.csv_export import unguarded
from scorepad.transfer.readers import cells
from scorepad.transfer.readers.grids import Grid
from scorepad.transfer.readers.grouping import carry_dates_down, rows_by_play
from scorepad.transfer.readers.layouts import Layout, lay_out
from scorepad.transfer.readers.logbook import Entry, Logbook, number, tidy, whole
from scorepad.transfer.readers.seating import Seating, is_packed
from scorepad.transfer.reading import (
    CHOICES,
    EVERY_WORKSHEET,
    Options,
    Question,
    Reading,
    TransferError,
    UnusablePlayError,
)

_OF_PEOPLE = {"player", "result", "finisher", "won"}


def read(grids: Sequence[Grid], options: Options) -> list[Reading]:
    """A reading for each worksheet that is to be read."""
    tables = {grid.name: (grid, lay_out(grid, options.columns)) for grid in grids if grid.rows}
    if not tables:
        raise TransferError("there is no header with rows of plays under it.")
    dated = [name for name, (_, layout) in tables.items() if "date" in layout.positions]
    chosen = dated or [*tables][:1]
    choices = (*tables, EVERY_WORKSHEET) if len(dated) > 1 else (*tables,)
    wanted = match_key(options.worksheet) if grids[0].is_workbook else ""
    named = [name for name in tables if wanted and match_key(name) == wanted]
    if not named and wanted != EVERY_WORKSHEET and (wanted or len(chosen) > 1):
        question = Question("worksheet", "Which of its worksheets should be read?", choices)
        return [Reading(kind="Spreadsheet", questions=[question])]
    chosen = named or chosen
    readings = []
    for name in chosen:
        # Where there are several, one that names no game is itself named after it.
        game = options.game or (name if len(chosen) > 1 else "")
        readings.append(_Reader(*tables[name], replace(options, game=game)).read())
        readings[-1].name, readings[-1].worksheets = name, choices if len(tables) > 1 else ()
    if skipped := [f"“{name}”" for name in tables if name not in chosen]:
        readings[0].remarks.append(f"Worksheets that were not read: {', '.join(skipped)}.")
    return readings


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

        if carry_dates_down(grid, layout):
            reading.remarks.append("Rows with no date were given the date above them.")
        self._read_date = cache(lambda text: cells.read_date(text, order))
        packed = is_packed(layout, layout.texts(grid, "player"), [row for _, row in grid.rows[:50]])
        seating = Seating(self._book, layout, cells_are, mark, packed)
        has_a_row_each = len(layout.positions.get("player", ())) == 1 and not packed
        for rows in rows_by_play(grid, layout) if has_a_row_each else ([row] for row in grid.rows):
            first_number, first = rows[0]
            facts = [layout.cell(first, "game") or self._options.game, layout.cell(first, "date")]
            with self._book.attempt(f"Row {first_number} ({', '.join(filter(None, facts))})"):
                self._add([row for _, row in rows], seating)
        if unread := [f"“{c.header}”" for c in layout.columns if c.role == "ignore" and c.example]:
            reading.remarks.append(f"Columns that were not read: {', '.join(unread)}.")
        if cells_are and not self._options.cells:
            reading.cells = cells_are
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
                headers = ", ".join(
                    f"“{column.header[:30]}”" for column in self._layout.columns[:30]
                )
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
        # Places have a 1 in nearly every row, whatever slip one of them holds.
        columns, rows = self._layout.positions["result"], self._grid.rows
        firsts = sum(any(row[at] == "1" for at in columns) for _, row in rows)
        are_large = any(not 0 <= value <= max(20, len(columns)) for value in values)
        if are_large and firsts * 2 <= len(rows):
            return "scores"
        words = "Are the numbers under each name scores, finishing places or wins?"
        return Question("cells", words, CHOICES["cells"])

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
