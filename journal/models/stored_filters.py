"""A filter as it is stored. `journal.filters.stored` reads and writes it."""

from typing import Any

from django.db import models
from django.db.models import Q

from journal.models.base import GroupRecord, Restorable

# A condition names its records in these fields. Only one on two people uses the last.
RECORD_FIELDS = ("game", "place", "role", "scenario", "campaign", "player", "other_player")


class Filtered(GroupRecord, Restorable):
    """Something that chooses plays with a stored filter: a kept view, a challenge or a season."""

    conditions: Any  # These are its `StoredCondition` rows.

    class Meta:
        abstract = True


def _owner(model: str) -> Any:
    return models.ForeignKey(
        f"journal.{model}", models.CASCADE, null=True, blank=True, related_name="conditions"
    )


def _record(model: str, related_name: str = "conditions") -> Any:
    """A filter that lost a condition would choose more plays, so its record cannot be erased."""
    return models.ForeignKey(
        f"journal.{model}", models.RESTRICT, null=True, blank=True, related_name=related_name
    )


class StoredCondition(models.Model):
    """One `name=value` of a filter. A merge moves it, as it does all that refers to a record."""

    view = _owner("KeptView")
    challenge = _owner("Challenge")
    season = _owner("Season")

    name = models.CharField(max_length=32)
    text = models.CharField(max_length=200, blank=True)  # It is the value, unless a record is.
    game = _record("Game")
    place = _record("Place")
    role = _record("Role")
    scenario = _record("Scenario")
    campaign = _record("Campaign")
    player = _record("Player")
    other_player = _record("Player", "conditions_as_other")

    class Meta:
        ordering = ["pk"]
        constraints = [
            models.CheckConstraint(
                condition=~Q(view=None) & Q(challenge=None, season=None)
                | ~Q(challenge=None) & Q(view=None, season=None)
                | ~Q(season=None) & Q(view=None, challenge=None),
                name="condition_has_one_owner",
            )
        ]

    def __str__(self) -> str:
        return f"{self.name}={self.text or '/'.join(record.name for record in self.records)}"

    @property
    def records(self) -> list[Any]:
        """What it names. A form that was open during a merge may have stored the merged record."""
        named = (getattr(self, field) for field in RECORD_FIELDS)
        return [record.survivor() for record in named if record]
