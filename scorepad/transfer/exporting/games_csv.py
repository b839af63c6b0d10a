"""Writes every game as a row of CSV. Its copies, and its ratings, are lists side by side."""

import codecs
import csv
from collections.abc import Iterable
from typing import IO

from django.utils import translation

from journal.models import Game, Group
from journal.shelf.boxes import Box, boxes_of
from scorepad.system import bulk
from scorepad.transfer.exporting.plays_csv import FLAGS, guarded_cell, listed_cell

COLUMNS = (
    *("game", "bgg_id", "status", "min_players", "max_players", "minutes", "expansion", "base"),
    *("tags", "plays", "last_played", "rating", "rated_by", "ratings"),
    *("owner", "copy_status", "price", "currency", "acquired", "note"),
    *("win_rule", "coop", "cover_url", "game_id", "base_id", "owner_id", "rated_by_id"),
    *("year", "designers"),
)


def write_games(group: Group, output: IO[bytes]) -> None:
    with bulk.snapshot(), translation.override(None):  # The order must not depend on the reader.
        boxes = boxes_of(group)
    games = {box.game.pk: box.game for box in boxes}
    writer = csv.DictWriter(codecs.getwriter("utf-8")(output), COLUMNS)
    writer.writeheader()
    writer.writerows(
        _facts(box, games.get(box.game.base_id or 0)) | _copies(box) | _ratings(box)
        for box in boxes
    )


def _facts(box: Box, base: Game | None) -> dict[str, object]:
    game = box.game
    return {
        "game": guarded_cell(game.name),
        "status": box.status,
        **{fact: getattr(game, fact) for fact in Game.FACTS},
        "expansion": FLAGS[game.is_expansion],
        "base": base and guarded_cell(base.name),
        "tags": listed_cell(game.tags),
        "plays": box.use.times_on_the_table,
        "last_played": box.use.last_played,
        "win_rule": game.win_rule,
        "coop": FLAGS[game.is_coop],
        "cover_url": guarded_cell(game.cover_url),
        "game_id": game.uid,
        "base_id": base and base.uid,
        "year": game.year,
        "designers": guarded_cell(game.designers),
    }


def _copies(box: Box) -> dict[str, object]:
    """A lone copy has only `status`, so that there is one cell to change."""
    copies = box.copies
    return {
        "owner": _cell(copy.player.name for copy in copies),
        "owner_id": _cell(copy.player.uid for copy in copies),
        "copy_status": _cell(copy.status for copy in copies) if len(copies) > 1 else "",
        "price": _cell(copy.price for copy in copies),
        "currency": _cell(copy.currency for copy in copies),
        "acquired": _cell(copy.acquired_on for copy in copies),
        "note": _cell(copy.note for copy in copies),
    }


def _ratings(box: Box) -> dict[str, object]:
    return {
        "rating": box.rating and f"{box.rating.normalize():f}",
        "rated_by": _cell(player.name for player in box.ratings),
        "rated_by_id": _cell(player.uid for player in box.ratings),
        "ratings": _cell(f"{value.normalize():f}" for value in box.ratings.values()),
    }


def _cell(values: Iterable[object]) -> str:
    texts = ["" if value is None else str(value) for value in values]
    return listed_cell(texts) if any(texts) else ""
