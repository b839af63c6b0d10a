"""The scorepad's part in erasing for good. Pads, cells and edits simply go with their plays."""

from collections.abc import Collection, Iterator
from contextlib import contextmanager
from functools import partial

from django.contrib.messages.storage.cookie import CookieStorage
from django.db import connection, transaction
from django.db.models import Exists, OuterRef
from django.utils.translation import gettext as _
from filelock import Timeout

from journal.batches import batches
from journal.models import Group, Receipt
from journal.models.changes import ChangeError
from scorepad.away import erased_plays
from scorepad.backups import unsaved_photos
from scorepad.models import Cell, Edit, Origin
from scorepad.pads.table import FORMER_MEMBER
from scorepad.system import jobs
from scorepad.transfer.writing.busy_imports import finish_killed_imports
from scorepad.transfer.writing.transactions import one_import_at_a_time

_PATIENCE_SECONDS = 2
_MESSAGES = f"{CookieStorage.cookie_name}="


@contextmanager
def erasing() -> Iterator[None]:
    """An import's plan refers to deleted records too, so none may run meanwhile."""
    try:
        lock = one_import_at_a_time().acquire(timeout=_PATIENCE_SECONDS)
    except Timeout:
        raise _busy() from None
    with lock:
        finish_killed_imports()
        _strip_receipts()
        if connection.vendor == "sqlite":
            transaction.on_commit(lambda: connection.connection.note_wipe_due())
        yield
    if connection.vendor == "sqlite":
        transaction.on_commit(lambda: connection.connection.wipe_free_space())


def forget_records(group_id: int, uids: Collection[str]) -> None:
    group = Group.objects.get(pk=group_id)
    _remove_jobs(group.uid)  # An export holds deleted records too.
    for batch in batches(uids):
        erased_plays.note(group, batch)
        Origin.objects.filter(source__group=group, uid__in=batch).delete()


def forget_journal(group_id: int) -> None:
    """The files go before the commit, since afterwards nothing would lead to them."""
    group = Group.objects.get(pk=group_id)
    _remove_jobs(group.uid, *group.imports.values_list("uid", flat=True))
    for source in group.imports.all():
        source.remove_uploads()


def forget_author(user_id: int) -> None:
    edits = Edit.objects.filter(author=user_id)
    signed = edits.filter(pad=OuterRef("pad"), author_name=OuterRef("author_name"))
    Cell.objects.filter(Exists(signed)).update(author_name=FORMER_MEMBER)
    edits.update(author_name=FORMER_MEMBER)


def remove_photo_files(names: Collection[str]) -> None:
    for name in names:
        unsaved_photos.note(name)  # If a kill follows the commit, the next sweep removes it.
    transaction.on_commit(partial(unsaved_photos.remove, names), robust=True)


@transaction.atomic
def _strip_receipts() -> None:
    """The message and the query that a form was answered with may name what is being erased."""
    receipts = list(Receipt.objects.exclude(location=""))
    for receipt in receipts:
        receipt.location = receipt.location.partition("?")[0]
        receipt.cookies = [each for each in receipt.cookies if not each.startswith(_MESSAGES)]
    Receipt.objects.bulk_update(receipts, ["location", "cookies"])


def _remove_jobs(*uids: str) -> None:
    found = [job for job in jobs.every_job() if job.key.startswith(uids)]
    if any(job.is_under_way for job in found):
        raise _busy()
    for job in found:
        job.remove()


def _busy() -> ChangeError:
    return ChangeError(
        _("An import or export is under way, so nothing was erased. Try again when it is done.")
    )
