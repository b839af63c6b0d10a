"""A journal as plain records. Every reader gives these, and an archive is these as JSON.

The names of the fields are the archive's format, which docs/archive.md describes: rename none.
A field that is named as its model's is exported and imported with no more code.
"""

import datetime
from dataclasses import dataclass, field
from decimal import Decimal
from typing import Annotated, Any, NotRequired

from django.utils.translation import gettext as _
from pydantic import AfterValidator, AwareDatetime, FailFast, Field
from typing_extensions import TypedDict  # pydantic cannot use Python 3.11's own.

from journal.filters.filter import MOST_CONDITIONS
from journal.models import Challenge, Colour, Copy, WinRule, goals
from journal.models.games import LONGEST_DESIGNERS, YEARS
from journal.models.nights import EARLIEST_DATE
from journal.models.plays import CLEARABLE_FACTS, MOST_ROUNDS_PLAYED, MOST_SCENARIOS
from journal.models.shelves import LONGEST_NOTE
from journal.models.tags import LONGEST_TAG, MOST_TAGS, clean_tags
from scorepad.rules.ranking import Decision

MOST_PLAYS = 200_000
MOST_SEATS = 200
LONGEST_ID = 300
MOST_LISTED = 100
MOST_GAMES = 50_000
LONGEST_PLAY = 60 * 24 * 365


def bounded_text(most: int, least: int = 0) -> Any:
    """Limits a text's length, and forbids the null character, which PostgreSQL refuses."""
    return Field(min_length=least, max_length=most, pattern=r"^[^\x00]*$")


def _in_this_era(moment: datetime.datetime) -> datetime.datetime:
    if not 1800 < moment.year < 9000:
        raise ValueError(_("the year is out of range"))
    return moment


def _without_a_zone(time: datetime.time) -> datetime.time:
    return time.replace(tzinfo=None)


_Id = Annotated[str, bounded_text(LONGEST_ID, least=1)]
Line = Annotated[str, bounded_text(200)]
Name = Annotated[str, bounded_text(200, least=1)]
_Tag = Annotated[str, bounded_text(LONGEST_TAG, least=1)]
_Tags = Annotated[list[_Tag], Field(max_length=MOST_TAGS), AfterValidator(clean_tags)]
_Clearable = Annotated[str, Field(pattern=f"^({'|'.join(CLEARABLE_FACTS)})$")]
_Notes = Annotated[str, bounded_text(20_000)]
CellText = Annotated[str, bounded_text(2000)]  # `check_cell` holds most cells to less.
_Count = Annotated[int, Field(ge=0, le=32_767)]
Date = Annotated[datetime.date, Field(ge=EARLIEST_DATE, lt=datetime.date(9000, 1, 1))]
Moment = Annotated[AwareDatetime, AfterValidator(_in_this_era)]


@dataclass(slots=True, kw_only=True)
class PlayerRecord:
    id: _Id
    name: Annotated[str, bounded_text(60, least=1)]
    colour: Colour | None = None
    is_bot: bool = False
    aliases: tuple[_Id, ...] = ()  # Any record's aliases are its ids in files imported before.
    archived_at: Moment | None = None
    distinct_from: tuple[_Id, ...] = ()
    tags: _Tags = field(default_factory=list)


@dataclass(slots=True, kw_only=True)
class PlaceRecord:
    """Plays name their place, so it needs a record only if there is more to say of it."""

    name: Name
    tags: _Tags = field(default_factory=list)
    is_online: bool | None = None


@dataclass(slots=True, kw_only=True)
class GameRecord:
    id: _Id
    name: Annotated[str, bounded_text(200, least=1)]
    bgg_id: Annotated[int, Field(ge=1, lt=2**31)] | None = None
    min_players: _Count | None = None
    max_players: _Count | None = None
    minutes: _Count | None = None
    year: Annotated[int, Field(ge=YEARS[0], le=YEARS[-1])] | None = None
    designers: Annotated[str, bounded_text(LONGEST_DESIGNERS)] = ""
    win_rule: WinRule | None = None  # In every record, None means that the file does not say.
    is_coop: bool | None = None
    cover: _Id | None = None
    aliases: tuple[_Id, ...] = ()
    deleted_at: Moment | None = None
    is_expansion: bool = False
    base: _Id | None = None
    tags: _Tags = field(default_factory=list)
    cover_url: Annotated[str, bounded_text(500)] = ""


