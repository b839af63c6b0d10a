"""Answers to the server's `.local` name on the home network, by multicast DNS."""

import logging
from ipaddress import IPv4Address
from typing import TYPE_CHECKING
from urllib.parse import urlsplit

from django.conf import settings

if TYPE_CHECKING:
    from zeroconf import Zeroconf

_SERVICE = "_http._tcp.local."


def url_by_name(home_url: str) -> str:
    """The same address with the server's name, or nothing if no name is announced for it."""
    parts = urlsplit(home_url)
    try:
        address = IPv4Address(parts.hostname or "")
    except ValueError:
        return ""
    is_at_home = address.is_private and not address.is_loopback
    return (
        f"http://{settings.LOCAL_NAME}:{parts.port}" if settings.LOCAL_NAME and is_at_home else ""
    )


class LocalName:
    is_taken = False  # Another computer has the name, as one that was restored from this one does.
    _responder: "Zeroconf | None" = None
    _home_url = ""

    @property
    def url(self) -> str:
        """It is empty while no name is announced."""
        return url_by_name(self._home_url)

    def point_at(self, home_url: str) -> None:
        """It answers only on that address's own network, which is the one that phones are on."""
        if home_url == self._home_url:
            return
        self.withdraw()
        if url_by_name(home_url):
            self._register(home_url)

    def withdraw(self) -> None:
        if self._responder:
            self._responder.close()
        self._responder, self._home_url = None, ""

    def _register(self, home_url: str) -> None:
        import zeroconf  # It is slow to load, and a server on loopback never needs it.

        parts = urlsplit(home_url)
        addresses = [str(parts.hostname)]
        service = zeroconf.ServiceInfo(
            _SERVICE,
            f"{settings.LOCAL_NAME.removesuffix('.local')}.{_SERVICE}",
            port=parts.port,
            parsed_addresses=addresses,
            server=f"{settings.LOCAL_NAME}.",
        )
        self._responder = zeroconf.Zeroconf(addresses, ip_version=zeroconf.IPVersion.V4Only)
        try:
            self._responder.register_service(service)
        except zeroconf.NonUniqueNameException:
            if not self.is_taken:
                logging.getLogger(__name__).error(
                    "Another computer is running this journal as %s. Stop one of them.",
                    settings.LOCAL_NAME,
                )
            self.is_taken = True
        else:
            self._home_url, self.is_taken = home_url, False


local_name = LocalName()
