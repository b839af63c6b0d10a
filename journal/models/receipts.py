"""What `journal.middleware.repeated_forms` stores, so that a form is carried out only once."""

from django.db import models
from django.utils import timezone


class Receipt(models.Model):
    """The answer that a form was given, for when the very same form arrives again.

    One that is dated in the future stands for an erased play, which may be sent again.
    """

    key = models.CharField(max_length=64, unique=True)
    # `location` and `cookies` are empty while the first request is under way.
    location = models.TextField(blank=True)
    cookies = models.JSONField(default=list, blank=True)
    made_at = models.DateTimeField(default=timezone.now, db_index=True)

    def __str__(self) -> str:
        return self.location
