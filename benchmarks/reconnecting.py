"""1,000 viewers come back after a restart, or after the Wi-Fi drops, turn about with the relay."""

import asyncio
import statistics
import time

from benchmarks import seed
from benchmarks.client import Connection
from benchmarks.crowd import beside, load, relay
from benchmarks.room import Room
from benchmarks.server import Server
from larp.models.scene import LARGEST_CAST

VIEWERS = 1000


def measure(server: Server, quick: bool) -> dict[str, float]:
    room = Room(seed.start_fight("reconnecting", LARGEST_CAST), server.port, VIEWERS)
    with relay() as port:
        return asyncio.run(_compare(server, room, beside(room, port), 2 if quick else 5))


async def _compare(server: Server, room: Room, bare: Room, times: int) -> dict[str, float]:
    restarts = []
    for _ in range(times):
        _drop(room)
        server.restart()
        # None names what it shows, so each is sent its whole page.
        restarts.append(await _come_back_to_both(room, bare, [""] * VIEWERS))
    found = _figures("restart", restarts)

    # The laptop that serves them keeps its own board.
    laptop = await room.watch(*room.streams[0])
    for name, misses_a_hit in (("reconnect", True), ("reconnect_unchanged", False)):
        pairs = []
        for number in range(times):
            drawn = await asyncio.gather(*(each.next_heartbeat() for each in room.viewers))
            _drop(room)
            if misses_a_hit:
                room.viewers, room.sender = [laptop], await room.connect()
                await room.hit(number)
                room.sender.close()
            pairs.append(await _come_back_to_both(room, bare, drawn))
        found |= _figures(name, pairs)
    _drop(room)
    laptop.close()
    return found


def _figures(name: str, pairs: list[tuple[float, float]]) -> dict[str, float]:
    ours, theirs = map(statistics.median, zip(*pairs, strict=True))
    return {f"{name}_ms": ours, f"{name}_relay_ms": theirs, f"{name}_ratio": ours / theirs}


async def _come_back_to_both(room: Room, bare: Room, drawn: list[str]) -> tuple[float, float]:
    ours = await _come_back(room, drawn)
    load(bare.port, "/greet", room)
    theirs = await _come_back(bare, drawn)
    _drop(bare)
    return ours, theirs


def _drop(room: Room) -> None:
    for viewer in room.viewers:
        viewer.close()


async def _come_back(room: Room, drawn: list[str]) -> float:
    """Milliseconds until the last is current: she has her page, or word that it is unchanged."""

    async def reconnect(path: str, session: str, digest: str) -> Connection:
        viewer = await Connection.open(room.port, session)
        await viewer.request(path, drawn=digest)
        viewer.message = await viewer.reader.readuntil(b"\n\n")
        return viewer

    # For the servers to finish with those who have gone.
    await asyncio.sleep(1)
    start = time.perf_counter()
    each = zip(room.streams, drawn, strict=True)
    room.viewers = await asyncio.gather(*(reconnect(*stream, digest) for stream, digest in each))
    return (time.perf_counter() - start) * 1000
