"""Takes erased rows out of the changes that are kept for an undo, which may quote them."""

from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django.apps import apps

from journal.corrections.bulk.steps import Step
from journal.corrections.erasing.selection import Ids, rows_among
from journal.models import Change, Group, Play


@contextmanager
def forgetting_erased_rows(group: Group) -> Iterator[None]:
    """Afterwards, no change names a row that was erased within it.

    A row that was missing already stays named, since the undo of a later change may bring it back.
    """
    changes = list(group.changes.all())
    named: Ids = defaultdict(set)
    for step in (step for change in changes for step in change.steps):
        named[_model_of(step)].update(step["ids"])
        named[_target_of(step)].update(_values_of(step))
        named[Play].update(step.get("plays", ()))
    before = {model: _existing(model, pks) for model, pks in named.items() if model}
    yield
    erased = defaultdict(set, {model: pks - _existing(model, pks) for model, pks in before.items()})
    for change in changes:
        _forget(change, erased)


def _forget(change: Change, erased: Ids) -> None:
    steps = [rest for step in change.steps if (rest := _without(step, erased))]
    if steps == change.steps:
        return
    was_of_many_plays = bool(change.play_ids)
    change.steps = steps
    can_be_undone = change.play_ids if was_of_many_plays else steps
    if can_be_undone and not change.undone_at:
        change.save(update_fields=["steps"])
    else:
        change.delete()


def _without(step: Step, erased: Ids) -> Step | None:
    """What is left of the step, if anything is."""
    if not erased[_target_of(step)].isdisjoint(_values_of(step)):
        return None
    rest = step | {"ids": [pk for pk in step["ids"] if pk not in erased[_model_of(step)]]}
    if "plays" in step:
        rest["plays"] = [pk for pk in step["plays"] if pk not in erased[Play]]
    if "links" in step:
        rest["links"] = [link for link in step["links"] if link[1] not in erased[Play]]
    return rest if rest["ids"] or not step["ids"] else None


def _existing(model: Any, pks: set[int]) -> set[int]:
    return {pk for (pk,) in rows_among(model, "pk", pks, "pk")}


def _model_of(step: Step) -> Any:
    """An old step may name a model that is no more, and then it has none."""
    app, _, name = step["model"].lower().partition(".")
    return apps.all_models[app].get(name)


def _target_of(step: Step) -> Any:
    """The model of the records that the step's field refers to, if it refers to any."""
    model = _model_of(step)
    fields = [*model._meta.fields, *model._meta.many_to_many] if model else []
    return next((f.related_model for f in fields if step["field"] in (f.name, f.attname)), None)


def _values_of(step: Step) -> list[int]:
    return [value for value in (step["old"], step["new"]) if isinstance(value, int)]
