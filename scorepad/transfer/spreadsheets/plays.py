"""Turns the rows of one worksheet into plays."""

import datetime
import hashlib
import json
from collections import Counter, defaultdict
from contextlib import suppress
from dataclasses import replace
from decimal import Decimal
from functools import lru_cache, partial

from journal.language.folding import match_key
from journal.language.lists import split_list, split_scenarios
from journal.language.sentences import Sentence
from journal.models import Place, Play, WinRule
from journal.models.fields import is_uid
from journal.models.groups import NIGHT_ENDS_AT
from journal.models.plays import MOST_ROUNDS_PLAYED
from journal.models.tags import ONLINE_TAG, has_tag
from scorepad.transfer.builders.dates import moment
from scorepad.transfer.builders.plays import Entry, LogBuilder
from scorepad.transfer.builders.values import tidy, whole_number
from scorepad.transfer.exporting.plays_csv import unguarded
from scorepad.transfer.formats.bgstats import scenarios_in
from scorepad.transfer.formats.phrases import NO_DATE, too_many_plays
from scorepad.transfer.formats.reading import (
    Options,
    Question,
    Reading,
    TransferError,
    UnusablePlayError,
)
from scorepad.transfer.formats.records import LONGEST_PLAY, MOST_PLAYS, PlayRecord
from scorepad.transfer.spreadsheets import leftovers
from scorepad.transfer.spreadsheets.cells import cell_values
from scorepad.transfer.spreadsheets.cells.words import means
from scorepad.transfer.spreadsheets.columns.layouts import Layout
from scorepad.transfer.spreadsheets.grids.header_rows import Row
from scorepad.transfer.spreadsheets.grids.loading import Grid
from scorepad.transfer.spreadsheets.questions.evidence import Evidence, SampledPlay
from scorepad.transfer.spreadsheets.questions.misread_columns import doubts_about_columns
from scorepad.transfer.spreadsheets.questions.whole_sheet import (
    complete_options,
    is_a_total,
    is_our_own,
)
from scorepad.transfer.spreadsheets.rows.first_places import first_place
from scorepad.transfer.spreadsheets.rows.grouping import (
    carry_dates_down,
    fill_in_dittos,
    rows_by_play,
    rows_by_rounds,
)
from scorepad.transfer.spreadsheets.rows.lines import SheetFormat
from scorepad.transfer.spreadsheets.rows.seating import Seating, is_packed

_SHOWN = 4
_EXAMINED = 2000
_MOST_REPEATS = 1000
_CELLS_READ_AS = {
    "scores": Sentence("The cells under each name were read as scores."),
    "places": Sentence("The cells under each name were read as places."),
    "wins": Sentence("The cells under each name were read as wins."),
    "played": Sentence("The cells under each name were read as played."),
}
_ODD = Sentence("Cells that could not be read are kept in the notes")


def read_table(grid: Grid, layout: Layout, options: Options) -> Reading:
    """Reads a worksheet whose columns are known, and asks about whatever looks misread."""
    if "score_text" in layout.positions:  # Tallynight's CSV guards cells that look like formulas.
        for _number, row in grid.rows:
            if "'" in "".join(row):
                row[:] = map(unguarded, row)
    completed, questions = complete_options(grid, layout, options)
    reader = _Reader(grid, layout, completed)
    reading = reader.read()
    reading.columns = layout.columns
    questions += reader.questions
    if not is_our_own(layout):
        questions += doubts_about_columns(reader.evidence()) + reader.doubt_about_rows()
    if completed.cells and not (options.cells or layout.has_blocks()):
        reading.cells = completed.cells
        reading.remarks.append(_CELLS_READ_AS[completed.cells])
    unread = [(column, layout.header(column)) for column in layout.positions.get("ignore", ())]
    reading.remarks += leftovers.unread_columns(grid, unread)
    if not (questions or options.bad_rows):  # Another answer may mend those rows.
        questions = leftovers.doubt_about_left_out(reading)
    reading.ask(questions)
    return reading


