"""The people in the rows of one play, in whichever way the spreadsheet lists them."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from decimal import Decimal

from journal.models.fields import is_uid, match_key
from scorepad.transfer.readers import cells
from scorepad.transfer.readers.headers import person_in
from scorepad.transfer.readers.layouts import Layout
from scorepad.transfer.readers.logbook import Entry, Logbook, number, tidy
from scorepad.transfer.reading import UnusablePlayError
from scorepad.transfer.records import MOST_SEATS, SeatRecord

_BETWEEN_NAMES = re.compile(r"[,;|/&+\n](?![0-9])| and ")
_NAME_AND_SCORE = re.compile(r"(.*?[^ ]) ?[(:=] ?(-?[0-9][0-9.,+]*)\)?")
_ALL_OR_NONE = dict.fromkeys(("everyone", "everybody", "all", "both", "us", "players"), True)
_ALL_OR_NONE |= dict.fromkeys(("nobody", "no one", "game", "the game"), False)
_CELL_ROLES = {"scores": "score", "places": "rank", "wins": "won"}
_OF_A_PERSON = ("score", "score_text", "rank", "won", "team", "role", "kind", "player_id")

_Line = dict[str, str]  # One person's cells, by role.


def is_packed(layout: Layout, names: Sequence[str], rows: Sequence[Sequence[str]]) -> bool:
    """Whether one cell names everyone. "Smith, Jo" does not, if each has their own result."""
    if len(layout.positions.get("player", ())) != 1 or "kind" in layout.positions:
        return False
    if any(layout.cell(row, role).isdecimal() for row in rows for role in ("score", "rank")):
        return False
    wins = filter(None, (layout.cell(row, "won") for row in rows))
    are_flags = {cells.yes_or_no(text) is not None for text in wins} == {True}
    plays = {(layout.cell(row, "date"), layout.cell(row, "game")) for row in rows}
    if are_flags and len(plays) * 2 <= len(rows):
        return False
    return sum(bool(_BETWEEN_NAMES.search(name)) for name in names) * 2 >= len(names) > 0


@dataclass(frozen=True)
class Seating:
    book: Logbook
    layout: Layout
    cells_are: str
    decimal_mark: str
    is_packed: bool

    def entries(self, rows: Sequence[Sequence[str]]) -> list[Entry]:
        lines = [line for row in rows for line in self._lines(row)]
        if len(lines) > MOST_SEATS:
            raise UnusablePlayError(f"it has more than {MOST_SEATS} players")
        self._mark_named_winners(rows, lines)
        ranks = cells.ranks_from([self._place(line) for line in lines])
        return [self._entry(line, rank) for line, rank in zip(lines, ranks, strict=True)]

    def _lines(self, row: Sequence[str]) -> Iterator[_Line]:
        layout = self.layout
        for at in layout.positions.get("result", ()):
            if not cells.is_blank(row[at]):
                name = person_in(layout.columns[at].header)
                yield {"player": name, _CELL_ROLES[self.cells_are]: row[at]}
        for nth, at in enumerate(layout.positions.get("finisher", ())):
            for name in _split(row[at]):
                score = layout.cell(row, "score", nth)
                yield {"player": name, "rank": str(nth + 1), "score": score}
        if self.is_packed:
            yield from self._packed_lines(row)
            return
        for nth, at in enumerate(layout.positions.get("player", ())):
            line = {role: layout.cell(row, role, nth) for role in _OF_A_PERSON}
            if not cells.is_blank(row[at]) or line["score"] or line["kind"]:
                yield {**line, "player": row[at]}

    def _packed_lines(self, row: Sequence[str]) -> Iterator[_Line]:
        names = _split(self.layout.cell(row, "player"))
        scores = re.findall(r"[^\s,;|/]+", self.layout.cell(row, "score"))
        if scores and len(scores) != len(names):
            raise UnusablePlayError(f"it has {len(names)} names but {len(scores)} scores")
        for nth, name in enumerate(names):
            both = _NAME_AND_SCORE.fullmatch(name[:200])
            score = both[2] if both else scores[nth] if scores else ""
            won = "" if score else self.layout.cell(row, "won")  # "Tie", or a co-op's "Won".
            yield {"player": both[1] if both else name, "score": score, "won": won}

    def _mark_named_winners(self, rows: Sequence[Sequence[str]], lines: list[_Line]) -> None:
        texts = dict.fromkeys(self.layout.cell(row, "won") for row in rows)
        texts |= dict.fromkeys(line.get("won", "") for line in lines)
        named = [t for t in texts if not cells.is_blank(t) and cells.yes_or_no(t) is None]
        if not named:
            return
        present = {match_key(line["player"]) for line in lines}
        winners = [n for t in named for n in ([t] if match_key(t) in present else _split(t))]
        if match_key(named[0]) in _ALL_OR_NONE.keys() - present:
            winners = [line["player"] for line in lines if _ALL_OR_NONE[match_key(named[0])]]
        if not lines:  # Some logs keep nothing but the winner.
            lines.extend({"player": name} for name in winners)
        elif stranger := next((name for name in winners if match_key(name) not in present), None):
            raise UnusablePlayError(f"“{stranger[:60]}” is neither yes, no, nor one of its players")
        for line in lines:
            line["won"] = "yes" if match_key(line["player"]) in map(match_key, winners) else "no"

    def _place(self, line: _Line) -> Decimal | None:
        text = line.get("rank", "")
        place = cells.finishing_place(text)
        if place is None and text != "0" and not cells.is_blank(text):
            self.book.remark_on("Places that are not numbers are left blank", text)
        return place

    def _entry(self, line: _Line, rank: int | None) -> Entry:
        typed = "" if cells.is_blank(line.get("score", "")) else tidy(line["score"])
        score = number(cells.plain_sum(typed, self.decimal_mark))
        if "score_text" in self.layout.positions:
            text = line.get("score_text", "").replace("\0", "")
            typed, score = text, score if typed else number(text)
        elif score is not None:
            typed = cells.plain_sum(typed, self.decimal_mark)
        return Entry(
            seat=self._seat(line),
            score_text=typed,
            score=score,
            rank=rank,
            won=cells.yes_or_no(line.get("won", "")),
            team=match_key(line.get("team", "")),
            role=tidy(line.get("role")),
        )

    def _seat(self, line: _Line) -> SeatRecord:
        name, kind = tidy(line["player"]), line.get("kind", "").lower()
        if kind != "player" and (cells.is_blank(name) or name.lower() == "guest"):
            return SeatRecord()
        if kind == "guest":
            return self.book.guest(name)
        player_id = tidy(line.get("player_id"))[:100]
        # Another spreadsheet would number its own players from 1 again.
        if player_id and not is_uid(player_id):
            player_id = f"name:{match_key(name)}:{player_id}"
        return self.book.seat(name, player_id, is_bot=kind == "bot")


def _split(names: str) -> list[str]:
    parts = map(tidy, _BETWEEN_NAMES.split(names))
    return [name for name in parts if not cells.is_blank(name)]
