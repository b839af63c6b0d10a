"""Filters that are kept under a name."""

from django.db import models
from django.urls import reverse

from journal.language.isolation import isolated
from journal.models.stored_filters import Filtered


class KeptView(Filtered):
    """A filter with a name. A link can show its plays to people who are not members."""

    name = models.CharField(max_length=200)

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return isolated(self.name)

    def get_absolute_url(self) -> str:
        return reverse("view", args=[self.uid])
