"""The route that scores a table of Arboretum. It stores nothing."""

from django.http import HttpRequest
from ninja import Router
from pydantic import Field

from scorepad.api import outputs
from scorepad.api.routing import answers
from scorepad.forms.lineup.rows import MOST_PLAYERS
from scorepad.rules.arboretum.cards import species_names
from scorepad.rules.arboretum.files import PlayerData, TableData, TableError, score_data, summarise
from scorepad.rules.arboretum.warnings import find_oddities
from scorepad.system.api_errors import ApiError

router = Router(tags=["Arboretum"])


class ArboretumTable(TableData):
    players: list[PlayerData] = Field(min_length=1, max_length=MOST_PLAYERS)


@router.post("/arboretum/score/", response=answers({200: outputs.ArboretumScores}))
def score_arboretum(request: HttpRequest, sent: ArboretumTable) -> outputs.ArboretumScores:
    """Answers as `tallynight score_arboretum --json` does. A read-only token may use it."""
    try:
        table = score_data(sent.model_dump())
    except TableError as error:
        raise ApiError("players", str(error)) from error
    warnings = find_oddities(table.holdings, species_names())
    return outputs.ArboretumScores(**summarise(table), warnings=warnings)
