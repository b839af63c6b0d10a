"""Brings the database up to date, or leaves it as the older release had it."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management import CommandError, call_command
from django.db import connection
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.recorder import MigrationRecorder

from scorepad.backups import databases
from scorepad.system.scratch import SERVING, count_in_use, scratch


def upgrade(*, is_serving: bool = False) -> None:
    """A copy is migrated first. On SQLite that copy then replaces the database, in one step."""
    if _is_due():
        if count_in_use(settings.DATA_DIR, SERVING) > int(is_serving):
            raise CommandError("An older Tallynight is serving this journal. Stop it first.")
        writes = _writes_by_others()
        with _migrated_copy() as copy:
            if connection.vendor == "sqlite":
                databases.keep_copy(before="migrating")
                if _writes_by_others() != writes:
                    raise CommandError("Another program is changing the journal. Try again.")
                databases.copy_in(copy)
    call_command("migrate", verbosity=0)


def rehearse() -> None:
    """Raises CommandError if `upgrade` would fail. An older release can be running meanwhile."""
    _refuse_a_newer_database()
    if _is_due():
        with _migrated_copy():
            pass


def before_migrating(*, plan: list[Any], **details: Any) -> None:
    """Receives `pre_migrate`."""
    _refuse_a_newer_database()
    if plan and MigrationRecorder(connection).applied_migrations():
        databases.keep_copy(before="migrating")


def _refuse_a_newer_database() -> None:
    if databases.is_from_the_future(connection):
        raise CommandError("A newer Tallynight has used this database. Upgrade to open it.")


def _is_due() -> bool:
    """A new database has nothing to lose, and `migrate` refuses that of a newer release."""
    executor = MigrationExecutor(connection)
    return (
        bool(executor.loader.applied_migrations)
        and bool(executor.migration_plan(executor.loader.graph.leaf_nodes()))
        and not databases.is_from_the_future(connection)
    )


def _writes_by_others() -> int:
    """A number that changes when another connection commits to SQLite."""
    if connection.vendor != "sqlite":
        return 0
    with connection.cursor() as cursor:
        return int(cursor.execute("PRAGMA data_version").fetchone()[0])


@contextmanager
def _migrated_copy() -> Iterator[Path]:
    with scratch(settings.DATA_DIR) as working:
        try:
            databases.copy_out(working / "database")
            with databases.opened(working / "database") as copy:
                databases.migrate(copy)
        except Exception as error:  # A migration is code, and can raise anything.
            raise CommandError(
                f"The upgrade failed ({type(error).__name__}: {error}). Nothing was changed, "
                "and the Tallynight that you had before still opens your journal."
            ) from error
        yield working / "database"
