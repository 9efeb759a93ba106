"""A hit with 200 and 1,000 viewers in one full scene, turn about with the bare relay."""

import asyncio
import socket
import statistics
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from copy import copy

import httpx

from benchmarks import seed
from benchmarks.room import Room
from benchmarks.server import MANAGE, Server
from larp.models.scene import LARGEST_CAST

WARM_UP = 10


def measure(server: Server, quick: bool) -> dict[str, float]:
    fight = seed.start_fight("crowd", LARGEST_CAST)
    found: dict[str, float] = {}
    for size in (200, 1000):
        with relay() as port:
            room = Room(fight, server.port, size)
            found |= asyncio.run(_compare(room, port, server, quick))
    return found


async def _compare(room: Room, port: int, server: Server, quick: bool) -> dict[str, float]:
    size, bare = len(room.streams), beside(room, port)
    await room.open()
    await bare.open()
    await room.hit(0)
    load(port, "/load", room)

    hits = 40 if quick else 150
    pairs = [(await room.hit(n), await bare.hit(n)) for n in range(1, WARM_UP + hits + 1)]
    ours, theirs = map(statistics.median, zip(*pairs[WARM_UP:], strict=True))
    found = {
        f"hit_{size}_ms": ours,
        f"relay_{size}_ms": theirs,
        f"relay_ratio_{size}": ours / theirs,
    }
    found[f"rss_mb_{size}"] = server.megabytes()
    bare.close()
    room.close()
    return found


def beside(room: Room, port: int) -> Room:
    """The same viewers, on the relay."""
    bare = copy(room)
    bare.port = port
    bare.streams = [(f"/{number}", session) for number, (_, session) in enumerate(room.streams)]
    return bare


def load(port: int, path: str, room: Room) -> None:
    """Give the relay each viewer's last message, without the chunk's size that leads it."""
    sent = b"\0".join(
        each.message.strip(b"\r\n").partition(b"\r\n")[2] + b"\n\n" for each in room.viewers
    )
    httpx.post(f"http://127.0.0.1:{port}{path}", content=sent, trust_env=False, timeout=60)


@contextmanager
def relay(module: str = "relay") -> Iterator[int]:
    with socket.create_server(("127.0.0.1", 0), backlog=2048) as listener:
        command = [sys.executable, "-m", "uvicorn", f"benchmarks.{module}:application"]
        command += ["--fd", str(listener.fileno()), "--lifespan", "off", "--no-access-log"]
        command += ["--log-level", "warning", "--no-proxy-headers"]
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        with subprocess.Popen(command, cwd=MANAGE.parent, pass_fds=[listener.fileno()]) as process:
            try:
                yield listener.getsockname()[1]
            finally:
                process.kill()
