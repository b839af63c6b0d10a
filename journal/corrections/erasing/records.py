"""Erases records that are in Deleted."""

from typing import Any

from django.db import transaction

from journal.batches import batches
from journal.corrections.erasing.changes import forgetting_erased_rows
from journal.corrections.erasing.selection import (
    Erasure,
    Ids,
    deleted_in,
    erasure_of,
    rows_among,
    with_merged,
)
from journal.corrections.relations import erase_rows
from journal.models import Game, Group, Photo, Play, Rating
from journal.scorer import scorer

PHOTO_FILES = ("original", "large", "small")


def erase_records(group: Group, asked: Ids, subject: Any = None) -> bool:
    """Erases whatever of `asked` can still go, and returns whether anything did.

    If they were asked for as the contents of a `subject`, they go only if that does.
    Raises `ChangeError` while an import or export is under way.
    """
    with scorer().erasing(), transaction.atomic():
        _lock(group, asked)
        erasure = erasure_of(group, asked)
        if not erasure or (subject and not erasure.takes(subject)):
            return False
        going = {model: set(with_merged(model, pks)) for model, pks in erasure.going.items()}
        uids = [uid for m, pks in going.items() for (uid,) in rows_among(m, "pk", pks, "uid")]
        uids += [uid for (uid,) in rows_among(Rating, "game", going[Game], "uid")]
        files = rows_among(Photo, "pk", going[Photo], *PHOTO_FILES)
        scorer().forget_records(group.pk, uids)
        _settle_covers(erasure)
        with forgetting_erased_rows(group):
            for model, pks in going.items():
                for batch in batches(pks):
                    erase_rows(model._base_manager.filter(pk__in=batch))
        group.revise()
        scorer().remove_photo_files([name for names in files for name in names])
    return True


def _lock(group: Group, asked: Ids) -> None:
    # An edit locks its pad before the group. In another order, the two could deadlock.
    for batch in batches(sorted(asked[Play])):
        scorer().lock_pads(group.pk, batch)
    group.lock()
    for model in [model for model, pks in asked.items() if pks]:  # Not every restore locks it.
        list(deleted_in(group, model).select_for_update().values_list("pk"))


def _settle_covers(erasure: Erasure) -> None:
    for photo, game in erasure.covers.items():
        Photo.objects.filter(pk=photo).update(game=game, night=None, play=None, side=None)
    for batch in batches(erasure.going[Photo]):
        # Only the deleted photo kept its address from being fetched again.
        Game.objects.filter(cover__in=batch, cover__is_fetched=True).update(cover_url="")
