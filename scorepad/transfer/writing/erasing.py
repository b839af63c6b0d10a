"""Takes out what an undone or unfinished import added, except what people have used since."""

from typing import Any

from django.db import transaction
from django.db.models import Exists, OuterRef, Q, QuerySet

from journal.corrections.relations import erase_rows, unreferenced
from journal.language.folding import match_key
from journal.models import Label, Link, Photo, Place, Play, Revision
from scorepad.models import Edit, Import, Origin, Pad
from scorepad.models.imports import fingerprint
from scorepad.transfer.planning.entries import SHELF_MODELS
from scorepad.transfer.writing import shelf_rows
from scorepad.transfer.writing.filling import unfill
from scorepad.transfer.writing.progress import Advance
from scorepad.transfer.writing.transactions import Steps

_Kind = Origin.Kind


class Eraser:
    """Each kind is looked for outside a transaction, and looked at again within a short one."""

    def __init__(self, source: Import) -> None:
        self._source, self._group = source, source.group
        self._steps = Steps()
        # What two imports shared outlasts the first to be undone, and goes with the second.
        is_undone = Q(source=source) | Q(source__undone_at__isnull=False)
        self._undone = Origin.objects.filter(is_undone, source__group=self._group)

    def erase(self, advance: Advance) -> int:
        """Returns how many plays went to Deleted instead, because someone had worked on them."""
        group = self._group
        moved_to_deleted = 0
        for batch in self._batches(self._source.origins.filter(kind=_Kind.FACTS), 15):
            with self._steps.step():
                group.lock()
                unfill(Origin.objects.filter(pk__in=batch))
        photos = [*self._imported(_Kind.PHOTO, group.photos.all()).values_list("pk", flat=True)]
        for batch in self._batches(self._imported(_Kind.PLAY, group.plays.all())):
            with self._steps.step():
                moved_to_deleted += self._erase_plays(batch, photos)
            advance(len(batch))
        with self._steps.step():
            _erase_photos(group.photos.filter(pk__in=photos, play=None))
        self._erase_shelves()
        self._erase_nights_and_sheets()
        if self._source.undone_at:
            self._move_empty_nights_to_deleted()
        self._erase_labels()
        self._erase_people_and_games()
        self._erase_origins()
        return moved_to_deleted

    def _imported(self, kind: _Kind, rows: QuerySet[Any]) -> QuerySet[Any]:
        """Narrows `rows` to those that this import made, or that it shared with an undone one."""
        origins = self._source.origins if kind in (_Kind.PLAY, _Kind.PHOTO) else self._undone
        return rows.filter(uid__in=origins.filter(kind=kind, is_new=True).values("uid"))

    def _batches(self, rows: QuerySet[Any], size: int = 150) -> list[list[int]]:
        return [*self._steps.batches(rows.values_list("pk", flat=True), size)]

    def _erase_plays(self, pks: list[int], own_photos: list[int]) -> int:
        # An edit locks its pad before the group. In another order, the two could deadlock.
        list(Pad.objects.filter(play__in=pks).select_for_update().values_list("pk"))
        self._group.lock()
        plays = Play.objects.filter(pk__in=pks)
        is_touched = (
            Exists(Revision.objects.filter(play=OuterRef("pk")))
            | Exists(Edit.objects.filter(pad__play=OuterRef("pk")))
            | Exists(Photo.objects.filter(play=OuterRef("pk")).exclude(pk__in=own_photos))
        )
        count = plays.filter(is_touched, deleted_at=None).update(deleted_at=self._source.undone_at)
        erased = [*plays.exclude(is_touched).values_list("pk", flat=True)]
        _erase_photos(Photo.objects.filter(play__in=erased))
        erase_rows(Play.objects.filter(pk__in=erased))
        return count

    def _erase_shelves(self) -> None:
        shelves = Origin.objects.filter(source__group=self._group, kind__in=SHELF_MODELS)
        for batch in self._batches(shelves.filter(source=self._source, replaced__has_key="before")):
            with self._steps.step():
                self._group.lock()
                shelf_rows.write_back(Origin.objects.filter(pk__in=batch))
        still_imported = shelves.exclude(pk__in=self._undone).values("uid")
        for batch in self._batches(shelves.filter(is_new=True).exclude(uid__in=still_imported)):
            with self._steps.step():
                self._group.lock()
                shelf_rows.erase(Origin.objects.filter(pk__in=batch))

    def _erase_nights_and_sheets(self) -> None:
        group = self._group
        as_made = set(self._undone.exclude(fingerprint="").values_list("uid", "fingerprint"))
        unused: dict[_Kind, QuerySet[Any]] = {
            _Kind.NIGHT: group.nights.filter(plays=None, photos=None).exclude(links__kind="plan"),
            _Kind.SHEET: group.ownsheets.all(),
        }
        for kind, rows in unused.items():
            for batch in self._batches(self._imported(kind, rows)):
                with self._steps.step():
                    group.lock()
                    found = rows.model.objects.filter(pk__in=rows.filter(pk__in=batch))
                    unedited = [row.pk for row in found if (row.uid, fingerprint(row)) in as_made]
                    rows.model.objects.filter(pk__in=unedited).delete()

    def _move_empty_nights_to_deleted(self) -> None:
        """These are the nights that could not be erased, but have nothing left to show."""
        group = self._group
        own = group.nights.kept().filter(uid__in=self._source.origins.values("uid"))
        for batch in self._batches(own):
            group.nights.filter(
                ~Exists(Play.objects.kept().filter(night=OuterRef("pk"))),
                ~Exists(Photo.objects.kept().filter(night=OuterRef("pk"))),
                ~Exists(Link.objects.filter(night=OuterRef("pk"), kind=Link.Kind.PLAN)),
                pk__in=batch,
            ).update(deleted_at=self._source.undone_at)

    def _erase_labels(self) -> None:
        """Erases every label that nothing uses, if it is no more than its name."""
        of_nights = {*map(match_key, self._group.nights.values_list("place", flat=True).distinct())}
        for kind in Label.__subclasses__():
            unused: QuerySet[Any] = unreferenced(kind.objects.filter(group=self._group))
            if kind is Place:
                unused = unused.filter(Place.ONLY_A_NAME).exclude(name_key__in=of_nights)
            for batch in self._batches(unused):
                with self._steps.step():
                    self._group.lock()
                    unused.filter(pk__in=batch).delete()

    def _erase_people_and_games(self) -> None:
        group = self._group
        for kind, unused in (
            (_Kind.PLAYER, unreferenced(group.players.all())),
            (_Kind.GAME, unreferenced(group.games.all(), Photo.objects.filter(is_fetched=True))),
        ):
            # An older record that was merged into an imported one would be erased with it.
            everyone = unused.model._base_manager.filter(group=group)
            older = everyone.exclude(pk__in=self._imported(kind, everyone)).exclude(
                merged_into=None
            )
            spared = [each.survivor().pk for each in older]
            for batch in self._batches(self._imported(kind, unused).exclude(pk__in=spared)):
                with self._steps.step():
                    group.lock()
                    gone = [*unused.filter(pk__in=batch).values_list("pk", flat=True)]
                    if kind == _Kind.GAME:
                        _erase_photos(group.photos.filter(game__in=gone))
                    unused.model.objects.filter(pk__in=gone).delete()

    def _erase_origins(self) -> None:
        """Keeps the origins of records that remain, so that a later import or undo knows them."""
        group = self._group
        remaining: dict[_Kind, Any] = {
            _Kind.PLAY: group.plays,
            _Kind.PLAYER: group.players,
            _Kind.GAME: group.games,
            _Kind.NIGHT: group.nights.kept(),
            **{
                _Kind(kind): model.objects.filter(group=group)
                for kind, model in SHELF_MODELS.items()
            },
        }
        stays = Q()
        for kind, rows in remaining.items():
            stays |= Q(kind=kind, is_new=True, uid__in=rows.values("uid"))
        for batch in self._batches(self._undone.exclude(stays), 900):
            with self._steps.step():
                erase_rows(Origin.objects.filter(pk__in=batch))


def _erase_photos(photos: QuerySet[Photo]) -> None:
    for photo in photos:
        photo.delete()
        transaction.on_commit(photo.remove_files)
