"""What refers to a record, as the models declare it, so that no new relation can be forgotten."""

from collections.abc import Iterator
from typing import Any, TypeVar

from django.db.models import CASCADE, SET_NULL, Exists, ManyToManyRel, Model, OuterRef, QuerySet
from django.db.models.deletion import get_candidate_relations_to_delete

_Row = TypeVar("_Row", bound=Model)


def references(record: Model, into: Model) -> Iterator[tuple[QuerySet[Any], str]]:
    """Yields the journal's rows that refer to `record` and can move to `into`, with the field."""
    for relation in _relations(type(record)):
        model, name = _referring_field(relation)
        rows = model._base_manager.filter(**{name: record})
        if isinstance(relation, ManyToManyRel):  # A list cannot hold `into` twice.
            owner = relation.field.m2m_field_name()
            has_both = model._base_manager.filter(**{name: into}).values(owner)
            rows = rows.exclude(**{f"{owner}__in": has_both})
        if model._meta.app_label == "journal":
            yield rows, name


def unreferenced(rows: QuerySet[_Row], but_by: QuerySet[Any] | None = None) -> QuerySet[_Row]:
    """Narrows the rows to those that nothing refers to, other than the rows in `but_by`."""
    for model, name in map(_referring_field, _relations(rows.model)):
        referring = model._base_manager.filter(**{name: OuterRef("pk")})
        if but_by is not None and but_by.model is model:
            referring = referring.exclude(pk__in=but_by)
        rows = rows.exclude(Exists(referring))
    return rows


def erase_rows(rows: QuerySet[Any]) -> None:
    """Deletes the rows and whatever depends on them, without loading any of it.

    What was merged into them, or must not lose them, has to go in the same transaction. Otherwise
    the database refuses to commit.
    """
    relations: Any = get_candidate_relations_to_delete(rows.model._meta)
    for relation in relations:
        name, model = relation.field.name, relation.related_model
        dependants = model._base_manager.filter(**{f"{name}__in": rows})
        if relation.on_delete is SET_NULL:
            dependants.update(**{name: None})
        elif relation.on_delete is CASCADE and model is not rows.model:
            erase_rows(dependants)
    # Django has no public way to delete rows without collecting them first.
    rows._raw_delete(rows.db)  # noqa: SLF001


def _relations(model: type[Model]) -> Any:
    """The relations to a model. Those whose `related_name` is "+" follow a merge by themselves."""
    return model._meta.related_objects


def _referring_field(relation: Any) -> tuple[type[Model], str]:
    """The model that holds the relation's foreign key, and that key's name."""
    if isinstance(relation, ManyToManyRel):
        return relation.through, relation.field.m2m_reverse_field_name()  # type: ignore[return-value]
    return relation.related_model, relation.field.name
