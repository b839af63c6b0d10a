"""Which address to give to phones."""

from ipaddress import IPv4Address

import ifaddr

_EVERY_INTERFACE = {"0.0.0.0", "::", ""}  # noqa: S104
_VIRTUAL_ADAPTERS = ("docker", "br-", "veth", "virbr", "vmnet", "vbox", "tun", "utun", "tailscale")


def server_urls(host: str, port: int) -> list[str]:
    """The addresses that reach a server bound to `host`, the likeliest for the wifi first."""
    hosts = (_network_addresses() or ["localhost"]) if host in _EVERY_INTERFACE else [host]
    return [f"http://[{name}]:{port}" if ":" in name else f"http://{name}:{port}" for name in hosts]


def _network_addresses() -> list[str]:
    found = [
        (adapter.nice_name.lower().startswith(_VIRTUAL_ADAPTERS), IPv4Address(entry.ip))
        for adapter in ifaddr.get_adapters()
        for entry in adapter.ips
        if entry.is_IPv4
    ]
    found.sort(key=lambda pair: (pair[0], not str(pair[1]).startswith("192.168.")))
    return [str(ip) for _, ip in found if not ip.is_loopback and not ip.is_link_local]
