"""Keeps the score sheets of a whole import as its games' own sheets."""

from typing import NamedTuple

from django.db import transaction
from django.db.models import Q

from journal.language.locales import sort_key
from journal.models import Game, Side
from scorepad.models import Import, Origin
from scorepad.models.imports import fingerprint
from scorepad.models.sheets import keep_added_rows, sheet_for, was_deleted
from scorepad.pads.own_rows import rows_from_history, sheet_of_rows
from scorepad.rules.sheet_parts import Row
from scorepad.rules.sheets import PLAIN


class ImportedSheets(NamedTuple):
    """An import's games whose plays were scored in rows."""

    new: dict[Game, tuple[Row, ...]]
    have_their_own: list[Game]


def imported_sheets(source: Import) -> ImportedSheets:
    found = ImportedSheets(new={}, have_their_own=[])
    for game in _games_with_breakdowns(source):
        if not (rows := tuple(rows_from_history(game))):
            continue
        if sheet_for(game) is not PLAIN:
            found.have_their_own.append(game)
        elif not was_deleted(rows, game):
            found.new[game] = rows
    return found


@transaction.atomic
def keep_imported_sheets(source: Import) -> ImportedSheets:
    """Returns what it found under the lock. The new sheets join the import, and so its undo."""
    source.group.lock()
    source.refresh_from_db()
    found = imported_sheets(source)
    for game, rows in found.new.items():
        if own := keep_added_rows(sheet_of_rows(rows, game), game, game.win_rule):
            source.origins.create(
                kind=Origin.Kind.SHEET,
                key=own.uid,
                uid=own.uid,
                is_new=True,
                fingerprint=fingerprint(own),
            )
            source.report["sheets"] = source.report.get("sheets", 0) + 1
    source.save(update_fields=["report"])
    return found


def _games_with_breakdowns(source: Import) -> list[Game]:
    if not source.finished_at or source.undone_at:
        return []
    uids = source.origins.filter(kind=Origin.Kind.GAME).values("uid")
    merged = Game._base_manager.filter(uid__in=uids).exclude(merged_into=None)
    is_listed = Q(uid__in=uids) | Q(pk__in=[game.survivor().pk for game in merged])
    scored = Side.objects.filter(play__group=source.group).exclude(breakdown=[])
    games = source.group.games.filter(is_listed, pk__in=scored.values("play__game"))
    return sorted(games, key=sort_key)
