"""Where phones can reach this machine."""

import os
from ipaddress import ip_address

import ifaddr

EVERY_INTERFACE = "0.0.0.0"
# Adapters that lead to containers and virtual machines, not to the room.
VIRTUAL_ADAPTERS = ("docker", "br-", "veth", "virbr", "vmnet", "vboxnet", "utun", "tun")


def serving_host() -> str:
    return os.environ.get("SCARBOOK_HOST", EVERY_INTERFACE)


def network_hosts() -> list[str]:
    """The addresses at which other devices reach the server right now, the likeliest first."""
    if (host := serving_host()) != EVERY_INTERFACE:
        return [] if is_loopback(host) else [host]
    found = [
        (adapter.nice_name.startswith(VIRTUAL_ADAPTERS), ip.ip)
        for adapter in ifaddr.get_adapters()
        for ip in adapter.ips
        if isinstance(ip.ip, str)
        and not (ip_address(ip.ip).is_loopback or ip_address(ip.ip).is_link_local)
    ]
    return [host for _, host in sorted(found, key=lambda pair: pair[0])]


def is_loopback(host: str) -> bool:
    return host in ("localhost", "::1", "[::1]") or host.startswith("127.")


def origin(host: str, port: int | str) -> str:
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"
