"""The socket that phones connect to, and running uvicorn on it."""

import errno
import socket
import sys

import uvicorn
from django.core.management import CommandError
from uvicorn.supervisors import Multiprocess

# A phone that has taken nothing for this long is dropped, with whatever was waiting for it.
STALLED_MS = 60_000
# Of Python's own loops on Windows, one stops listening for good if a phone resets its connection
# while it is being accepted, and the other fails at 512 sockets.
EVENT_LOOP = "winloop:new_event_loop" if sys.platform == "win32" else "auto"


class PortInUse(CommandError):
    pass


def check_port(port: int) -> None:
    if not 0 <= port <= 65535:
        raise CommandError(f"A port is a number from 0 to 65535, not {port}.")


def listen(host: str, port: int) -> socket.socket:
    check_port(port)
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        listener = socket.create_server((host, port), family=family, backlog=2048)
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise PortInUse(
                f"Port {port} is already in use. Stop what is using it, or choose another port "
                f"with --port {port + 1}."
            ) from error
        raise CommandError(f"Could not listen on {host}, port {port}: {error.strerror}") from error
    # Connections inherit these. Not every loop sets the first, and a reply would wait 40 ms.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    if hasattr(socket, "TCP_USER_TIMEOUT"):
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_USER_TIMEOUT, STALLED_MS)
    return listener


def run(listener: socket.socket, workers: int) -> None:
    config = uvicorn.Config(
        "larp.asgi:application",
        workers=workers,
        loop=EVENT_LOOP,
        lifespan="on",
        ws="none",
        log_level="warning",
        # Addresses hold links and card codes.
        access_log=False,
        timeout_graceful_shutdown=1,
    )
    if workers == 1:
        uvicorn.Server(config).run([listener])
    else:
        Multiprocess(config, [listener]).run()
