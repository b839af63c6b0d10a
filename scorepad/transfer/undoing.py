"""Takes an import back. Whatever someone has worked on since waits in Deleted, or stays."""

from typing import Any

from django.db import transaction
from django.db.models import Exists, OuterRef, QuerySet
from django.utils import timezone

from journal.models import Photo, Play, Revision, Seat, Side
from scorepad import bulk
from scorepad.models import Cell, Edit, Import, Origin, Pad
from scorepad.models.imports import fingerprint

_Kind = Origin.Kind


@transaction.atomic
def undo(source: Import) -> int:
    """Returns how many plays went to Deleted. Safe to repeat."""
    group = source.group

    def made(kind: _Kind, rows: QuerySet[Any]) -> QuerySet[Any]:
        return rows.filter(uid__in=source.origins.filter(kind=kind, is_new=True).values("uid"))

    plays, photos = made(_Kind.PLAY, group.plays.all()), made(_Kind.PHOTO, group.photos.all())
    # Pads before the group, as an edit locks them, or the two could wait for each other.
    list(Pad.objects.filter(play__in=plays).select_for_update().values_list("pk"))
    group.revise()
    now = timezone.now()
    done = Import.objects.filter(pk=source.pk, undone_at=None).exclude(finished_at=None)
    if not done.update(undone_at=now):
        return 0

    is_touched = (
        Exists(Revision.objects.filter(play=OuterRef("pk")))
        | Exists(Edit.objects.filter(pad__play=OuterRef("pk")))
        | Exists(Photo.objects.filter(play=OuterRef("pk")).exclude(pk__in=photos))
    )
    set_aside = plays.filter(is_touched, deleted_at=None).update(deleted_at=now)
    for photo in photos.exclude(play__in=plays.filter(is_touched)):
        photo.delete()
        transaction.on_commit(photo.remove_files)
    for batch in bulk.batches(plays.exclude(is_touched).values_list("pk", flat=True)):
        _erase_plays(batch)

    as_made = set(source.origins.exclude(fingerprint="").values_list("uid", "fingerprint"))
    nights = made(_Kind.NIGHT, group.nights.all())
    for rows in (nights.filter(plays=None, photos=None), made(_Kind.SHEET, group.ownsheets.all())):
        unedited = (row.pk for row in rows if (row.uid, fingerprint(row)) in as_made)
        for batch in bulk.batches(unedited):
            rows.model.objects.filter(pk__in=batch).delete()
    nights.exclude(pk__in=group.plays.kept().values("night")).exclude(
        Exists(Photo.objects.kept().filter(night=OuterRef("pk")))
    ).filter(deleted_at=None).update(deleted_at=now)
    made(_Kind.PLAYER, group.players.filter(seats=None, watched=None, membership=None)).delete()
    made(_Kind.GAME, group.games.filter(plays=None, photos=None)).delete()
    bulk.delete(source.origins.all())
    return set_aside


def _erase_plays(pks: list[int]) -> None:
    bulk.delete(Cell.objects.filter(pad__play__in=pks))
    bulk.delete(Pad.objects.filter(play__in=pks))
    bulk.delete(Seat.objects.filter(side__play__in=pks))
    bulk.delete(Side.objects.filter(play__in=pks))
    bulk.delete(Play.objects.filter(pk__in=pks))
