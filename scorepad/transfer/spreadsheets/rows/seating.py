"""The people in the rows of one play, in whichever way the spreadsheet lists them."""

import re
from collections.abc import Sequence
from decimal import Decimal

from journal.language.folding import match_key
from journal.language.lists import split_list
from journal.models.fields import is_uid
from scorepad.transfer.builders.plays import Entry, LogBuilder
from scorepad.transfer.builders.values import read_number, tidy, whole_number
from scorepad.transfer.formats.phrases import too_many_players
from scorepad.transfer.formats.reading import UnusablePlayError
from scorepad.transfer.formats.records import MOST_SEATS, SeatRecord
from scorepad.transfer.spreadsheets import leftovers
from scorepad.transfer.spreadsheets.cells import cell_values
from scorepad.transfer.spreadsheets.cells.names import BETWEEN_NAMES
from scorepad.transfer.spreadsheets.cells.words import means
from scorepad.transfer.spreadsheets.columns.layouts import Layout
from scorepad.transfer.spreadsheets.grids.loading import Grid
from scorepad.transfer.spreadsheets.rows.first_places import counted_from_one
from scorepad.transfer.spreadsheets.rows.lines import Line, SheetFormat
from scorepad.transfer.spreadsheets.rows.score_parts import breakdown
from scorepad.transfer.spreadsheets.rows.shapes import SHAPES
from scorepad.transfer.spreadsheets.rows.winners import UnknownWinnerError, mark_winners

_MARKED_NAME = re.compile(r"(.{1,60}?) ?\(?((?<=\()(?:[Ww]|\w{3,})(?=\))|[*🏆])\)?")


def is_packed(grid: Grid, layout: Layout) -> bool:
    """Says whether one cell names everyone. "Smith, Jo" does not, if each row has a result."""
    positions = layout.positions
    if len(positions.get("player", ())) != 1 or "kind" in positions or "opponent" in positions:
        return False
    rows = [row for _number, row in grid.rows[:50]]
    plays = {tuple(layout.cell(row, role) for role in ("play", "date", "game")) for row in rows}
    has_own_number = any(
        layout.cell(row, role).isdecimal() for row in rows for role in ("score", "rank")
    )
    wins = [text for row in rows if (text := layout.cell(row, "won"))]
    has_own_result = cell_values.are_all_flags(wins) if wins else has_own_number
    if has_own_result and len(plays) * 2 <= len(rows):
        return False
    names = layout.texts(grid, "player")
    return bool(names) and sum(bool(BETWEEN_NAMES.search(name)) for name in names) * 3 >= len(names)


