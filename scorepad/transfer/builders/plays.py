"""Turns plays as other programs log them, a line for each person, into records."""

import datetime
import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from decimal import Decimal
from typing import Any

from journal.language.folding import match_key
from journal.language.sentences import Sentence
from journal.models.games import LONGEST_DESIGNERS, YEARS
from journal.models.groups import NIGHT_ENDS_AT
from journal.models.nights import EARLIEST_DATE
from journal.models.plays import MOST_ROUNDS_PLAYED, MOST_SCENARIOS
from journal.models.tags import LONGEST_TAG, MOST_TAGS, clean_tags
from scorepad.transfer.builders.values import storable, tidy, whole_number
from scorepad.transfer.formats.bgstats import board_of
from scorepad.transfer.formats.phrases import quoted, too_many_players, too_many_plays, with_commas
from scorepad.transfer.formats.reading import Options, Reading, TransferError, UnusablePlayError
from scorepad.transfer.formats.records import (
    LONGEST_PLAY,
    MOST_LISTED,
    MOST_PLAYS,
    MOST_SEATS,
    BreakdownRow,
    GameRecord,
    NightRecord,
    PlaceRecord,
    PlayerRecord,
    PlayRecord,
    SeatRecord,
    SideRecord,
)

MOST_REPEATS = 1000  # A file may say that one entry was played this many times.
_MOST_NOTES = 10_000
_EXAMPLES = 5
_KEPT_AS_TEXT = Sentence("Kept as text, and in no average")
_NOT_YEARS = Sentence("These years were left out")
_TOO_MANY_TAGS = Sentence("Tags after the first %(most)s were left out", most=MOST_TAGS)
_TOO_MANY_SCENARIOS = Sentence(
    "Scenarios after the first %(most)s were left out", most=MOST_SCENARIOS
)


@dataclass(slots=True, kw_only=True)
class Entry:
    """One person's line in a play."""

    seat: SeatRecord
    score_text: str = ""
    score: Decimal | None = None
    rank: int | None = None
    won: bool | None = None
    team: str = ""
    breakdown: list[BreakdownRow] = field(default_factory=list)
    role: str = ""  # This is the file's own text, which may name several roles.
    roles: Sequence[str] = ()  # These are the separate roles, if the reader has split them.
    turn: int | None = None


def _for_a_report(text: object, most: int) -> str:
    """A sentence is left whole, since whoever made it has tidied its values."""
    return text if isinstance(text, Sentence) else tidy(text)[:most]


def which_play(key: object, *facts: object) -> Sentence:
    """Names a play that is left out, by its number and whichever facts it has."""
    told = with_commas([text for fact in facts if (text := _for_a_report(fact, 100))])
    return Sentence("Play %(number)s (%(facts)s)", number=tidy(key)[:40], facts=told)


