"""Turns the rows of one play into its record."""

import datetime
import hashlib
import json
from collections import Counter, defaultdict
from contextlib import suppress
from decimal import Decimal
from typing import Any

from journal.language.folding import match_key
from journal.language.lists import split_list, split_scenarios
from journal.language.sentences import Sentence
from journal.models import Place, Play, WinRule
from journal.models.fields import is_uid
from journal.models.groups import NIGHT_ENDS_AT
from journal.models.plays import MOST_ROUNDS_PLAYED
from journal.models.tags import ONLINE_TAG, has_tag
from scorepad.transfer.builders.dates import moment
from scorepad.transfer.builders.plays import MOST_REPEATS, Entry, LogBuilder
from scorepad.transfer.builders.values import tidy, whole_number
from scorepad.transfer.formats.bgstats import scenarios_in
from scorepad.transfer.formats.phrases import NO_DATE
from scorepad.transfer.formats.reading import (
    Options,
    UnusablePlayError,
)
from scorepad.transfer.formats.records import LONGEST_PLAY, PlayRecord
from scorepad.transfer.spreadsheets import leftovers
from scorepad.transfer.spreadsheets.cells import cell_values
from scorepad.transfer.spreadsheets.cells.words import means
from scorepad.transfer.spreadsheets.questions.evidence import SampledPlay
from scorepad.transfer.spreadsheets.questions.whole_sheet import (
    is_our_own,
)
from scorepad.transfer.spreadsheets.rows.lines import SheetFormat
from scorepad.transfer.spreadsheets.rows.seating import Seating

_EXAMINED = 2000
_ODD = Sentence("Cells that could not be read are kept in the notes")


class PlayReader:
    def __init__(self, builder: LogBuilder, sheet: SheetFormat, options: Options) -> None:
        self._builder, self._layout, self._options = builder, sheet.layout, options
        self._times_seen: Counter[str] = Counter()
        self._is_our_own = is_our_own(sheet.layout)
        self._seating = Seating(builder, sheet, options.decimal_mark)
        self.sample: list[SampledPlay] = []

    def unknown_winners(self) -> int:
        """Counts the plays whose winner is nobody in them, scaled to the size of the sample."""
        share = len(self.sample) / max(len(self._builder.reading.log.plays), 1) or 1
        return round(self._seating.unknown_winners * share)

    def add(self, rows: list[list[str]]) -> PlayRecord:
        layout = self._layout
        # A fact of the whole play comes from the first of its rows that has it.
        firsts = [next(filter(None, column), "") for column in zip(*rows, strict=False)]
        facts = defaultdict(
            str, {role: firsts[columns[0]] for role, columns in layout.positions.items()}
        )
        date = facts["date"] if "date" in layout.positions else self._options.date
        if cell_values.is_blank(date):
            raise UnusablePlayError(NO_DATE)
        when = moment(date, self._options.date_order)
        bgg_id = whole_number(facts["bgg_id"], 10**9)
        name = tidy(facts["game"] if facts["game"].strip("-") else self._options.game)
        game_id = f"name:{match_key(name)}:{bgg_id}" if bgg_id else ""
        game = self._builder.game(name, game_id, bgg_id=bgg_id)
        entries = self._entries(rows, game)
        count = whole_number(facts["quantity"].strip("xX× "), MOST_REPEATS)
        minutes = whole_number(facts["minutes"].removesuffix("min"), LONGEST_PLAY)
        values: dict[str, Any] = {"quantity": count, "minutes": minutes, "bgg_id": bgg_id}
        values["rounds"] = whole_number(facts["rounds"], MOST_ROUNDS_PLAYED)
        time = values["time_of_day"] = cell_values.time_of_day(facts["time_of_day"])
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
            when=_at(when, time),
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
        if len(self.sample) < _EXAMINED:
            names = [match_key(self._builder.name_of(entry.seat)) for entry in entries]
            self.sample.append(SampledPlay(game, rows, names, entries))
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


def _at(when: datetime.datetime, time: datetime.time | None) -> datetime.datetime:
    """Gives a bare date its time. The date is the night's, so the small hours follow it."""
    if time is None or time == datetime.time() or when.time() != datetime.time():
        return when
    start = datetime.datetime.combine(when, time)
    return start + (when.date() - (start - NIGHT_ENDS_AT).date())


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
