"""The address to put in a link or a QR code that a phone will open."""

from django.http import HttpRequest
from django.http.request import split_domain_port

from larp.server import addresses


def phone_origins(request: HttpRequest) -> list[str]:
    """On the laptop itself, the address bar holds an address that no phone can use."""
    host, port = split_domain_port(request.get_host())
    if addresses.is_loopback(host) or host == addresses.EVERY_INTERFACE:
        return [addresses.origin(each, port or 80) for each in addresses.network_hosts()]
    return [_own_origin(request)]


def _own_origin(request: HttpRequest) -> str:
    return f"{request.scheme}://{request.get_host()}"


def best_origin(request: HttpRequest) -> str:
    return next(iter(phone_origins(request)), _own_origin(request))
