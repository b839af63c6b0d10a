"""How the server itself is doing."""

import errno
import sys

from django.contrib.auth.decorators import login_not_required
from django.db import DataError, OperationalError
from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.views.decorators.http import require_safe

from journal.models import Group

_NO_ROOM = {errno.ENOSPC, errno.EDQUOT, errno.EFBIG}
_POSTGRESQL_DISK_FULL = "53100"


@login_not_required
@require_safe
def health(request: HttpRequest) -> HttpResponse:
    Group.objects.exists()
    return HttpResponse("ok\n", content_type="text/plain")


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    """Django also comes here when it cannot save a session."""
    return _error_page(_status_for(exception) or 400)


def server_error(request: HttpRequest) -> HttpResponse:
    """Django calls it while handling the exception, from a view or from any middleware."""
    return _error_page(_status_for(sys.exception()) or 500)


def _error_page(status: int) -> HttpResponse:
    # Without the request, so that the page itself needs nothing from the database.
    return HttpResponse(render_to_string(f"{status}.html"), status=status)


def _status_for(error: BaseException | None) -> int | None:
    if isinstance(error, OSError) and error.errno in _NO_ROOM:
        return 507
    if isinstance(error, OperationalError):
        # SQLite says FULL only for the first of those three; a quota is an error in writing.
        in_sqlite = getattr(error.__cause__, "sqlite_errorname", "")
        is_full = getattr(error.__cause__, "sqlstate", "") == _POSTGRESQL_DISK_FULL
        return 507 if is_full or in_sqlite.startswith(("SQLITE_FULL", "SQLITE_IOERR")) else 503
    if isinstance(error, DataError):  # PostgreSQL takes no NUL, for one.
        return 400
    return _status_for(error.__context__) if error else None
