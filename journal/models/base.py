from typing import ClassVar, Self, TypeVar

from django.db import models
from django.utils import timezone

from journal.models.fields import new_uid

_Model = TypeVar("_Model", bound=models.Model)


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

    def restore(self) -> None:
        self.deleted_at = None
        self.save(update_fields=["deleted_at"])


class _UnmergedManager(models.Manager[_Model]):
    def get_queryset(self) -> models.QuerySet[_Model]:
        return super().get_queryset().filter(merged_into=None)


class Mergeable(models.Model):
    """Once merged into another it is out of sight, but kept, so that the merge can be undone."""

    merged_into = models.ForeignKey(
        "self", models.CASCADE, null=True, blank=True, editable=False, related_name="+"
    )

    objects: ClassVar[_UnmergedManager[Self]] = _UnmergedManager()

    class Meta:
        abstract = True
