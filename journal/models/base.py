"""What most records share: they belong to a group, and can be restored or merged."""

from typing import Any, ClassVar, Self, TypeVar, cast

from django.db import models, transaction
from django.utils import timezone

from journal.models.fields import new_uid

_Model = TypeVar("_Model", bound=models.Model)
# A record is of no use without what these fields lead to, so they are restored with it.
_NEEDS = {
    "journal.Copy": ("game",),
    "journal.Photo": ("play", "game"),
    "journal.Play": ("game", "expansions"),
}


class GroupRecord(models.Model):
    """Something that one group owns, and that URLs name by an unguessable id."""

    uid = models.CharField(max_length=32, unique=True, default=new_uid, editable=False)
    group = models.ForeignKey("journal.Group", models.CASCADE, related_name="%(class)ss")

    class Meta:
        abstract = True


class Restorable(models.Model):
    """Something that people delete by setting it aside, so that they can have it back."""

    deleted_at = models.DateTimeField(null=True, blank=True, editable=False)

    class Meta:
        abstract = True

    def discard(self) -> None:
        self.deleted_at = self.deleted_at or timezone.now()
        self.save(update_fields=["deleted_at"])

    @transaction.atomic
    def restore(self) -> None:
        self.deleted_at = None
        self.save(update_fields=["deleted_at"])
        restore_needs(type(self)._base_manager.filter(pk=self.pk))


def restore_needs(rows: models.QuerySet[Any]) -> None:
    """Bring back from Deleted whatever these records need, and whatever that needs in turn."""
    for field in _NEEDS.get(rows.model._meta.label, ()):
        model = rows.model._meta.get_field(field).related_model
        for needed in model.objects.filter(pk__in=rows.values(field)).exclude(deleted_at=None):
            needed.restore()


class UnmergedManager(models.Manager[_Model]):
    """Leaves out the records that were merged into others."""

    def get_queryset(self) -> models.QuerySet[_Model]:
        return super().get_queryset().filter(merged_into=None)


class Mergeable(models.Model):
    """Something that can be merged into another, and is then hidden but kept for an undo."""

    merged_into = models.ForeignKey(
        "self", models.CASCADE, null=True, blank=True, editable=False, related_name="+"
    )

    objects: ClassVar[UnmergedManager[Self]] = UnmergedManager()

    class Meta:
        abstract = True

    def survivor(self) -> Self:
        """The record that this one was merged into, through any number of merges, or itself."""
        return cast(Self, self.merged_into.survivor()) if self.merged_into else self

    @classmethod
    def with_uid(cls, group_id: int, uid: str) -> Self | None:
        """The record that this id stands for today, since it may have been merged."""
        return cls._find_through_merges(group=group_id, uid=uid)

    @classmethod
    def _find_through_merges(cls, **lookup: object) -> Self | None:
        """An unmerged record that matches, or else the survivor of a merged one that does."""
        unmerged_first = models.F("merged_into").asc(nulls_first=True)
        found = cls._base_manager.filter(**lookup).order_by(unmerged_first, "pk").first()
        return found.survivor() if found else None
