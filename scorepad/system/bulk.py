"""Many rows at once. `bulk_create` would hold the database's lock several times as long."""

import time
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from django.db import DEFAULT_DB_ALIAS, connections, models

from journal.batches import batches

_LARGE = ("journal_play", "journal_seat", "journal_side", "scorepad_origin")
# Every database takes these as they are, which saves a call for each value.
_PLAIN = (models.BooleanField, models.CharField, models.ForeignKey, models.IntegerField)


def insert(
    model: type[models.Model],
    names: Sequence[str],
    rows: Iterable[Sequence[Any]],
    using: str = DEFAULT_DB_ALIAS,
) -> None:
    """Each row has a value for each named field. The other fields get their defaults."""
    connection = connections[using]
    by_name = {field.name: field for field in model._meta.fields}
    unnamed = [f for f in model._meta.fields if f.name not in names and not f.primary_key]
    fields = [*(by_name[name] for name in names), *unnamed]
    quote = connection.ops.quote_name
    columns = ", ".join(quote(str(field.column)) for field in fields)
    marks = ", ".join(["%s"] * len(fields))
    statement = f"INSERT INTO {quote(model._meta.db_table)} ({columns}) VALUES ({marks})"  # noqa: S608
    adapted = [(at, field) for at, field in enumerate(fields) if not isinstance(field, _PLAIN)]
    with connection.cursor() as cursor:
        for batch in batches(map(list, rows)):
            for row in batch:
                row += [field.get_default() for field in unnamed]
                for at, field in adapted:
                    row[at] = field.get_db_prep_save(row[at], connection)
            cursor.executemany(statement, batch)


def analyse() -> None:
    """After many rows have come, the query planner's statistics would mislead it."""
    connection = connections[DEFAULT_DB_ALIAS]
    with connection.cursor() as cursor:
        for table in connection.introspection.table_names(cursor):  # Each holds the lock briefly.
            cursor.execute(f"ANALYZE {connection.ops.quote_name(table)}")
            if table in _LARGE:
                time.sleep(0.1)  # This lets in any edit that waited.


@contextmanager
def snapshot() -> Iterator[None]:
    """Every read inside sees the same moment. Unlike `atomic`, it keeps no writer waiting."""
    connection = connections[DEFAULT_DB_ALIAS]
    if connection.in_atomic_block:
        yield
        return
    with connection.cursor() as cursor:
        is_sqlite = connection.vendor == "sqlite"
        cursor.execute("BEGIN" if is_sqlite else "BEGIN ISOLATION LEVEL REPEATABLE READ")
        try:
            yield
        finally:
            cursor.execute("ROLLBACK")
