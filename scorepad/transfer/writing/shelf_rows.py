"""Saves the entries of a `ShelfChanges`, and takes them out again."""

from collections.abc import Sequence
from typing import Any

from django.db.models import QuerySet

from journal.models import Challenge, Copy, KeptView, Label, StoredCondition
from journal.models.old_challenge_names import was_automatic
from journal.models.stored_filters import RECORD_FIELDS, Filtered
from scorepad.models import Import, Origin
from scorepad.transfer.planning.challenges import (
    condition_ids,
    has_same_ties,
    is_as_imported,
    ties,
)
from scorepad.transfer.planning.entries import SHELF_MODELS, ShelfEntry, as_json_value


def save(source: Import, entries: Sequence[ShelfEntry]) -> None:
    if any(type(entry.row) is Copy for entry in entries):
        Challenge.keep_final_shelves(source.group)
    new = [entry for entry in entries if not entry.row.pk]
    for model in SHELF_MODELS.values():
        model.objects.bulk_create(entry.row for entry in new if type(entry.row) is model)
    for entry in new:
        for name, games in entry.lists.items():
            getattr(entry.row, name).set(games)
        if entry.conditions:
            StoredCondition.objects.bulk_create(
                _condition(entry.row, each) for each in entry.conditions
            )
    made = set(map(id, new))
    Origin.objects.bulk_create(_apply(source, entry, id(entry) in made) for entry in entries)


def _condition(owner: Any, values: dict[str, Any]) -> StoredCondition:
    """Returns an unsaved condition. A label that it names is added if it is not here yet."""
    columns = {owner.conditions.field.name: owner, **values}
    for kind in Label.__subclasses__():
        if name := values.get(field := str(kind._meta.model_name)):
            game = columns.pop("game", None)
            columns[field] = kind.named_within(
                name, group_id=owner.group_id, game_id=game and game.pk
            )
    return StoredCondition(**columns)


def _apply(source: Import, entry: ShelfEntry, is_new: bool) -> Origin:
    """Writes an entry's changes to its row, and returns the unsaved origin that notes them."""
    row = entry.row
    replaced: dict[str, Any] = {"said": entry.said}
    if entry.is_correction:
        replaced["conditions_before"] = list(row.conditions.values())
        if "deleted_at" not in entry.changes:
            row.conditions.all().delete()
            StoredCondition.objects.bulk_create(_condition(row, each) for each in entry.conditions)
    if is_new or entry.is_correction:
        replaced["ties"] = ties(row)
        if isinstance(row, Filtered):
            replaced["conditions"] = condition_ids(row)
    if entry.changes or entry.is_correction:
        replaced["before"] = {name: as_json_value(getattr(row, name)) for name in entry.changes}
        type(row).objects.filter(pk=row.pk).update(**entry.changes)
    return Origin(
        source=source, kind=entry.kind, key=entry.key, uid=row.uid, is_new=is_new, replaced=replaced
    )


def write_back(origins: QuerySet[Origin]) -> None:
    """Whatever is still as the import left it goes back to what it was."""
    for origin, row in _with_rows(origins):
        said, before = origin.replaced["said"], origin.replaced["before"]
        if (conditions := origin.replaced.get("conditions_before")) is not None:
            # A rule and its filter mean something only together, so both go back or neither does.
            if not (is_as_imported(row, origin.replaced) and all(map(_is_storable, conditions))):
                continue
            row.conditions.all().delete()
            StoredCondition.objects.bulk_create(StoredCondition(**each) for each in conditions)
        values = {
            name: value
            for name, value in before.items()
            if as_json_value(getattr(row, name)) == said[name]
        }
        type(row)._base_manager.filter(pk=row.pk).update(**values)


def _is_storable(columns: dict[str, Any]) -> bool:
    """Whether the records that a former condition named are still here."""
    fields: list[Any] = [StoredCondition._meta.get_field(name) for name in RECORD_FIELDS]
    return all(
        field.related_model._base_manager.filter(pk=columns[field.attname]).exists()
        for field in fields
        if columns.get(field.attname)
    )


def erase(origins: QuerySet[Origin]) -> None:
    """Erases the rows that these origins made, unless someone has changed them."""
    for origin, row in _with_rows(origins):
        said = origin.replaced["said"]
        if type(row) is KeptView and row.links.usable().exists():
            continue
        if type(row) is Copy:  # An older import did not say these, so any value is a person's.
            said = {"edition": "", "wants_to_buy": False, **said}
        if type(row) is Challenge and not row.name and was_automatic(said["name"], row.kind):
            said = {**said, "name": ""}  # An upgrade cleared it, and not a person.
        if has_same_ties(row, origin.replaced) and all(
            as_json_value(getattr(row, name)) == said[name] for name in said
        ):
            row.delete()


def _with_rows(origins: QuerySet[Origin]) -> list[tuple[Any, Any]]:
    rows: dict[str, Any] = {}
    for kind, model in SHELF_MODELS.items():
        uids = [origin.uid for origin in origins if origin.kind == kind]
        rows |= model._base_manager.in_bulk(uids, field_name="uid")
    return [(origin, rows[origin.uid]) for origin in origins if origin.uid in rows]
