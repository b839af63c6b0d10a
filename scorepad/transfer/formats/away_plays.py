"""A play as a phone keeps it while away. Phones and files hold this format across upgrades."""

import re
from dataclasses import replace
from functools import cached_property
from typing import Annotated, Any, Literal, Self

from pydantic import BaseModel, Field, field_validator, model_validator

from journal.language.sentences import Sentence
from journal.models import Campaign, Label, Place, Play, Role, Scenario, Side, WinRule
from journal.models.plays import MOST_SCENARIOS
from journal.plays.lengths import plausible_minutes
from journal.plays.rounds import rounds_scored
from scorepad.rules.calculators import check_calculator, check_edit
from scorepad.rules.sheets import Sheet, SheetError, check_sheet
from scorepad.scoring.older_pads import cells_to_add
from scorepad.scoring.results import UnreadableSumError, judge
from scorepad.transfer.formats.phrases import too_many_players
from scorepad.transfer.formats.records import (
    MOST_LISTED,
    MOST_SEATS,
    CellText,
    Date,
    Line,
    Moment,
    Name,
    PadRecord,
    PlayRecord,
    SeatRecord,
    SideRecord,
    bounded_text,
)

Uid = Annotated[str, Field(pattern="^[a-hjkmnp-s]{20}$")]
_MOST_CELLS = 10_000


class Named(BaseModel):
    """Its id is the journal's or, for something new, one that the phone made up."""

    id: Uid
    name: Name


class Person(Named):
    name: Annotated[str, bounded_text(60, least=1)]


class Fact(Named):
    """A scenario, a campaign or an expansion."""

    @field_validator("name", mode="before")
    @classmethod
    def _without_stray_spaces(cls, name: object) -> object:
        return " ".join(name.split()) if isinstance(name, str) else name


class AwaySeat(BaseModel):
    player: Person | None = None
    guest_name: Annotated[str, bounded_text(60)] = ""
    roles: Annotated[list[Named], Field(max_length=100)] = []

    @field_validator("guest_name")
    @classmethod
    def _is_blank_if_none_was_given(cls, name: str) -> str:
        """A phone numbers them in English. At home, each reader has them in their language."""
        return "" if re.fullmatch(r"Guest \d+", name) else name

    @property
    def name(self) -> str:
        return self.player.name if self.player else self.guest_name


class AwaySide(BaseModel):
    key: Annotated[str, Field(pattern="^[a-z0-9]{4,16}$")]
    seats: Annotated[list[AwaySeat], Field(min_length=1, max_length=MOST_SEATS)]
    score: Line = ""  # This is what the phone showed. The server works out its own.


class AwayPlay(BaseModel):
    format: Literal[1, 2]
    id: Uid
    game: Named
    date: Date
    win_rule: WinRule
    is_coop: bool = False
    started_at: Moment | None = None  # A play that was only logged has none.
    finished_at: Moment | None = None
    place: Named | None = None
    scenarios: Annotated[list[Fact], Field(max_length=MOST_SCENARIOS)] = []
    campaign: Fact | None = None
    expansions: Annotated[list[Fact], Field(max_length=MOST_LISTED)] = []
    notes: Annotated[str, bounded_text(10_000)] = ""
    sides: Annotated[list[AwaySide], Field(min_length=1, max_length=MOST_SEATS)]
    sheet: dict[str, Any]
    cells: Annotated[
        dict[Annotated[str, bounded_text(100)], CellText],
        Field(max_length=_MOST_CELLS),
    ]

    @model_validator(mode="after")
    def _check_and_upgrade(self) -> Self:
        if len(self.seats) > MOST_SEATS:
            raise ValueError(too_many_players(MOST_SEATS))
        keys = [side.key for side in self.sides]
        if len(set(keys)) < len(keys):
            raise ValueError(Sentence("two sides have one key"))
        try:
            check_calculator(self.rules, "sheet")
        except SheetError as error:
            raise ValueError(Sentence("its score sheet is damaged")) from error
        for key, text in self.cells.items():
            check_edit(self.rules, keys, key, text)
        if self.format == 1:
            self.format = 2
            self.cells = self.cells | cells_to_add(self.cells)
        return self

    @cached_property
    def rules(self) -> Sheet:
        return check_sheet(self.sheet, "sheet")

    @property
    def seats(self) -> list[AwaySeat]:
        return [seat for side in self.sides for seat in side.seats]

    @property
    def people(self) -> list[Person]:
        return [seat.player for seat in self.seats if seat.player]

    @property
    def labels(self) -> list[tuple[type[Label], Named]]:
        labels: list[tuple[type[Label], Named | None]] = [
            (Place, self.place),
            (Campaign, self.campaign),
            *((Scenario, scenario) for scenario in self.scenarios),
            *((Role, role) for seat in self.seats for role in seat.roles),
        ]
        return [(kind, named) for kind, named in labels if named]

    def minutes(self, usual: int | None) -> int | None:
        if not (self.started_at and self.finished_at):
            return None
        return plausible_minutes(self.finished_at - self.started_at, usual)


def as_record(play: AwayPlay) -> PlayRecord:
    """Returns a record with the phone's ids, and the result that the server makes of its cells."""
    unfinished = PlayRecord(
        id=play.id,
        game=play.game.id,
        date=play.date,
        win_rule=play.win_rule,
        is_coop=play.is_coop,
        started_at=play.started_at,
        decided_by="",
        notes=play.notes,
        place=play.place.name if play.place else "",
        scenarios=tuple(scenario.name for scenario in play.scenarios),
        campaign=play.campaign.name if play.campaign else "",
        expansions=tuple(expansion.id for expansion in play.expansions),
        pad=PadRecord(sheet=play.sheet, cells=play.cells, is_open=True),
        sides=[
            SideRecord(
                key=side.key,
                seats=[
                    SeatRecord(
                        player=seat.player.id if seat.player else None,
                        guest_name=seat.guest_name,
                        roles=tuple(role.name for role in seat.roles),
                    )
                    for seat in side.seats
                ],
            )
            for side in play.sides
        ],
    )
    if not play.finished_at:
        return unfinished
    sides = [Side(key=side.key) for side in play.sides]
    try:
        rules = Play(win_rule=play.win_rule, is_coop=play.is_coop)
        verdict = judge(rules, sides, play.rules, play.cells)
    except UnreadableSumError:  # It arrives as a game under way, whose pad shows the problem.
        return unfinished
    for record, side in zip(unfinished.sides, sides, strict=True):
        for name in ("score", "score_text", "breakdown", "rank", "won"):
            setattr(record, name, getattr(side, name))
    return replace(
        unfinished,
        finished_at=play.finished_at,
        minutes=play.minutes(play.rules.minutes),
        rounds=rounds_scored(sides),
        decided_by=verdict.decided_by,
        reason=verdict.reason,
        pad=PadRecord(sheet=play.sheet, cells=play.cells),
    )
