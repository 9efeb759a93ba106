"""Where phones can reach this machine, and where one has."""

import os
import re
from contextlib import suppress
from functools import cache
from ipaddress import ip_address
from typing import NamedTuple

import ifaddr
import psutil
from django.core.cache import caches
from django.utils.connection import ConnectionProxy

EVERY_INTERFACE = "0.0.0.0"
# Adapters that lead to containers, virtual machines and VPNs, not to the room: Unix's names, then
# Windows' descriptions. Windows calls its hotspot virtual too, so that word alone says nothing.
VIRTUAL_ADAPTER = re.compile(
    r"^(docker|podman|br-|veth|virbr|lx[cd]br|vmnet|vboxnet|u?tun|tap|wg|zt|ppp|ipsec)"
    r"|hyper-v|wsl|virtualbox|vmware|virtual ethernet|vpn|tunnel|wintun|wireguard|nordlynx"
    r"|tailscale|zerotier|hamachi|anyconnect",
    re.IGNORECASE,
)

# Shared by all of this machine's server processes.
_noted = ConnectionProxy(caches, "machine")


class Address(NamedTuple):
    host: str
    adapter: str = ""
    virtual: bool = False


def serving_host() -> str:
    return os.environ.get("SCARBOOK_HOST") or EVERY_INTERFACE


def on_networks() -> list[Address]:
    """Where other devices reach the server right now: the chosen one first, or the likeliest."""
    if (host := serving_host()) != EVERY_INTERFACE:
        return [] if is_loopback(host) else [Address(host)]
    down = _adapters_down()
    found = [
        Address(ip.ip, ip.nice_name, bool(VIRTUAL_ADAPTER.search(adapter.nice_name)))
        for adapter in ifaddr.get_adapters()
        for ip in adapter.ips
        if isinstance(ip.ip, str)
        and ip.nice_name not in down
        and not (ip_address(ip.ip).is_loopback or ip_address(ip.ip).is_link_local)
    ]
    chosen = _noted.get("chosen")
    return sorted(found, key=lambda each: (each.host != chosen, each.virtual))


def _adapters_down() -> set[str]:
    """ifaddr lists these too. One whose state is unknown counts as up."""
    try:
        return {name for name, state in psutil.net_if_stats().items() if not state.isup}
    except OSError:
        return set()


def choose(host: str) -> None:
    _noted.set("chosen", host)


@cache
def note_reached(host: str) -> None:
    """A full disk must not turn a phone away."""
    with suppress(OSError):
        _noted.set(f"reached:{host}", True)


def was_reached(host: str) -> bool:
    return bool(_noted.get(f"reached:{host}"))


def forget_who_reached() -> None:
    chosen = _noted.get("chosen")
    _noted.clear()
    note_reached.cache_clear()
    if chosen:
        choose(chosen)


def is_loopback(host: str) -> bool:
    return host in ("localhost", "::1", "[::1]") or host.startswith("127.")


def origin(host: str, port: int | str) -> str:
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"
