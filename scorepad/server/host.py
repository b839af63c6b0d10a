"""Who has the server's page."""

from django.http import HttpRequest

from journal import access
from scorepad.server.chores import backups


def has_server_page(request: HttpRequest) -> bool:
    return backups.is_on and access.is_host(request)  # The demo has none.
