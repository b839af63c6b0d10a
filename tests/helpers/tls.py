"""HTTPS in front of a server on loopback, with a certificate that nobody trusts."""

import socket
import ssl
from contextlib import suppress
from functools import cache
from select import select
from socketserver import BaseRequestHandler, ThreadingTCPServer
from threading import Thread

import trustme

from tests.helpers.browser.phones import HOST


@cache
def _certified_context():
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    trustme.CA().issue_cert(HOST).configure_cert(context)
    return context


class _Relay(BaseRequestHandler):
    def handle(self):
        with (
            suppress(OSError),
            self.server.tls.wrap_socket(self.request, server_side=True) as outer,
            socket.create_connection(("127.0.0.1", self.server.target)) as inner,
        ):
            while True:
                source = outer if outer.pending() else select([outer, inner], [], [])[0][0]
                if not (chunk := source.recv(65536)):
                    return
                (inner if source is outer else outer).sendall(chunk)


class TlsProxy(ThreadingTCPServer):
    allow_reuse_address = daemon_threads = True
    target = None  # The server's port.

    def __init__(self, port=0):
        super().__init__(("127.0.0.1", port), _Relay)
        self.port, self.tls = self.server_address[1], _certified_context()
        Thread(target=self.serve_forever, daemon=True).start()

    def __exit__(self, *_):
        self.shutdown()
        self.server_close()