@dataclass(slots=True, kw_only=True)
class CopyRecord:
    id: _Id | None = None
    game: _Id
    player: _Id
    status: Copy.Status
    price: Annotated[Decimal, Field(ge=0, max_digits=12, decimal_places=2)] | None = None
    currency: Annotated[str, bounded_text(8)] = ""
    acquired_on: Date | None = None
    edition: Line = ""
    note: Annotated[str, bounded_text(LONGEST_NOTE)] = ""
    wants_to_buy: bool = False
    deleted_at: Moment | None = None


@dataclass(slots=True, kw_only=True)
class RatingRecord:
    game: _Id
    player: _Id
    value: Annotated[Decimal, Field(ge=1, le=10, decimal_places=2)] | None = None


@dataclass(slots=True, kw_only=True)
class ConditionRecord:
    """One condition of a filter. Its value is its `text`, or else the records that it names."""

    name: Name
    text: Line = ""
    game: _Id | None = None  # With a role, a scenario or a campaign, it says which game's that is.
    place: Line = ""
    role: Line = ""
    scenario: Line = ""
    campaign: Line = ""
    player: _Id | None = None
    other_player: _Id | None = None


@dataclass(slots=True, kw_only=True)
class ViewRecord:
    id: _Id
    name: Name
    filter: Annotated[
        list[ConditionRecord],
        Field(min_length=1, max_length=MOST_CONDITIONS, validate_default=True),
    ] = field(default_factory=list)
    deleted_at: Moment | None = None


@dataclass(slots=True, kw_only=True)
class SeasonRecord:
    id: _Id
    name: Name
    starts_on: Date
    ends_on: Date
    filter: list[ConditionRecord] = field(default_factory=list)
    games: tuple[_Id, ...] = ()  # Older archives have it. Their reader moves it into `filter`.
    deleted_at: Moment | None = None


@dataclass(slots=True, kw_only=True)
class ChallengeRecord(SeasonRecord):
    kind: Challenge.Kind
    game_count: Annotated[int, Field(ge=1, le=goals.MOST_GAMES)] | None = None
    play_count: Annotated[int, Field(ge=1, le=goals.MOST_PLAYS)] = 1
    player: _Id | None = None  # The reader of archives moves this into `filter` too.
    is_named_by_rule: bool | None = None
    final_shelf: tuple[_Id, ...] = ()
    has_final_shelf: bool = False


@dataclass(slots=True, kw_only=True)
class ReplyRecord:
    player: _Id | None = None
    guest_name: Annotated[str, bounded_text(60)] = ""
    is_coming: bool | None = None
    answered_for: Date | None = None
    votes: tuple[_Id, ...] = ()


@dataclass(slots=True, kw_only=True)
class NightRecord:
    id: _Id | None = None  # Only a deleted one has it, since it may share its date.
    date: Date
    title: Line = ""
    place: Line = ""
    notes: _Notes = ""
    added_by_hand: bool = False
    deleted_at: Moment | None = None
    watchers: list[_Id] = field(default_factory=list)
    cover: _Id | None = None
    is_planned: bool = False
    starts_at: Annotated[datetime.time, AfterValidator(_without_a_zone)] | None = None
    ballot: tuple[_Id, ...] = ()
    plan_version: Annotated[int, Field(ge=0, lt=2**30)] = 0
    replies: list[ReplyRecord] = field(default_factory=list)


class BreakdownRow(TypedDict):
    row: Annotated[str, Field(pattern=r"^(running|(round|row)\.[\w.-]{1,40})$")]
    label: Annotated[str, bounded_text(300, least=1)]
    text: Annotated[str, bounded_text(1000)]
    value: Annotated[str, Field(pattern=r"^-?[0-9]{1,12}(\.[0-9]{1,12})?(E\+[0-9])?$")]
    is_penalty: NotRequired[bool]  # The file's sheet subtracted what was typed in this row.


@dataclass(slots=True, frozen=True, kw_only=True)
class SeatRecord:
    player: _Id | None = None
    guest_name: Annotated[str, bounded_text(60)] = ""
    roles: Annotated[tuple[Name, ...], Field(max_length=MOST_LISTED)] = ()
    turn: Annotated[int, Field(ge=1, le=MOST_SEATS)] | None = None


@dataclass(slots=True, kw_only=True)
class SideRecord:
    key: Annotated[str, Field(pattern=r"^[a-z0-9]{4,16}$")] | None = None
    seats: Annotated[list[SeatRecord], Field(max_length=MOST_SEATS)] = field(default_factory=list)
    score: Annotated[Decimal, Field(max_digits=15, decimal_places=4)] | None = None
    score_text: Annotated[str, bounded_text(1000)] = ""
    breakdown: list[BreakdownRow] = field(default_factory=list)
    rank: _Count | None = None
    won: bool | None = None


