"""Takes an import back. Whatever someone has worked on since waits in Deleted, or stays."""

from typing import Any

from django.db import transaction
from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils import timezone

from journal.models import Group, Photo, Play, Revision, Seat, Side
from scorepad import bulk
from scorepad.models import Cell, Edit, Import, Origin, Pad
from scorepad.models.imports import fingerprint
from scorepad.transfer._correcting import take_back

_Kind = Origin.Kind


@transaction.atomic
def undo(source: Import) -> int:
    """Returns how many plays went to Deleted. Safe to repeat."""
    group = source.group
    undone = Origin.objects.filter(source__group=group).exclude(source__undone_at=None)

    def made(kind: _Kind, rows: QuerySet[Any]) -> QuerySet[Any]:
        """What two imports shared outlasts the first to be undone, and goes with the second."""
        origins = source.origins if kind in (_Kind.PLAY, _Kind.PHOTO) else undone
        return rows.filter(uid__in=origins.filter(kind=kind, is_new=True).values("uid"))

    plays, photos = made(_Kind.PLAY, group.plays.all()), made(_Kind.PHOTO, group.photos.all())
    # Pads before the group, as an edit locks them, or the two could wait for each other.
    list(Pad.objects.filter(play__in=plays).select_for_update().values_list("pk"))
    group.revise()
    now = timezone.now()
    done = Import.objects.filter(pk=source.pk, undone_at=None).exclude(finished_at=None)
    if not done.update(undone_at=now):
        return 0

    take_back(source)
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

    as_made = set(undone.exclude(fingerprint="").values_list("uid", "fingerprint"))
    nights = made(_Kind.NIGHT, group.nights.all())
    for rows in (nights.filter(plays=None, photos=None), made(_Kind.SHEET, group.ownsheets.all())):
        unedited = (row.pk for row in rows if (row.uid, fingerprint(row)) in as_made)
        for batch in bulk.batches(unedited):
            rows.model.objects.filter(pk__in=batch).delete()
    own_nights = nights.filter(uid__in=source.origins.values("uid"))
    own_nights.exclude(pk__in=group.plays.kept().values("night")).exclude(
        Exists(Photo.objects.kept().filter(night=OuterRef("pk")))
    ).filter(deleted_at=None).update(deleted_at=now)
    for kind, unused in (
        (_Kind.PLAYER, group.players.filter(seats=None, watched=None, membership=None)),
        (_Kind.GAME, group.games.filter(plays=None, photos=None)),
    ):
        # One that was here before, and was merged into it, would go with it.
        everyone = unused.model._base_manager.filter(group=group)
        older = everyone.exclude(pk__in=made(kind, everyone)).exclude(merged_into=None)
        made(kind, unused).exclude(pk__in=[each.survivor().pk for each in older]).delete()
    _forget(undone, group)
    return set_aside


def _erase_plays(pks: list[int]) -> None:
    bulk.delete(Cell.objects.filter(pad__play__in=pks))
    bulk.delete(Pad.objects.filter(play__in=pks))
    bulk.delete(Seat.objects.filter(side__play__in=pks))
    bulk.delete(Side.objects.filter(play__in=pks))
    bulk.delete(Play.objects.filter(pk__in=pks))


def _forget(origins: QuerySet[Origin], group: Group) -> None:
    """All but what still stands, so that a later import or undo knows it."""
    standing: dict[_Kind, Any] = {
        _Kind.PLAY: group.plays,
        _Kind.PLAYER: group.players,
        _Kind.GAME: group.games,
        _Kind.NIGHT: group.nights.kept(),
    }
    stays = Q()
    for kind, rows in standing.items():
        stays |= Q(kind=kind, is_new=True, uid__in=rows.values("uid"))
    bulk.delete(Origin.objects.filter(pk__in=origins.exclude(stays).values("pk")))
