"""Ten minutes of play before 200 viewers, with a phone leaving and coming back at each entry."""

import asyncio
import time
from itertools import count

from benchmarks import seed
from benchmarks.room import Room
from benchmarks.server import Server

# Caches fill at first, so growth is counted from this minute.
SETTLED = 2


def measure(server: Server, quick: bool) -> dict[str, float]:
    room = Room(seed.start_fight("soak", 60), server.port, 200)
    return asyncio.run(_play(room, server, 3 if quick else 10))


async def _play(room: Room, server: Server, minutes: int) -> dict[str, float]:
    await room.open()
    numbers, memory = count(), []
    for _ in range(minutes):
        end = time.monotonic() + 60
        while time.monotonic() < end:
            number = next(numbers)
            await room.play_on(number)
            await room.reopen(number % len(room.viewers))
            await asyncio.sleep(0.1)
        memory.append(server.megabytes())
    room.close()
    return {
        "soak_entries": next(numbers),
        "soak_rss_mb": memory[-1],
        "soak_growth_mb": memory[-1] - memory[SETTLED - 1],
    }