@dataclass(slots=True, kw_only=True)
class PadRecord:
    sheet: dict[str, Any]
    cells: dict[Annotated[str, bounded_text(100)], CellText]
    is_open: bool = False


@dataclass(slots=True, kw_only=True)
class PlayRecord:
    id: _Id
    game: _Id
    date: Date
    deleted_night: _Id | None = None
    sides: Annotated[list[SideRecord], Field(max_length=MOST_SEATS)] = field(default_factory=list)
    win_rule: WinRule | None = None
    is_coop: bool | None = None
    started_at: Moment | None = None
    finished_at: Moment | None = None
    deleted_at: Moment | None = None
    in_stats: bool = True
    # None asks for whatever the result lacks to be worked out.
    decided_by: Decision | None = None
    reason: _Notes = ""
    notes: _Notes = ""
    minutes: Annotated[int, Field(ge=1, le=LONGEST_PLAY)] | None = None
    rounds: Annotated[int, Field(ge=1, le=MOST_ROUNDS_PLAYED)] | None = None
    place: Line = ""
    scenarios: Annotated[tuple[Name, ...], Field(max_length=MOST_SCENARIOS)] = ()
    scenario: Line = ""  # Older archives have it. Their reader moves it into `scenarios`.
    campaign: Line = ""
    expansions: Annotated[
        tuple[_Id, ...], Field(max_length=MOST_LISTED)
    ] = ()  # They are games' ids.
    tags: _Tags = field(default_factory=list)
    cleared_facts: list[_Clearable] = field(default_factory=list)
    pad: PadRecord | None = None
    aliases: tuple[_Id, ...] = ()

    @property
    def seats(self) -> list[SeatRecord]:
        return [seat for side in self.sides for seat in side.seats]

    @property
    def player_ids(self) -> list[str]:
        """The ids of those in its seats who are not guests."""
        return [seat.player for seat in self.seats if seat.player]


@dataclass(slots=True, kw_only=True)
class PhotoRecord:
    id: _Id
    file: _Id
    night: Date | None = None
    deleted_night: _Id | None = None
    play: _Id | None = None
    side: _Id | None = None
    game: _Id | None = None
    caption: Line = ""
    added_at: Moment
    is_fetched: bool = False
    deleted_at: Moment | None = None


@dataclass(slots=True, kw_only=True)
class SheetRecord:
    id: _Id
    sheet: dict[str, Any]
    game: _Id | None = None
    deleted_at: Moment | None = None


@dataclass(kw_only=True)
class Log:
    """Everything that one file holds."""

    name: Annotated[str, bounded_text(100)] = ""
    time_zone: Annotated[str, bounded_text(64)] = ""
    players: Annotated[list[PlayerRecord], FailFast()] = field(default_factory=list)
    games: Annotated[list[GameRecord], FailFast()] = field(default_factory=list)
    places: Annotated[list[PlaceRecord], FailFast()] = field(default_factory=list)
    nights: Annotated[list[NightRecord], FailFast()] = field(default_factory=list)
    plays: Annotated[list[PlayRecord], Field(max_length=MOST_PLAYS), FailFast()] = field(
        default_factory=list
    )
    photos: Annotated[list[PhotoRecord], FailFast()] = field(default_factory=list)
    sheets: Annotated[list[SheetRecord], FailFast()] = field(default_factory=list)
    copies: Annotated[list[CopyRecord], FailFast()] = field(default_factory=list)
    ratings: Annotated[list[RatingRecord], FailFast()] = field(default_factory=list)
    challenges: Annotated[list[ChallengeRecord], FailFast()] = field(default_factory=list)
    seasons: Annotated[list[SeasonRecord], FailFast()] = field(default_factory=list)
    views: Annotated[list[ViewRecord], FailFast()] = field(default_factory=list)

    def conditions(self) -> list[ConditionRecord]:
        """Returns the conditions of every challenge, season and kept view."""
        filtered: list[SeasonRecord | ViewRecord] = [*self.challenges, *self.seasons, *self.views]
        return [condition for record in filtered for condition in record.filter]

    def shelf_owners(self) -> set[str | None]:
        """Returns the ids of those who have a copy or a rating, or whom a filter names."""
        records: list[Any] = [*self.copies, *self.ratings, *self.conditions()]
        others = {condition.other_player for condition in self.conditions()}
        return {record.player for record in records} | others
