"""A play as a phone keeps it while away. Phones and files hold this format across upgrades."""

import re
from functools import cached_property
from typing import Annotated, Any, Literal, Self

from django.utils.translation import gettext as _
from pydantic import BaseModel, Field, ValidationError, field_validator, model_validator

from journal._lengths import plausible_minutes
from journal.models import WinRule
from scorepad.rules.calculators import check_calculator, check_edit
from scorepad.rules.sheets import Sheet, check_sheet
from scorepad.transfer.records import MOST_SEATS, _Date, _Line, _Moment, _Name, _text

Uid = Annotated[str, Field(pattern="^[a-hjkmnp-s]{20}$")]
_MOST_CELLS = 10_000


class Named(BaseModel):
    """The id is the journal's or, for something new, one that the phone made up."""

    id: Uid
    name: _Name


class Person(Named):
    name: Annotated[str, _text(60, least=1)]


class AwaySeat(BaseModel):
    player: Person | None = None
    guest_name: Annotated[str, _text(60)] = ""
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
    score: _Line = ""  # As the phone showed it. The server works out its own.


class AwayPlay(BaseModel):
    format: Literal[1]
    id: Uid
    game: Named
    date: _Date
    win_rule: WinRule
    is_coop: bool = False
    started_at: _Moment | None = None  # A play that was only logged has none.
    finished_at: _Moment | None = None
    place: Named | None = None
    notes: Annotated[str, _text(10_000)] = ""
    sides: Annotated[list[AwaySide], Field(min_length=1, max_length=MOST_SEATS)]
    sheet: dict[str, Any]
    cells: Annotated[
        dict[Annotated[str, _text(100)], Annotated[str, _text(1000)]], Field(max_length=_MOST_CELLS)
    ]

    @model_validator(mode="after")
    def _is_a_pad(self) -> Self:
        keys = [side.key for side in self.sides]
        if len(set(keys)) < len(keys):
            raise ValueError(_("two sides have one key"))
        check_calculator(self.rules, "sheet")
        for key, text in self.cells.items():
            check_edit(self.rules, keys, key, text)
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

    def minutes(self, usual: int | None) -> int | None:
        if not (self.started_at and self.finished_at):
            return None
        return plausible_minutes(self.finished_at - self.started_at, usual)


def first_problem(error: ValidationError) -> str:
    problem = error.errors(include_input=False, include_url=False)[0]
    place, words = ".".join(map(str, problem["loc"])), problem["msg"].removeprefix("Value error, ")
    return f"{place}: {words}" if place else words
