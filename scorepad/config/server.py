"""waitress, set up for many phones that poll."""

import socket
from typing import Any

from django.conf import settings
from django.core.wsgi import get_wsgi_application
from waitress.channel import HTTPChannel
from waitress.parser import HTTPRequestParser
from waitress.server import create_server
from waitress.task import ThreadedTaskDispatcher
from waitress.utilities import Error

_BACKLOG_BYTES = 65_536


class _NoRoomError(Error):
    code, reason = 507, "The server's disk is full"


class _Nowhere(list[bytes]):
    def append(self, data: bytes) -> None: ...

    def close(self) -> None: ...


class _Parser(HTTPRequestParser):
    """Reads an upload to its end even with no room for it, or the browser would hear no answer."""

    def received(self, data: bytes) -> int:
        try:
            return super().received(data)
        except OSError:
            self.error = _NoRoomError("Nothing was changed. Free some space, then send it again.")
            body: Any = self.body_rcv
            body.buf = _Nowhere()
            return super().received(data)


class _Channel(HTTPChannel):
    parser_class = _Parser

    def writable(self) -> bool:
        # A worker sends its own answer. If the main loop offers to as well, it spins meanwhile,
        # and takes the interpreter from that very worker.
        if self.requests and self.total_outbufs_len < _BACKLOG_BYTES:
            return False
        return super().writable()


class _Dispatcher(ThreadedTaskDispatcher):
    """Gives polls and edits one thread of their own.

    They never wait behind a photo or a long page, and side by side they would lose more time
    handing over the interpreter than they saved.
    """

    def __init__(self) -> None:
        super().__init__()
        self.set_thread_count(4)
        self._pads = ThreadedTaskDispatcher()
        self._pads.set_thread_count(1)

    def add_task(self, task: Any) -> None:
        path = getattr(task.requests[0], "path", "")  # A malformed request has none.
        if path.endswith(("/pad/state/", "/pad/edits/")):
            self._pads.add_task(task)
        else:
            super().add_task(task)


def make_server(listener: socket.socket) -> Any:
    # Every open pad holds a connection, and `select` cannot watch many.
    options: dict[str, Any] = {"connection_limit": 900, "asyncore_use_poll": True}
    if settings.PUBLIC_URL:
        options["url_scheme"] = settings.PUBLIC_URL.partition(":")[0]
        options |= {"trusted_proxy": "*", "trusted_proxy_headers": {"x-forwarded-for"}}
    server: Any = create_server(
        get_wsgi_application(), sockets=[listener], _dispatcher=_Dispatcher(), **options
    )
    server.channel_class = _Channel
    return server
