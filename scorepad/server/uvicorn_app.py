"""uvicorn, with the streams in front of Django."""

import socket
from contextlib import suppress

import uvicorn
from starlette.routing import Router

from journal.signals import changed
from scorepad.server import postgres_notify
from scorepad.server.request_threads import RequestThreads
from scorepad.server.streams import Streams


class WebServer:
    def __init__(self, *listeners: socket.socket) -> None:
        self._django = RequestThreads()
        self._listeners, self._streams = listeners, Streams(self._django)
        config = uvicorn.Config(
            Router(self._streams.routes(), redirect_slashes=False, default=self._django),
            # Windows's own loop stops listening for good if a phone drops out as it connects:
            # https://github.com/python/cpython/issues/93821. Elsewhere this is the usual one.
            loop="asyncio:SelectorEventLoop",
            http="h11",  # It limits the size of headers.
            ws="none",
            lifespan="off",
            log_config=None,
            access_log=False,
            proxy_headers=False,
            server_header=False,
            timeout_keep_alive=120,
            timeout_graceful_shutdown=5,
        )
        self.uvicorn = uvicorn.Server(config)

    def run(self) -> None:
        # Without this, an answer's body waits 40 ms for the phone to acknowledge its head.
        for listener in self._listeners:
            listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        changed.connect(self._streams.hear)
        postgres_notify.hear_others()
        with suppress(KeyboardInterrupt):  # uvicorn raises it again once it has stopped.
            self.uvicorn.run([*self._listeners])

    def close(self) -> None:
        self.uvicorn.should_exit = True

    def wait_for_requests(self) -> None:
        """A request that uvicorn has given up on may still be at work in its thread."""
        self._django.finish()
