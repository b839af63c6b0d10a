"""Stores rows as an earlier release did, and upgrades them."""

from contextlib import contextmanager

from django.db import connection
from django.db.migrations.executor import MigrationExecutor


@contextmanager
def stored_at(migration):
    """Gives the models of that migration, and runs all the later ones afterwards."""
    executor = MigrationExecutor(connection)
    executor.migrate([migration])
    try:
        yield executor.loader.project_state(migration).apps
    finally:
        MigrationExecutor(connection).migrate(executor.loader.graph.leaf_nodes())
