"""A server and a phone that can each be stopped and started again."""

from contextlib import contextmanager

from tests.helpers.browser.phones import HOST
from tests.helpers.servers import Server, migrated
from tests.helpers.tls import TlsProxy
from tests.webkit.phones import running_webkit


class Home:
    """The first start of the server chooses the port, and later ones keep it."""

    def __init__(self, scheme, folder):
        self.scheme, self.port = scheme, 0
        self.data, self.profile = migrated(folder / "data"), folder / "profile"

    @property
    def origin(self):
        return f"{self.scheme}://{HOST}:{self.port}"

    def server(self):
        return self._behind_https() if self.scheme == "https" else self._on_plain_http()

    def phone(self):
        return running_webkit(self.profile, self.origin)

    @contextmanager
    def _on_plain_http(self):
        with Server(self.data, "serve", port=self.port) as server:
            self.port = server.port
            yield server

    @contextmanager
    def _behind_https(self):
        with TlsProxy(self.port) as proxy:
            self.port = proxy.port
            with Server(self.data, "serve", public_url=self.origin) as server:
                proxy.target = server.port
                yield server
