"""The job that restores a backup from a page. It runs while the server is stopped."""

import os
import sqlite3
from pathlib import Path

from django.db import DatabaseError
from django.utils.translation import gettext as _
from filelock import Timeout

from scorepad.backups import listing
from scorepad.backups.checking import BackupError
from scorepad.backups.opening import open_backup
from scorepad.backups.restoring import put_back
from scorepad.system import jobs
from scorepad.system.jobs import Job, JobError
from scorepad.transfer.writing.transactions import one_import_at_a_time

JOB_PREFIX = "restore-"


def run_restore(job: Job, *, file: str, taken_from: str, is_at_setup: bool) -> None:
    """The job has one step, which is done as soon as the journal is replaced."""
    origin = Path(taken_from) if taken_from else None
    busy = JobError(_("An import or an export was under way. Try again when it is done."))
    others = [each for each in jobs.every_job() if not each.key.startswith(JOB_PREFIX)]
    try:
        # Work that began in the old journal would go on in the restored one.
        if any(each.is_under_way for each in others):
            raise busy
        with one_import_at_a_time().acquire(timeout=0), open_backup(Path(file), origin) as backup:
            put_back(backup, overwrite=True, say=print, when_replaced=lambda: job.advance(1))
    except Timeout:
        raise busy from None
    except BackupError as error:
        raise JobError(str(error)) from error
    except (OSError, DatabaseError, sqlite3.Error) as error:
        cause = getattr(error, "strerror", None) or error
        raise JobError(
            _("The server could not restore it: %(cause)s.") % {"cause": cause}
        ) from error
    finally:
        job.output.unlink(missing_ok=True)
    if origin and is_at_setup:
        _go_on_backing_up_beside(origin)


def _go_on_backing_up_beside(copy: Path) -> None:
    """Whoever restores from their second disk on a new computer expects backups to go there."""
    folder = copy.parent.parent
    is_in_a_backups_folder = listing.copy_at(copy) and copy.parent.match(listing.SERVER_FOLDERS)
    if is_in_a_backups_folder and os.access(folder, os.W_OK) and not listing.chosen_folder():
        listing.choose_folder(folder)
