"""What a program may send of a play. This gives the types; the pages' forms have the rules."""

import datetime
from decimal import Decimal
from typing import Annotated, Literal

from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, Field, WithJsonSchema
from pydantic_core import PydanticCustomError

from journal.forms.fields.lengths import MOST_MINUTES
from journal.models import WinRule
from journal.models.plays import MOST_ROUNDS_PLAYED, MOST_SCENARIOS
from journal.models.tags import LONGEST_TAG, MOST_TAGS
from scorepad.forms.lineup.rows import MOST_PLAYERS
from scorepad.rules.sums import TOO_LARGE

_NO_NUL = r"^[^\x00]*$"  # PostgreSQL cannot even be asked about that character.
_ID = "^[A-Za-z0-9_-]{1,100}$"
_TIME = "^([01][0-9]|2[0-3]):[0-5][0-9]$"
CURSOR = r"^[0-9-]{10}\.[0-9]{1,10}\.[A-Za-z0-9_-]{1,32}$"
# Pydantic's own message would quote the pattern.
PATTERNS_IN_WORDS = {
    _NO_NUL: "A text cannot hold the null character",
    _ID: "An id is 1 to 100 letters, digits, hyphens and underscores, in ASCII",
    _TIME: "Write a time as 19:30",
    CURSOR: "Take this from the last page's “next”",
}
_SCORE_LIMITS = "A score is less than a billion, with 4 decimal places at most"


def _exact(score: Decimal) -> Decimal:
    """The size is checked here, since writing 1e999999999 out for the form would fill memory."""
    if not -TOO_LARGE < score < TOO_LARGE or round(score, 4) != score:
        raise PydanticCustomError("score", _SCORE_LIMITS)
    return round(score, 4).normalize()


def _only_text(date: object) -> object:
    """Pydantic would take a number for a Unix time."""
    if not (isinstance(date, str) and date.count("-") == 2 and len(date) == len("2026-01-31")):
        raise PydanticCustomError("date", "Write a date as 2026-01-31")
    return date


def _not_blank(name: str) -> str:
    if not name.split():
        raise PydanticCustomError("blank", "A name cannot be blank")
    return " ".join(name.split())


Id = Annotated[str, Field(pattern=_ID)]
_Name = Annotated[str, Field(min_length=1, pattern=_NO_NUL), AfterValidator(_not_blank)]
_Label = Annotated[_Name, Field(max_length=200)]
Day = Annotated[datetime.date, BeforeValidator(_only_text), Field(strict=False)]
_Score = Annotated[
    Decimal,
    Field(strict=False),
    AfterValidator(_exact),
    WithJsonSchema({"type": ["number", "string"], "description": f"{_SCORE_LIMITS}."}),
]


class _Input(BaseModel):
    """What was left out is told from null by `model_fields_set`, and its default is never used."""

    # A misspelt field must not pass for one that was left out.
    model_config = ConfigDict(extra="forbid", strict=True)

    def names(self, field: str) -> bool:
        return field in self.model_fields_set


class SeatInput(_Input):
    """It has either a `player` or a `guest`."""

    player: Annotated[_Name, Field(max_length=60)] | None = Field(
        None, description="A player's id or name. A new name adds a player."
    )
    guest: Annotated[str, Field(max_length=60, pattern=_NO_NUL)] | None = Field(
        None, description="A guest's name, which may be empty."
    )
    roles: list[_Label] = Field(default_factory=list, max_length=100)
    turn: Annotated[int, Field(ge=1, le=200)] | None = None


class SideInput(_Input):
    seats: list[SeatInput] = Field(min_length=1, max_length=MOST_PLAYERS)
    score: _Score | None = None
    won: bool | None = Field(None, description="If no side has it, the scores decide.")


_Game = Annotated[_Label, Field(description="A game's id or name. A new name adds a game.")]
_Sides = Annotated[
    list[SideInput],
    Field(min_length=1, max_length=MOST_PLAYERS, description=f"{MOST_PLAYERS} people at most."),
]


class Correction(_Input):
    """Whatever is left out stays as it is."""

    game: _Game = Field(default_factory=str)
    date: Day = Field(default_factory=lambda: datetime.date.min)
    time: Annotated[str, Field(pattern=_TIME)] | None = None
    win_rule: WinRule = Field(default_factory=lambda: WinRule.HIGHEST, strict=False)
    is_coop: bool = Field(default_factory=bool)
    ending: Literal["draw", "abandoned"] | None = None
    sides: _Sides = Field(default_factory=list)
    place: _Label | None = None
    minutes: Annotated[int, Field(ge=1, le=MOST_MINUTES)] | None = None
    rounds: Annotated[int, Field(ge=1, le=MOST_ROUNDS_PLAYED)] | None = None
    scenarios: list[_Label] = Field(default_factory=list, max_length=MOST_SCENARIOS)
    campaign: _Label | None = None
    expansions: list[_Game] = Field(default_factory=list, max_length=100)
    tags: list[Annotated[_Name, Field(max_length=LONGEST_TAG)]] = Field(
        default_factory=list, max_length=MOST_TAGS
    )
    notes: str = Field(default_factory=str, max_length=10_000)
    in_stats: bool = Field(default_factory=bool)


class NewPlay(Correction):
    """Its date is tonight's, and its rules are those of its game's last play, unless it says."""

    id: Id | None = Field(None, description="Yours for this play. Sent twice, it is stored once.")
    game: _Game
    sides: _Sides
