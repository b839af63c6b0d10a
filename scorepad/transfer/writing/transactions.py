"""Splits a long write into short transactions, between which the pads get their turn."""

import gc
import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import TypeVar

from django.conf import settings
from django.db import connection, transaction
from filelock import FileLock

from journal.batches import batches
from scorepad.system.scratch import SERVING, count_in_use

_Item = TypeVar("_Item")
# A writer that SQLite has turned away sleeps before it tries again: 25 ms at first, then up to
# half as long as it has waited, and 100 ms at most. A pause must outlast that sleep.
_SHORTEST_PAUSE, _LONGEST_PAUSE = 0.03, 0.11


def one_import_at_a_time() -> FileLock:
    """Returns the lock on importing. Its holder knows that other busy imports were killed."""
    return FileLock(settings.DATA_DIR / "importing.lock", is_singleton=True)


class Steps:
    """Keeps batches small, and pauses after each, only while a server shares the database."""

    def __init__(self) -> None:
        self._is_database_shared = (
            not connection.in_atomic_block and count_in_use(settings.DATA_DIR, SERVING) > 0
        )

    def batches(self, items: Iterable[_Item], size: int = 150) -> Iterator[list[_Item]]:
        return batches(items, size if self._is_database_shared else 2000)

    @contextmanager
    def step(self) -> Iterator[None]:
        began = time.monotonic()
        gc.disable()  # One search for cycles among a big import's records takes half a second.
        try:
            with transaction.atomic():
                yield
        finally:
            gc.enable()
        if self._is_database_shared:
            half = (time.monotonic() - began) / 2
            time.sleep(min(max(half, _SHORTEST_PAUSE), _LONGEST_PAUSE))
