"""The address to put in a link or a QR code that a phone will open."""

import sys
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.http.request import split_domain_port

from larp.security.middleware import Respond
from larp.server import addresses


def is_from_this_machine(request: HttpRequest) -> bool:
    """A machine connects to any address of its own from that same address."""
    return bool(request.META.get("REMOTE_ADDR") == request.META["SERVER_NAME"])


def is_private(request: HttpRequest) -> bool:
    """Whether nobody on the network can read the reply."""
    return request.is_secure() or is_from_this_machine(request)


def note_other_devices(get_response: Respond) -> Respond:
    def middleware(request: HttpRequest) -> HttpResponse:
        if not is_from_this_machine(request):
            addresses.note_reached(request.META["SERVER_NAME"])
        return get_response(request)

    return middleware


def reachable_origin(request: HttpRequest) -> str:
    """On the laptop itself, the address bar holds an address that no phone can use.

    Empty if the laptop is on no network.
    """
    if not _is_only_local(request):
        return _own_origin(request)
    networks = addresses.on_networks()
    return _origin_at(request, networks[0].host) if networks else ""


def best_origin(request: HttpRequest) -> str:
    return reachable_origin(request) or _own_origin(request)


def way_in(request: HttpRequest) -> dict[str, Any]:
    """For the check-in page. Only on the laptop itself does it help with the network."""
    if not _is_only_local(request):
        return {"origin": best_origin(request)}
    if not (networks := addresses.on_networks()):
        return {}
    shown, *others = networks
    return {
        "origin": _origin_at(request, shown.host),
        "shown": shown,
        "reached": addresses.was_reached(shown.host),
        "others": [(each, addresses.was_reached(each.host)) for each in others],
        "platform": sys.platform,
    }


def _own_origin(request: HttpRequest) -> str:
    return f"{request.scheme}://{request.get_host()}"


def _is_only_local(request: HttpRequest) -> bool:
    host, _ = split_domain_port(request.get_host())
    return addresses.is_loopback(host) or host == addresses.EVERY_INTERFACE


def _origin_at(request: HttpRequest, host: str) -> str:
    _, port = split_domain_port(request.get_host())
    return addresses.origin(host, port or 80)