class Seating:
    """Turns the rows of a play into an entry for each person."""

    def __init__(self, builder: LogBuilder, sheet: SheetFormat, decimal_mark: str) -> None:
        self._builder, self._sheet, self._decimal_mark = builder, sheet, decimal_mark
        self._layout = sheet.layout
        self._seats: dict[tuple[str, ...], SeatRecord] = {}
        self._shapes = [shape for shape in SHAPES if shape.ROLE in ("", *sheet.layout.positions)]
        self.unknown_winners = 0  # How many plays named a winner who was not in them.
        self.odd_cells: list[leftovers.OddCell] = []  # They are the last play's.

    def entries(self, rows: Sequence[Sequence[str]]) -> list[Entry]:
        sheet = self._sheet
        lines = [line for row in rows for shape in self._shapes for line in shape.lines(sheet, row)]
        self.odd_cells = [("rank", line["odd"]) for line in lines if "odd" in line]
        if "round" in self._layout.positions:
            lines = _added_up(lines, self.odd_cells)
        if "kind" not in self._layout.positions:
            _read_marked_names(lines)
        if len(lines) > MOST_SEATS:
            raise UnusablePlayError(too_many_players(MOST_SEATS))
        self._mark_winners(rows, lines)
        self.odd_cells += leftovers.cells_of_nobody(self._layout, rows, lines)
        for line in lines:
            line["rank"] = counted_from_one(line.get("rank", ""), sheet.first_place)
        self._give_out_end_scores(rows[0], lines)
        _share_within_teams(lines)
        if "first" in self._layout.positions and "kind" not in self._layout.positions:
            self._mark_first(rows, lines)
        sides = [line.get("team") or nth for nth, line in enumerate(lines)]
        places = [(side, self._place(line)) for side, line in zip(sides, lines, strict=True)]
        once = dict.fromkeys(places)  # Teammates are not tied with each other.
        ranks = dict(zip(once, cell_values.ranks_from([place for _, place in once]), strict=True))
        entries = [self._entry(line, ranks[at]) for line, at in zip(lines, places, strict=True)]
        if "part" in self._layout.positions:
            self._break_down(rows, entries)
        return entries

    def _mark_winners(self, rows: Sequence[Sequence[str]], lines: list[Line]) -> None:
        try:
            mark_winners(self._sheet, rows, lines)
        except UnknownWinnerError as error:
            self.unknown_winners += 1
            self.odd_cells.append(
                ("won" if "won" in self._layout.positions else "lost", str(error))
            )
            for line in lines:
                line["won"] = ""

    def _mark_first(self, rows: Sequence[Sequence[str]], lines: list[Line]) -> None:
        """Gives the first turn to whoever is named. A flag has been read already."""
        for text in filter(None, (self._layout.cell(row, "first") for row in rows)):
            named = [line for line in lines if match_key(line["player"]) == match_key(text)]
            for line in named:
                line["turn_order"] = "1"
            if not named and cell_values.yes_or_no(text) is None:
                self.odd_cells.append(("first", text))

    def _give_out_end_scores(self, row: Sequence[str], lines: list[Line]) -> None:
        """A losing score is a guest's, where only the winner is named."""
        for role in ("winning_score", "losing_score"):
            text = self._layout.cell(row, role)
            owners = [line for line in lines if _has_won(line) == (role == "winning_score")]
            holders = lines if role == "winning_score" else owners  # A loser can tie on points.
            if cell_values.is_blank(text) or any(line.get("score") == text for line in holders):
                continue
            if role == "losing_score" and lines and not owners:
                lines.append({"player": "", "score": text, "won": "no"})
            elif (
                any(map(_has_won, lines))
                and not any(line.get("score") for line in owners)
                and (role == "winning_score" or len({o.get("team") or id(o) for o in owners}) == 1)
            ):
                for line in owners:
                    line["score"] = text
            else:
                self.odd_cells.append((role, text))

    def _break_down(self, rows: Sequence[Sequence[str]], entries: list[Entry]) -> None:
        """Parts are kept only where a row is one person's, and they add up to the score."""
        for nth, row in enumerate(rows):
            parts = breakdown(self._layout, row, self._decimal_mark)
            total = sum(Decimal(part["value"]) for part in parts)
            if len(rows) == len(entries) and entries[nth].score == total:
                entries[nth].breakdown = parts
            elif parts:
                self.odd_cells.append(("part", "+".join(part["text"] for part in parts)))

    def _place(self, line: Line) -> Decimal | None:
        text = line.get("rank", "")
        place = cell_values.finishing_place(text)
        if place is None and text != "0" and not cell_values.is_blank(text):
            self.odd_cells.append(("rank", text))
        return place

    def _won(self, text: str) -> bool | None:
        won = cell_values.yes_or_no(text)
        if won is None and not means(text, "unknown"):
            self.odd_cells.append(("won", text))
        return won

    def _turn(self, text: str) -> int | None:
        turn = whole_number(text, MOST_SEATS)
        if turn is None:
            self.odd_cells.append(("turn_order", text))
        return turn

    def _entry(self, line: Line, rank: int | None) -> Entry:
        typed = "" if cell_values.is_blank(line.get("score", "")) else tidy(line["score"])
        score = read_number(cell_values.plain_sum(typed, self._decimal_mark))
        if "score_text" in self._layout.positions:
            text = line.get("score_text", "").replace("\0", "")
            score = score if typed else read_number(text)
            typed = text
        elif score is not None:
            typed = cell_values.plain_sum(typed, self._decimal_mark)
        who = line["player"], line.get("kind", ""), line.get("player_id", "")
        if who not in self._seats:
            self._seats[who] = self._seat(line)
        return Entry(
            seat=self._seats[who],
            score_text=typed,
            score=score,
            rank=rank,
            won=self._won(line["won"]) if line.get("won") else None,
            team=match_key(line["team"]) if line.get("team") else "",
            role=tidy(line.get("role")),
            roles=split_list(tidy(line["role"])[:20_000], ";") if line.get("role") else (),
            turn=self._turn(line["turn_order"]) if line.get("turn_order") else None,
        )

    def _seat(self, line: Line) -> SeatRecord:
        name, kind = tidy(line["player"]), line.get("kind", "").lower()
        is_unnamed = means(name, "guest") if not kind else name.lower() == "guest"
        if kind != "player" and (cell_values.is_blank(name) or is_unnamed):
            return SeatRecord()
        if kind == "guest":
            return self._builder.guest(name)
        player_id = tidy(line.get("player_id"))[:100]
        # Another spreadsheet would number its own players from 1 again.
        if player_id and not is_uid(player_id):
            player_id = f"name:{match_key(name)}:{player_id}"
        return self._builder.seat(name, player_id, is_bot=kind == "bot")


def _has_won(line: Line) -> bool:
    return bool(cell_values.yes_or_no(line.get("won", ""))) or line.get("rank") == "1"


def _read_marked_names(lines: list[Line]) -> None:
    """A name such as "Dev (W)" or "Dev*" says that they won."""
    for line in lines:
        marked = _MARKED_NAME.fullmatch(line["player"])
        if marked and cell_values.yes_or_no(marked[2]):
            line.update(player=marked[1], won="yes")


def _share_within_teams(lines: list[Line]) -> None:
    """A team's result may be written once. One score for a whole play is its winners'."""
    is_a_contest = len({line.get("won") for line in lines}) > 1
    for line in lines:
        if "winning_score" in line and (not is_a_contest or cell_values.yes_or_no(line["won"])):
            line["score"] = line["winning_score"]
        if line.get("team") and "kind" not in line:
            for role in ("score", "rank"):
                team = [other for other in lines if other.get("team") == line["team"]]
                given = {other[role] for other in team if other.get(role)}
                if len(given) == 1:
                    line[role] = given.pop()


def _added_up(rounds: list[Line], odd_cells: list[leftovers.OddCell]) -> list[Line]:
    """Returns one line for each person, with the sum of their scores and every role they had.

    A team or turn that a later round replaces is added to `odd_cells`.
    """
    people: dict[str, Line] = {}
    for line in rounds:
        person = people.setdefault(match_key(line["player"]), line)
        if person is not line:
            for role in ("team", "turn_order"):
                if person.get(role) and line.get(role) not in (None, "", person[role]):
                    odd_cells.append((role, f"{person['player']} ({person[role]})"))
            score = "+".join(filter(None, (person.get("score"), line.get("score"))))
            roles = "; ".join(dict.fromkeys(filter(None, (person.get("role"), line.get("role")))))
            person |= {role: text for role, text in line.items() if text}
            person |= {"score": score, "role": roles}
    return list(people.values())