class _Reader:
    def __init__(self, grid: Grid, layout: Layout, options: Options) -> None:
        self._grid, self._layout, self._options = grid, layout, options
        self._builder = LogBuilder(Sentence("Spreadsheet"), options)
        self._times_seen: Counter[str] = Counter()
        self._sample: list[SampledPlay] = []
        self.questions: list[Question] = []
        self._is_our_own = is_our_own(layout)
        self._moment = lru_cache(4096)(lambda text: moment(text, options.date_order))
        packed = is_packed(grid, layout)
        self._sheet = SheetFormat(layout, options.cells, packed, options.result_of)
        positions = layout.positions
        self._has_a_row_each = len(positions.get("player", ())) == 1 and not (
            packed or "opponent" in positions
        )

    def read(self) -> Reading:
        layout, reading = self._layout, self._builder.reading
        leftovers.name_cells_outside(self._grid, self._builder)
        if not self._is_our_own:
            self._drop_totals()
            leftovers.clear_errors(self._grid, layout, self._builder)
            fill_in_dittos(self._grid, layout)
        if "date" in layout.positions and carry_dates_down(self._grid, layout):
            reading.remarks.append(Sentence("Rows with no date were given the date above them."))
        plays = self._plays(self._options.rows)
        if len(plays) > MOST_PLAYS:
            raise TransferError(too_many_plays(MOST_PLAYS))
        first = self._options.first_place or first_place(layout, plays, self._options.cells)
        if isinstance(first, Question):
            self.questions.append(first)
        sheet = self._sheet._replace(first_place=0 if first == "0" else 1)
        if sheet.first_place == 0:
            reading.remarks.append(Sentence("Place 0 was read as first place."))
        self._seating = Seating(self._builder, sheet, self._options.decimal_mark)
        plays.reverse()
        while plays:  # Popping frees each play's rows once they are read.
            self._read_play(plays.pop())
        return self._builder.close()

    def _read_play(self, numbered: list[Row]) -> None:
        first_number, first = numbered[0]
        rows = [row for _number, row in numbered]
        game = self._layout.cell(first, "game") or self._options.game
        facts = [game, self._layout.cell(first, "date")]
        play = None
        with self._builder.leaving_out_if_unusable(partial(_name_of_row, first_number, facts)):
            play = self._add(rows)
        if len(self._builder.reading.excerpt) < _SHOWN:
            self._builder.reading.excerpt.append((rows, play))

    def evidence(self) -> Evidence:
        """Returns a sample of the plays, with the count of unknown winners scaled to match."""
        share = len(self._sample) / max(len(self._builder.reading.log.plays), 1) or 1
        unknown_winners = round(self._seating.unknown_winners * share)
        return Evidence(self._grid, self._layout, self._sample, unknown_winners)

    def doubt_about_rows(self) -> list[Question]:
        """Asks if plays fell apart, as when each person's row has its own time or number."""
        if self._options.rows or not self._has_a_row_each:
            return []
        is_alone = sum(len(play.rows) == 1 for play in self._sample) * 10 > len(self._sample) * 9
        if not is_alone or len(self._plays("people")) * 4 > len(self._grid.rows) * 3:
            return []
        words = Sentence("Nearly every row became a play with one person in it. What is a row?")
        return [Question("rows", words, ("people", "plays"))]

    def _drop_totals(self) -> None:
        rows = self._grid.rows
        totals = {number for number, row in rows if is_a_total(self._layout, row)}
        if self._options.last_row == "total":
            totals.add(rows[-1][0])
        self._grid = replace(self._grid, rows=[row for row in rows if row[0] not in totals])
        if totals:
            numbers = ", ".join(map(str, sorted(totals)[:20]))
            words = Sentence("These rows are totals, and were not read: %(rows)s.", rows=numbers)
            self._builder.reading.remarks.append(words)

    def _plays(self, rows_are: str) -> list[list[Row]]:
        """Groups the rows, with one list for each play."""
        grid, layout = self._grid, self._layout
        if "round" in layout.positions:
            return rows_by_rounds(grid, layout)
        if not self._has_a_row_each or rows_are == "plays":
            return [[row] for row in grid.rows]
        if rows_are == "people":
            positions = {
                role: columns for role, columns in layout.positions.items() if role != "play"
            }
            return rows_by_play(grid, replace(layout, positions=positions), self._day)
        return rows_by_play(grid, layout, day_of=lambda whole_cell: whole_cell)

    def _day(self, text: str) -> str:
        with suppress(UnusablePlayError):
            return str((self._moment(text) - NIGHT_ENDS_AT).date())
        return text

    def _add(self, rows: list[list[str]]) -> PlayRecord:
        layout = self._layout
        # A fact of the whole play comes from the first of its rows that has it.
        firsts = [next(filter(None, column), "") for column in zip(*rows, strict=False)]
        facts = defaultdict(
            str, {role: firsts[columns[0]] for role, columns in layout.positions.items()}
        )
        date = facts["date"] if "date" in layout.positions else self._options.date
        if cell_values.is_blank(date):
            raise UnusablePlayError(NO_DATE)
        when = self._moment(date)
        bgg_id = whole_number(facts["bgg_id"], 10**9)
        name = tidy(facts["game"] if facts["game"].strip("-") else self._options.game)
        game_id = f"name:{match_key(name)}:{bgg_id}" if bgg_id else ""
        game = self._builder.game(name, game_id, bgg_id=bgg_id)
        entries = self._entries(rows, game)
        count = whole_number(facts["quantity"].strip("xX× "), _MOST_REPEATS)
        minutes = whole_number(facts["minutes"].removesuffix("min"), LONGEST_PLAY)
        values = {"quantity": count, "minutes": minutes, "bgg_id": bgg_id}
        values["rounds"] = whole_number(facts["rounds"], MOST_ROUNDS_PLAYED)
        flags = ("coop", "in_stats", "online")
        values |= {role: cell_values.yes_or_no(facts[role]) for role in flags}
        odd: list[leftovers.OddCell] = [
            (role, facts[role]) for role, value in values.items() if value is None
        ]
        odd += leftovers.second_opinions(layout, rows)
        is_exported = self._is_our_own and facts["decided_by"] in ("", *Play.Decision.values)
        play = self._builder.add(
            id=facts["play"] if is_uid(facts["play"]) else self._id(when, name, entries),
            game=game,
            when=when,
            entries=entries,
            minutes=minutes,
            rounds=values["rounds"],
            place=tidy(facts["place"]),
            scenarios=self._scenarios_in(facts["scenario"]),
            campaign=self._name_in(facts["campaign"]),
            expansions=[self._builder.game(each) for each in self._names_in(facts["expansions"])],
            tags=self._builder.tags(self._names_in(facts["tags"])),
            notes=self._notes(rows),
            details=self._kept_as_notes(self._seating.odd_cells + odd),
            win_rule=next((rule for rule in WinRule if rule == facts["win_rule"].lower()), None),
            is_coop=cell_values.yes_or_no(facts["coop"]),
            in_stats=cell_values.yes_or_no(facts["in_stats"]) is not False,
            decided_by=facts["decided_by"] if is_exported else None,
            reason=tidy(facts["reason"])[:1000],
        )
        self._note_online(play, cell_values.yes_or_no(facts["online"]))
        play.started_at = _exported_moment(facts["started_at"]) or play.started_at
        play.finished_at = _exported_moment(facts["finished_at"]) or play.finished_at
        for _repeat in range((count or 1) - 1):  # As at BoardGameGeek, the first has the result.
            self._builder.add(id=self._id(when, name, []), game=game, when=when, entries=[])
        return play

    def _note_online(self, play: PlayRecord, is_online: bool | None) -> None:
        """In our own CSV, it is the place that is online. In any other, it may be just the play."""
        if is_online is None or has_tag(play.tags, ONLINE_TAG):
            return
        if self._is_our_own and play.place:
            if is_online != Place.is_a_known_site(play.place):
                self._builder.describe_place(play.place, [], is_online)
        elif is_online and not Place.is_a_known_site(play.place):
            play.tags = self._builder.tags([ONLINE_TAG, *play.tags])

    def _notes(self, rows: list[list[str]]) -> str:
        columns = self._layout.positions.get("notes", ())
        texts = dict.fromkeys(row[column] for column in columns for row in rows)
        return "\n".join(filter(None, texts))

    def _kept_as_notes(self, odd_cells: list[leftovers.OddCell]) -> list[tuple[str, str]]:
        """Returns cells that could not be read with their headers, and remarks on them."""
        details = []
        for where, text in dict.fromkeys(odd_cells):
            # Logs write 0 for a number that is unknown.
            if not cell_values.is_blank(text) and (text != "0" or where == "quantity"):
                self._builder.add_example(_ODD, text)
                details.append((leftovers.header_of(self._layout, where), tidy(text)))
        return details

    def _name_in(self, text: str) -> str:
        is_none = not self._is_our_own and (cell_values.is_blank(text) or means(text, "none"))
        return "" if is_none else tidy(text)[:20_000]

    def _scenarios_in(self, cell: str) -> list[str]:
        text = self._name_in(cell)
        if not self._is_our_own:
            return [name for part in split_scenarios(text) for name in scenarios_in(part)]
        # Our CSV from before it had rounds gave a play one scenario, named as BG Stats wrote it.
        return split_scenarios(text) if "rounds" in self._layout.positions else scenarios_in(text)

    def _names_in(self, cell: str) -> list[str]:
        text = self._name_in(cell)
        return split_list(text, ";" if self._is_our_own or ";" in text else ",") if text else []

    def _entries(self, rows: list[list[str]], game: str) -> list[Entry]:
        entries = self._seating.entries(rows)
        if not entries and "result" in self._layout.positions:
            raise UnusablePlayError(Sentence("nobody has a result in it"))
        if "won" in self._layout.positions and any(entry.won is not None for entry in entries):
            for entry in entries:
                entry.won = bool(entry.won)
        if len(self._sample) < _EXAMINED:
            names = [match_key(self._builder.name_of(entry.seat)) for entry in entries]
            self._sample.append(SampledPlay(game, rows, names, entries))
        return entries

    def _id(self, when: datetime.datetime, game: str, entries: list[Entry]) -> str:
        """Makes an id of who played what and when, how it ended, and which of several alike it is.

        Imports store these ids, so the recipe must not change.
        """
        lines = sorted(
            (entry.seat.player or "", _score_text(entry.score), str(entry.rank), bool(entry.won))
            for entry in entries
        )
        occasion = _digest([str(when.date()), match_key(game), [line[0] for line in lines]])
        play_id = f"sheet:{occasion}:{_digest(lines)}"
        self._times_seen[play_id] += 1
        return f"{play_id}:{self._times_seen[play_id]}"


def _name_of_row(number: int, facts: list[str]) -> Sentence:
    told = tidy(", ".join(filter(None, facts)))[:180]
    return Sentence("Row %(number)s (%(facts)s)", number=str(number), facts=told)


def _score_text(score: Decimal | None) -> str:
    return "" if score is None else f"{score.normalize():f}"


def _digest(facts: object) -> str:
    return hashlib.sha256(json.dumps(facts).encode()).hexdigest()[:16]


def _exported_moment(text: str) -> datetime.datetime | None:
    with suppress(ValueError):
        moment = datetime.datetime.fromisoformat(text)
        if moment.tzinfo and 1900 <= moment.year < 9000:
            return moment
    return None
