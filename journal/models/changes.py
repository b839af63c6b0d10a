"""Corrections that can be undone."""

import re
from collections.abc import Iterator
from typing import TYPE_CHECKING, Any, Self

from django.apps import apps
from django.core.serializers.json import DjangoJSONEncoder
from django.db import models, transaction
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from journal.language.sentences import Sentence, as_data, from_data, recognised, worded
from journal.models.base import GroupRecord

if TYPE_CHECKING:
    from journal.models.groups import Group

_BATCH = 5000  # Databases limit how many values one query may hold.
# A change to one of these fields alters no result, so the stats need not be loaded again.
_COSMETIC_FIELDS = {
    "archived_at",
    "base",
    "colour",
    "designers",
    "is_expansion",
    "is_online",
    "max_players",
    "min_players",
    "minutes",
    "name",
    "name_key",
    "tags",
    "year",
}
# Changes that were stored without `facts` have only one of these sentences, in English.
_OLDER_WORDINGS = (
    "Merged %(one)s into %(other)s.",
    "Renamed %(before)s to %(after)s.",
    "Gave a guest’s seat to %(player)s.",
    "Changed %(name)s.",
    "%(account)s is %(player)s.",
)
# A name can hold the sentence's own word, as in "Renamed Ticket to Ride to Trains."
_AMBIGUOUS = re.compile(r"( to | into | is ).*\1")


class ChangeError(ValueError):
    """Says why a change, or its undoing, is not possible."""


class Change(GroupRecord):
    """A rename, merge or the like, which records what it overwrote so that it can be undone."""

    description = models.TextField()  # It is in English, so pages word `facts` where they can.
    facts = models.JSONField(null=True, blank=True)  # See `journal.language.sentences.as_data`.
    # Each step is {"model", "field", "ids", "old", "new"}. `fill` adds "is_detail", and
    # `journal.corrections.bulk.steps` adds "bulk" and "plays". An undo deletes the rows of a step
    # with "is_addition", which the upgrade that split scenarios wrote.
    steps = models.JSONField(default=list, encoder=DjangoJSONEncoder)
    made_at = models.DateTimeField(default=timezone.now)
    undone_at = models.DateTimeField(null=True, blank=True)

    # This is set while a merge is being made. The stats find its plays by the merged record.
    is_merging = False

    class Meta:
        ordering = ["-pk"]

    def __str__(self) -> str:
        if self.facts:
            return worded(from_data(self.facts))
        if _AMBIGUOUS.search(self.description):
            return self.description
        return worded(recognised(self.description, _OLDER_WORDINGS))

    @classmethod
    def saying(cls, group: "Group", sentence: Sentence) -> Self:
        """A new, unsaved change that this sentence describes."""
        return cls(group=group, description=sentence, facts=as_data(sentence))

    @classmethod
    def steps_in_force(cls, group: "Group", model: type[models.Model]) -> Iterator[dict[str, Any]]:
        """The steps that changed this model's rows and have not been undone, oldest first."""
        changes = cls.objects.filter(group=group, undone_at=None).order_by("pk")
        for steps in changes.values_list("steps", flat=True):
            yield from (step for step in steps if step["model"] == model._meta.label)

    @property
    def play_ids(self) -> frozenset[int]:
        """The plays that it changed, if it is a change to many plays. Any other has none."""
        return frozenset(pk for step in self.steps for pk in step.get("plays", ()))

    def repoint(self, rows: QuerySet[Any], field: str, old: object, new: object) -> None:
        """Set a field that holds `old` in these rows. Save the change in the same transaction."""
        ids = list(rows.values_list("pk", flat=True))
        if ids and old != new:
            step = {"model": rows.model._meta.label, "field": field, "ids": ids}
            self.group.revise(is_cosmetic=self.is_merging or _is_cosmetic(step))
            self.steps.append({**step, "old": old, "new": new})
            rows.update(**{field: new})

    def fill(self, record: models.Model, **values: object) -> None:
        """Like `set`, for details whose later change is no reason to refuse the undoing."""
        first_new = len(self.steps)
        self.set(record, **values)
        for step in self.steps[first_new:]:
            step["is_detail"] = True

    def set(self, record: models.Model, **values: object) -> None:
        """Writes the values to the record's row, and adds a step for each one that differs."""
        row = type(record)._base_manager.filter(pk=record.pk)
        for field, old in row.values(*values).get().items():
            self.repoint(row, field, old, values[field])

    def mark_undone(self) -> bool:
        """Returns False if someone else has undone it already."""
        in_force = Change.objects.filter(pk=self.pk, undone_at=None)
        return bool(in_force.update(undone_at=timezone.now()))

    @transaction.atomic
    def revert_steps(self) -> None:
        """Puts back the old values.

        Call `journal.corrections.undoing.undo`, which does the rest.
        """
        if not self.mark_undone():
            return
        self.group.revise(is_cosmetic=all(map(_is_cosmetic, self.steps)))
        for step in reversed(self.steps):
            _revert(step)
        for step in self.steps:
            if step["field"] in ("name_key", "merged_into"):
                _refuse_duplicate_labels(step)


def _revert(step: dict[str, Any]) -> None:
    as_left = {step["field"]: step["new"]}
    for rows in _rows_of(step):
        if step.get("is_addition"):
            rows.delete()
            continue
        if not step.get("is_detail") and rows.exclude(**as_left).exists():
            raise ChangeError(_("That has been changed again since. Undo the later change first."))
        rows.filter(**as_left).update(**{step["field"]: step["old"]})


def _refuse_duplicate_labels(step: dict[str, Any]) -> None:
    """A label cannot have its old name back if another has taken it. Only labels have `peers`."""
    for rows in _rows_of(step):
        for row in rows:
            if hasattr(row, "peers") and row.peers().filter(name_key=row.name_key).exists():
                words = _("There is another %(name)s by now. Merge the two instead.")
                raise ChangeError(words % {"name": row})


def _is_cosmetic(step: dict[str, Any]) -> bool:
    is_a_nights_place = step["model"] == "journal.Night" and step["field"] == "place"
    return step["field"] in _COSMETIC_FIELDS or is_a_nights_place


def _rows_of(step: dict[str, Any]) -> Iterator[QuerySet[Any]]:
    """The rows that the step changed, in batches."""
    rows = apps.get_model(step["model"])._base_manager
    for start in range(0, len(step["ids"]), _BATCH):
        yield rows.filter(pk__in=step["ids"][start : start + _BATCH])
