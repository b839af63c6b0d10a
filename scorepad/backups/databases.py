"""Copies the database to and from an SQLite file, whichever kind of database it is."""

import shutil
import sqlite3
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any

from django.apps.registry import Apps
from django.conf import settings
from django.core.management.color import no_style
from django.db import DEFAULT_DB_ALIAS, connection, connections, transaction
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.loader import MigrationLoader
from django.db.migrations.recorder import MigrationRecorder
from django.db.utils import ConnectionHandler
from django.utils import timezone

from scorepad.backups import listing
from scorepad.system import bulk

_INDEX_BYTES = 32_768
_COPY = "copy"
_OUR_APPS = ("journal", "scorepad")


def keep_copy(before: str) -> Path:
    path = _path_in_backups(f"before-{before}.sqlite3")
    partial = path.with_name("partial")
    partial.unlink(missing_ok=True)
    try:
        copy_out(partial)
        return partial.replace(path)
    finally:
        partial.unlink(missing_ok=True)


def set_aside() -> Path:
    """Move away an SQLite database that cannot be read, as it is."""
    connection.close()
    database, folder = Path(connection.settings_dict["NAME"]), _path_in_backups("damaged")
    folder.mkdir()
    for file in database.parent.glob(f"{database.name}*"):
        file.rename(folder / file.name)
    return folder


def open_even_if_full() -> None:
    """With no room for its shared index, SQLite can still read a database that it has to itself."""
    index = Path(f"{connection.settings_dict['NAME']}-shm")
    is_shared = index.exists() and index.stat().st_size >= _INDEX_BYTES
    is_full = shutil.disk_usage(settings.DATA_DIR).free < 2 * _INDEX_BYTES
    if connection.vendor == "sqlite" and is_full and not is_shared:
        connection.settings_dict["OPTIONS"]["init_command"] = "PRAGMA locking_mode=EXCLUSIVE"


def copy_out(path: Path) -> None:
    """Copies the database as it stands at one moment, while others go on writing."""
    if connection.vendor == "sqlite":
        connection.ensure_connection()
        with closing(sqlite3.connect(path)) as copy:
            connection.connection.backup(copy)
            copy.execute("PRAGMA journal_mode=DELETE")  # This makes the copy a single file.
        return
    with opened(path) as copy, bulk.snapshot():
        _copy_rows(_make_tables(copy), DEFAULT_DB_ALIAS, _COPY)


def _make_tables(copy: BaseDatabaseWrapper) -> Apps:
    """Makes the server's tables in one step, since running each migration would take seconds."""
    loader = MigrationLoader(connection)
    applied = list(loader.applied_migrations)
    models = loader.project_state(applied).apps
    with copy.schema_editor() as editor:
        for model in models.get_models():
            editor.create_model(model)
    recorder = MigrationRecorder(copy)
    recorder.ensure_schema()
    with transaction.atomic(_COPY):
        for app, name in applied:
            recorder.record_applied(app, name)
    return models


def copy_in(path: Path, then: Callable[[], object] | None = None) -> None:
    """Replace everything, in one transaction. The file is first brought up to date.

    `then` is called as soon as that transaction has ended.
    """
    with opened(path) as copy:
        models = migrate(copy)
        if connection.vendor == "sqlite":
            connection.ensure_connection()
            copy.connection.backup(connection.connection)
        else:
            migrate(connections[DEFAULT_DB_ALIAS])
            _copy_rows(models, _COPY, DEFAULT_DB_ALIAS)
        if then:
            then()
    mark_in_use()
    bulk.analyse()


def mark_in_use() -> None:
    if connection.vendor == "sqlite":
        settings.POSTGRESQL_MARK.unlink(missing_ok=True)
    else:
        settings.POSTGRESQL_MARK.touch()


def is_from_the_future(database: BaseDatabaseWrapper) -> bool:
    loader = MigrationLoader(database)
    unknown = loader.applied_migrations.keys() - loader.disk_migrations.keys()
    return any(app in _OUR_APPS for app, _ in unknown)


@contextmanager
def opened(path: Path) -> Iterator[BaseDatabaseWrapper]:
    description: dict[str, Any] = {"ENGINE": "django.db.backends.sqlite3", "NAME": path}
    handler = ConnectionHandler({DEFAULT_DB_ALIAS: {}, _COPY: description})
    connections[_COPY] = handler[_COPY]
    try:
        yield connections[_COPY]
    finally:
        connections[_COPY].close()
        del connections[_COPY]


def _path_in_backups(name: str) -> Path:
    listing.kept_folder().mkdir(exist_ok=True)
    return listing.kept_folder() / f"{timezone.now().strftime(listing.KEPT_TIME)}-{name}"


def migrate(database: BaseDatabaseWrapper) -> Apps:
    executor = MigrationExecutor(database)
    return executor.migrate(executor.loader.graph.leaf_nodes()).apps


def _copy_rows(models: Apps, source: str, target: str) -> None:
    tables, database = list(models.get_models(include_auto_created=True)), connections[target]
    with transaction.atomic(target), database.cursor() as cursor:
        names = [model._meta.db_table for model in tables]
        for statement in database.ops.sql_flush(no_style(), names):
            cursor.execute(statement)
        for model in tables:
            fields = [field.name for field in model._meta.fields]
            rows = model._base_manager.using(source).order_by("pk").values_list(*fields)
            bulk.insert(model, fields, rows.iterator(), target)
        for statement in database.ops.sequence_reset_sql(no_style(), tables):
            cursor.execute(statement)
