"""The Wi-Fi drops under 1,000 viewers, and they all come back, turn about with the bare relay."""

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
        return asyncio.run(_compare(room, beside(room, port), 2 if quick else 5))


async def _compare(room: Room, bare: Room, times: int) -> dict[str, float]:
    found = {"connect_1000_ms": await room.open()}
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
            ours = await _come_back(room, drawn)
            load(bare.port, "/greet", room)
            pairs.append((ours, await _come_back(bare, drawn)))
            _drop(bare)
        ours, theirs = map(statistics.median, zip(*pairs, strict=True))
        found |= {f"{name}_ms": ours, f"{name}_relay_ms": theirs, f"{name}_ratio": ours / theirs}
    _drop(room)
    laptop.close()
    return found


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
