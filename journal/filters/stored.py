"""Writes a filter to a kept view, a challenge or a season, and reads it back."""

from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

from django.db.models import Prefetch, QuerySet

from journal.filters.conditions import Condition, FilterError, Pairs, tag_from_address
from journal.filters.filter import Filter
from journal.filters.names import READERS, RECORDS
from journal.language.isolation import isolated
from journal.models import Group, StoredCondition
from journal.models.stored_filters import RECORD_FIELDS, Filtered
from journal.stats.history.cache import History, history_of

# These are stored as text, and name something that a journal can lose.
_MAY_LAPSE = ("tag", "row", "without_play")


class StoredForm(NamedTuple):
    """What is stored of one condition. Two filters are the same if they have the same of these."""

    name: str
    text: str
    record_ids: tuple[int, ...]


def filter_of(owner: Filtered, history: History | None = None) -> Filter:
    return Filter(owner.group, history or history_of(owner.group), conditions_of(owner))


def conditions_of(owner: Filtered) -> list[Condition]:
    """None is left out, so that losing a game or a tag never adds a play."""
    read = (_read(owner.group, row) for row in rows_of(owner))
    return [*dict.fromkeys(read)]  # A merge can make two the same.


def store(owner: Filtered, conditions: Iterable[Condition]) -> None:
    """Rows that say the same as before stay, since the undo of a merge knows them by their ids."""
    wanted = stored_forms(conditions)
    had = {row.pk: _form_of(row) for row in rows_of(owner)}
    owner.conditions.filter(pk__in=[pk for pk, form in had.items() if form not in wanted]).delete()
    of_owner = {owner.conditions.field.name: owner}
    StoredCondition.objects.bulk_create(
        StoredCondition(**of_owner, **_columns(form)) for form in wanted if form not in had.values()
    )


def has_conditions(owner: Filtered, conditions: Iterable[Condition]) -> bool:
    """Whether its filter is exactly these conditions, in any order."""
    return {_form_of(row) for row in rows_of(owner)} == set(stored_forms(conditions))


def with_conditions(owners: QuerySet[Any]) -> QuerySet[Any]:
    """Loads the filters of many in one query."""
    rows = StoredCondition.objects.select_related(*RECORD_FIELDS)
    return owners.prefetch_related(Prefetch("conditions", rows, to_attr="loaded_conditions"))


def lapsed_in(chosen: Filter) -> list[Condition]:
    """The conditions that an address can no longer carry, such as one for a deleted game."""
    return [
        each for each in chosen.conditions if not _can_be_read(chosen.group, each.name, each.text)
    ]


def is_a_value(name: str, text: str) -> bool:
    """Whether a condition of this name can be stored with this text in place of a record."""
    if name in RECORDS:
        return text in RECORDS[name].keywords
    if fields_for(name) or not text or text != " ".join(text.split()):
        return False
    # The other names ask nothing of a journal.
    return name in _MAY_LAPSE or _can_be_read(Group(), name, text)


def _can_be_read(group: Group, name: str, text: str) -> bool:
    try:
        READERS[name].read(group, name, text)
    except FilterError:
        return False
    return True


def stored_forms(conditions: Iterable[Condition]) -> list[StoredForm]:
    return [*dict.fromkeys(form for each in conditions for form in _forms_of(each))]


def fields_for(name: str) -> tuple[str, ...]:
    """The fields in which a condition of this name stores its records, if it can have any."""
    if name in RECORDS:
        return (str(RECORDS[name].model._meta.model_name),)
    reader = READERS[name]
    return reader.fields if isinstance(reader, Pairs) else ()


def _forms_of(condition: Condition) -> Iterator[StoredForm]:
    """A name that several records share, as two games' roles can, gives a row for each."""
    if not fields_for(condition.name) or None in condition.values:
        yield StoredForm(condition.name, condition.text, ())
        return
    for value in sorted(condition.values):
        yield StoredForm(condition.name, "", value if isinstance(value, tuple) else (value,))


def _form_of(row: StoredCondition) -> StoredForm:
    return StoredForm(row.name, row.text, tuple(record.pk for record in row.records))


def _columns(form: StoredForm) -> dict[str, object]:
    ids = zip(fields_for(form.name), form.record_ids, strict=False)
    return {"name": form.name, "text": form.text, **{f"{field}_id": pk for field, pk in ids}}


def rows_of(owner: Filtered) -> list[StoredCondition]:
    if not owner.pk:
        return []
    loaded: list[StoredCondition] | None = getattr(owner, "loaded_conditions", None)
    return list(owner.conditions.select_related(*RECORD_FIELDS)) if loaded is None else loaded


def _read(group: Group, row: StoredCondition) -> Condition:
    records = row.records
    if records and row.name in RECORDS:  # An address refuses a deleted game, but this must not.
        return RECORDS[row.name].condition(row.name, records[0].uid, records[0].name, records[0].pk)
    text = "/".join(record.uid for record in records) or row.text
    try:
        return READERS[row.name].read(group, row.name, text)
    except FilterError:
        if row.name not in _MAY_LAPSE:
            raise
    # Nothing has the tag or the row any more, so it chooses no play. An erased play needs no
    # leaving out.
    return Condition(row.name, text, isolated(tag_from_address(text)), frozenset())