class LogBuilder:
    """Collects one file's players, games and plays. `close` returns them as a reading."""

    def __init__(self, kind: str, options: Options) -> None:
        self.reading = Reading(kind=kind)
        self._zone = options.zone
        self._latest = datetime.datetime.now(options.zone).date() + datetime.timedelta(days=1)
        self._players: dict[str, PlayerRecord] = {}
        self._games: dict[str, GameRecord] = {}
        self._places: dict[str, PlaceRecord] = {}
        self._nights: dict[datetime.date, NightRecord] = {}
        self._examples: dict[str, Counter[str]] = defaultdict(Counter)

    def add_example(self, words: str, example: str) -> None:
        """Notes a text to quote after `words`, in one remark that lists a few and counts all."""
        self._examples[words][tidy(example)[:40]] += 1

    def seat(self, name: str, player_id: str = "", **facts: Any) -> SeatRecord:
        """Someone with no id is known by their name, and someone with no name is a guest."""
        if not name:
            return SeatRecord()
        player_id = player_id or f"name:{match_key(name)}"
        if player_id not in self._players:
            record = PlayerRecord(id=player_id, name=self.fit(name, 60), **facts)
            self._players[player_id] = record
        return SeatRecord(player=player_id)

    def tags(self, names: Iterable[object]) -> list[str]:
        """Fits one record's tags to the limits, and remarks on whatever is lost."""
        tags = clean_tags(self.fit(tidy(name), LONGEST_TAG) for name in names)
        for tag in tags[MOST_TAGS:]:
            self.add_example(_TOO_MANY_TAGS, tag)
        return tags[:MOST_TAGS]

    def describe_place(self, name: str, tags: list[str], is_online: bool | None) -> None:
        if name and (tags or is_online is not None) and name not in self._places:
            record = PlaceRecord(name=self.fit(name, 200), tags=tags, is_online=is_online)
            self._places[name] = record

    def credits(self, year: object, designers: object = "") -> dict[str, Any]:
        """Returns a game's year and designers, as arguments for `game`. The year 0 is unknown."""
        text = tidy(year).removesuffix(".0") or "0"
        if not (re.fullmatch(r"-?[0-9]{1,4}", text) and int(text) in YEARS):
            self.add_example(_NOT_YEARS, text)
            text = "0"
        names = self.fit(tidy(designers), LONGEST_DESIGNERS)
        return {"year": int(text) or None, "designers": names}

    def guest(self, name: str) -> SeatRecord:
        return SeatRecord(guest_name=self.fit(name, 60))

    def game(self, name: str, game_id: str = "", **facts: Any) -> str:
        """Notes a game if it is new to this file, and returns its id."""
        if not name:
            raise UnusablePlayError(Sentence("it names no game"))
        game_id = game_id or f"name:{match_key(name)}"
        if game_id not in self._games:
            self._games[game_id] = GameRecord(id=game_id, name=self.fit(name, 200), **facts)
        return game_id

    @contextmanager
    def leaving_out_if_unusable(self, described: str | Callable[[], str]) -> Iterator[None]:
        """Lists the play as left out if the block raises UnusablePlayError.

        `described` may be a function, which spares a long log from wording every play.
        """
        try:
            yield
        except UnusablePlayError as error:
            which = described() if callable(described) else described
            self.reading.left_out.append(
                (_for_a_report(which, 200), _for_a_report(str(error), 300))
            )

    def add(
        self,
        *,
        when: datetime.datetime,
        entries: Sequence[Entry],
        minutes: object = None,
        rounds: object = None,
        place: str = "",
        notes: str = "",
        details: Sequence[tuple[str, str]] = (),
        scenarios: Sequence[str] = (),
        campaign: str = "",
        expansions: Sequence[str] = (),
        **fields: Any,
    ) -> PlayRecord:
        """Adds a play. `when` is midnight if the time is unknown.

        `details` are labelled texts that go under the notes, and `expansions` are ids that `game`
        gave. `fields` go straight to the play's record.
        """
        has_time = when.time() != datetime.time()
        if when.tzinfo and has_time and EARLIEST_DATE < when.date() <= self._latest:
            when = when.astimezone(self._zone)
        if not EARLIEST_DATE < when.date() <= self._latest:
            raise UnusablePlayError(
                Sentence("its date, %(date)s, cannot be right", date=str(when.date()))
            )
        if len(entries) > MOST_SEATS:
            raise UnusablePlayError(too_many_players(MOST_SEATS))
        if len(self.reading.log.plays) >= MOST_PLAYS:
            raise TransferError(too_many_plays(MOST_PLAYS))
        date = (when - NIGHT_ENDS_AT if has_time else when).date()
        start = (when if has_time else when.replace(hour=12)).replace(tzinfo=self._zone)
        length = whole_number(minutes, LONGEST_PLAY) or 0
        night = self._nights.setdefault(date, NightRecord(date=date))
        place = self.fit(place, 200)
        night.place = night.place or place
        lines = [storable(notes).strip(), *(f"{label}: {text}" for label, text in details if text)]
        play = PlayRecord(
            date=date,
            sides=self._sides(entries),
            started_at=start if has_time else None,
            finished_at=start + datetime.timedelta(minutes=length),
            notes=self.fit("\n".join(filter(None, lines)), _MOST_NOTES),
            minutes=length or None,
            rounds=whole_number(rounds, MOST_ROUNDS_PLAYED),
            place=place,
            scenarios=self._scenarios(scenarios),
            campaign=self.fit(campaign, 200),
            expansions=tuple(expansions[:MOST_LISTED]),
            **fields,
        )
        self.reading.has_times |= has_time
        self._remember_old_lines(play, entries)
        self.reading.log.plays.append(play)
        return play

    def close(self) -> Reading:
        log = self.reading.log
        seated = {seat.player for play in log.plays for seat in play.seats}
        played = {game for play in log.plays for game in (play.game, *play.expansions)}
        seated |= log.shelf_owners()
        if self.reading.lists_games:
            played |= self._games.keys()
        log.players = [player for player in self._players.values() if player.id in seated]
        log.games = [game for game in self._games.values() if game.id in played]
        log.places = list(self._places.values())
        log.nights = list(self._nights.values())
        for words, texts in self._examples.items():
            examples = quoted(list(texts)[:_EXAMPLES])
            if texts.total() > min(len(texts), _EXAMPLES):
                examples = Sentence(
                    "%(examples)s (%(total)s in all)", examples=examples, total=texts.total()
                )
            self.reading.remarks.append(
                Sentence("%(label)s: %(text)s.", label=words, text=examples)
            )
        return self.reading

    def _scenarios(self, names: Sequence[str]) -> tuple[str, ...]:
        fitted = [*dict.fromkeys(self.fit(name, 200) for name in names)]
        for name in fitted[MOST_SCENARIOS:]:
            self.add_example(_TOO_MANY_SCENARIOS, name)
        return tuple(fitted[:MOST_SCENARIOS])

    def _sides(self, entries: Sequence[Entry]) -> list[SideRecord]:
        """Teammates share a side, but only where their lines agree."""
        sides: dict[object, SideRecord] = {}
        for index, entry in enumerate(entries):
            if entry.score_text and entry.score is None:
                self.add_example(_KEPT_AS_TEXT, entry.score_text)
            score = entry.score_text if entry.score is None else entry.score
            key = (entry.team, score, entry.won, entry.rank) if entry.team else index
            if key not in sides:
                sides[key] = SideRecord(
                    seats=[],
                    score=entry.score,
                    score_text=self.fit(entry.score_text, 1000),
                    rank=entry.rank,
                    won=entry.won,
                )
            sides[key].seats.append(self._seat_of(entry))
            sides[key].breakdown = sides[key].breakdown or entry.breakdown
        return list(sides.values())

    def _seat_of(self, entry: Entry) -> SeatRecord:
        if not (entry.role or entry.roles or entry.turn):
            return entry.seat
        names = (self.fit(tidy(name), 200) for name in entry.roles or [entry.role])
        roles = [*dict.fromkeys(filter(None, names))][:MOST_LISTED]
        return replace(entry.seat, roles=tuple(roles), turn=entry.turn)

    def _remember_old_lines(self, play: PlayRecord, entries: Sequence[Entry]) -> None:
        """Notes the lines that format 1 wrote under the notes, so that they can be taken out."""
        expansions = [self._games[game].name for game in play.expansions]
        roles = [f"{self.name_of(entry.seat)} ({entry.role})" for entry in entries if entry.role]
        lines = {}
        if play.scenarios:
            lines[f"Variant: {board_of(play.scenarios)}"] = "scenarios"
        if expansions:
            lines[f"Expansions: {', '.join(expansions)}"] = "expansions"
        if roles:
            lines[f"Roles: {', '.join(roles)}"] = "roles"
        if lines:
            self.reading.note_lines[play.id] = lines

    def name_of(self, seat: SeatRecord) -> str:
        return self._players[seat.player].name if seat.player else seat.guest_name or "Guest"

    def fit(self, text: str, most: int) -> str:
        """Cuts a text to `most` characters, and remarks on it if any were lost."""
        if len(text) > most:
            self.add_example(Sentence("Cut to %(most)s characters", most=most), text)
        return text[:most].rstrip()
