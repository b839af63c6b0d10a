"""The addresses of this server, and the one that its links and codes give to phones."""

import errno
import socket

from django.conf import settings

from journal import host_choices
from scorepad.server.addresses import server_urls


class _Network:
    _listening: tuple[str, int] | None = None  # It stays None under a WSGI server.
    _announced = ""

    def listen_on(self, host: str, port: int) -> None:
        self._listening = (host, port)

    def urls(self) -> list[str]:
        """The address that was chosen comes first, while the computer still has it."""
        urls = server_urls(*self._listening) if self._listening else []
        chosen = host_choices.HOME_ADDRESS.read()
        return sorted(urls, key=lambda url: url != chosen)

    def home_url(self) -> str:
        return next(iter(self.urls()), "")

    def choose(self, url: str) -> None:
        host_choices.HOME_ADDRESS.write(url)
        self.announce()

    def announce(self) -> None:
        """Call it again from time to time, since a laptop moves between networks."""
        url = settings.PUBLIC_URL or self.home_url()
        if url != self._announced:
            settings.ADDRESS_FILE.write_text(url)
            self._announced = url


def is_taken_on_localhost(port: int) -> bool:
    """Whether http://localhost:PORT would lead to another program.

    Listening on every address does not tell. macOS and Windows allow that beside a program on
    127.0.0.1, and every system allows it beside one on ::1.
    """
    for family, address in ((socket.AF_INET, "127.0.0.1"), (socket.AF_INET6, "::1")):
        try:
            socket.create_server((address, port), family=family).close()
        except OSError as error:
            if error.errno == errno.EADDRINUSE:  # Other errors mean that there is no IPv6.
                return True
    return False


network = _Network()
