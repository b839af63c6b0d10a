"""Finds the results that a merge has changed, so that no others need be loaded again."""

from collections.abc import Iterable, Sequence

from django.db.models import Model

from journal.models import Game, Player, Role, Scenario
from journal.stats.history.results import PlayResult


def plays_holding(model: type[Model], ids: set[int], results: Sequence[PlayResult]) -> set[int]:
    """The ids of the plays that have any of these players, games or labels."""
    return {result.id for result in results if not ids.isdisjoint(_ids_in(result, model))}


def _ids_in(result: PlayResult, model: type[Model]) -> Iterable[int]:
    if model is Player:
        return result.seated_ids
    if model is Game:
        return [game.id for game in (result.game, *result.facts.expansions)]
    if model is Role:
        return [role.id for side in result.sides for seat in side.seats for role in seat.roles]
    if model is Scenario:
        return [scenario.id for scenario in result.facts.scenarios]
    label = getattr(result.facts, str(model._meta.model_name))
    return [label.id] if label else []
