"""The log of changes, from which each process learns that its stats are out of date."""

from django.db import models
from django.utils import timezone


class Revision(models.Model):
    """A note that a play has changed or, with no play, that anything in the journal may have."""

    group = models.ForeignKey("journal.Group", models.CASCADE, related_name="revisions")
    play = models.ForeignKey(
        "journal.Play", models.CASCADE, null=True, blank=True, related_name="revisions"
    )
    made_at = models.DateTimeField(default=timezone.now)
    # A merge sets this too, since reading the records again shows which plays it changed.
    is_cosmetic = models.BooleanField(
        default=False, help_text="Only names, colours and the like have changed, and no result."
    )

    def __str__(self) -> str:
        return f"Revision {self.pk}"
