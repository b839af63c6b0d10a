"""A sheet is what Tallynight knows about scoring one game."""

import tomllib
from functools import cache
from pathlib import Path
from typing import Annotated, Literal

from pydantic import BaseModel, ConfigDict, Field, ValidationError

_FOLDER = Path(__file__).parent.parent / "sheets"
_Key = Annotated[str, Field(pattern=r"^[A-Za-z0-9_-]{1,32}$")]


class SheetError(ValueError):
    """Names the file and the field."""


class _Part(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)


class Row(_Part):
    key: _Key
    label: str
    colour: str = ""
    edition_labels: dict[str, str] = {}
    edition_codes: dict[str, str] = {}  # The letters on a card, where they are not the key.

    def code_in(self, edition: str) -> str:
        return self.edition_codes.get(edition, self.key)

    def label_in(self, edition: str) -> str:
        return self.edition_labels.get(edition, self.label)


class Tiebreak(_Part):
    """Something that players tied for the win count. The most wins."""

    key: _Key
    unit: str
    label: str
    rule: str
    least: int = 0
    most: int = 999


class Rule(_Part):
    title: str
    text: str


class Sheet(_Part):
    format: Literal[1]
    key: _Key
    name: str
    bgg_id: int | None = None
    min_players: int | None = None
    max_players: int | None = None
    minutes: int | None = None
    win_rule: Literal["highest", "lowest"] = "highest"
    calculator: Literal["arboretum"] | None = None
    rows_name: str = "Rows"
    rows: tuple[Row, ...] = ()
    # Where a game uses only some of its rows: how many, by number of players.
    rows_in_play: dict[int, int] = {}
    editions: dict[_Key, str] = {}
    tiebreaks: tuple[Tiebreak, ...] = ()
    rules: tuple[Rule, ...] = ()


PLAIN = Sheet(format=1, key="plain", name="Any game")


def load_sheet(path: Path) -> Sheet:
    try:
        return Sheet.model_validate(
            {**tomllib.loads(path.read_text("utf-8-sig")), "key": path.stem}
        )
    except (tomllib.TOMLDecodeError, UnicodeDecodeError) as error:
        raise SheetError(f"{path.name}: {error}") from error
    except ValidationError as error:
        problem = error.errors()[0]
        field = ".".join(str(part) for part in problem["loc"])
        raise SheetError(f"{path.name}: {field}: {problem['msg']}") from error


@cache
def built_in_sheets() -> dict[str, Sheet]:
    return {path.stem: load_sheet(path) for path in sorted(_FOLDER.glob("*.toml"))}


def find_sheet(name: str, bgg_id: int | None = None) -> Sheet:
    """The sheet for a game, by BoardGameGeek id if it has one and otherwise by name."""
    for sheet in built_in_sheets().values():
        if sheet.bgg_id == bgg_id if bgg_id else sheet.name.casefold() == name.casefold():
            return sheet
    return PLAIN
