from django.db import models
from django.utils import timezone

from journal.models.fields import new_uid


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
