"""Tables as JSON: `{"players": [{"name", "grid", "hand"}]}`."""

import json
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Annotated, Any

from pydantic import BaseModel, ConfigDict, Field, ValidationError, WithJsonSchema

from scorepad.rules.arboretum.cards import CardError, read_grid, read_hand
from scorepad.rules.arboretum.scoring import Holding, Table, score_table

_NEXT_VALUE = re.compile(r"\S")
_NEXT_TABLE = re.compile(r"^(?=\{)|\Z", re.MULTILINE)
_EXPECTED: dict[str | int, str] = {
    "players": "A table needs a list of at least one player.",
    "name": "A name is text.",
    "grid": "Each player needs a grid, as text or as a list of rows.",
    "hand": "Each player needs a hand, as text or as a list of cards.",
}


class TableError(ValueError):
    """Says why a table cannot be scored."""


class PlayerData(BaseModel):
    model_config = ConfigDict(coerce_numbers_to_str=True, str_strip_whitespace=True)

    name: Annotated[str | None, WithJsonSchema({"type": ["string", "number", "null"]})] = None
    grid: list[str] | str | None
    hand: str | list[str] | None


class TableData(BaseModel):
    players: list[PlayerData] = Field(min_length=1)


def score_tables(text: str) -> Iterator[tuple[int, Table | TableError]]:
    """Yields each table with the line that it starts on. A bad one does not stop the rest."""
    decoder = json.JSONDecoder()
    position = 0
    line = 1
    while found := _NEXT_VALUE.search(text, position):
        line += text.count("\n", position, found.start())
        try:
            data, position = decoder.raw_decode(text, found.start())
        except (ValueError, RecursionError) as error:
            yield line, TableError(_why_unreadable(error))
            position = next(_NEXT_TABLE.finditer(text, found.end())).start()
        else:
            entries = data if isinstance(data, list) and data else [data]
            for entry in entries:
                try:
                    yield line, score_data(entry)
                except TableError as error:
                    yield line, error
        line += text.count("\n", found.start(), position)


def _why_unreadable(error: Exception) -> str:
    if isinstance(error, json.JSONDecodeError):
        return f"This is not JSON: it goes wrong at line {error.lineno}, column {error.colno}."
    if isinstance(error, RecursionError):
        return "Its brackets are nested too deeply."
    return "It has a number with too many digits."


def score_data(data: Any) -> Table:
    try:
        players = TableData.model_validate(data).players
        return score_table([_holding(player, seat) for seat, player in enumerate(players, 1)])
    except ValidationError as error:
        place = error.errors()[0]["loc"][:3]
        if not place:
            raise TableError('A table is an object with a list of "players".') from error
        expected = _EXPECTED.get(place[-1], 'A player is an object with a "grid" and a "hand".')
        raise TableError(f"{'.'.join(map(str, place))}: {expected}") from error
    except CardError as error:
        raise TableError(str(error)) from error


def summarise(table: Table) -> dict[str, Any]:
    winners = table.winners
    return {
        "players": [
            {
                "name": score.holding.name,
                "total": score.total,
                "species_count": score.species_count,
                "winner": score in winners,
                "species": {species: path.points for species, path in score.scored.items()},
            }
            for score in table.scores
        ]
    }


def worked_example() -> Table:
    return score_data(json.loads(Path(__file__).with_name("example.json").read_bytes()))


def _holding(player: PlayerData, seat: int) -> Holding:
    name = player.name or f"Player {seat}"
    hand = " ".join(player.hand) if isinstance(player.hand, list) else player.hand
    try:
        return Holding(name, read_grid(player.grid or ""), read_hand(hand or ""))
    except CardError as error:
        raise CardError(f"{name}: {error}") from error
