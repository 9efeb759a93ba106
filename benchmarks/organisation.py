"""PostgreSQL with two workers: one fight, 100 at once, and as many hits as it will take."""

import asyncio
import random
import time
from itertools import count

from django.db import connection

from benchmarks import live, seed
from benchmarks.room import Room, figures
from benchmarks.server import Server

CHRONICLES = 100
# Each has a board and nine phones, and an entry about this often.
SIZE = 10
SECONDS_APART = 5
FLAT_OUT = 8


def measure(server: Server, quick: bool) -> dict[str, float]:
    found = {f"postgresql_{name}": value for name, value in live.measure(server, quick).items()}
    fights = (seed.start_fight(f"chronicle {n}", SIZE - 1) for n in range(CHRONICLES + FLAT_OUT))
    rooms = [Room(fight, server.port, SIZE) for fight in fights]
    seconds = 10 if quick else 40
    found |= asyncio.run(_together(rooms[:CHRONICLES], seconds, server))
    return found | asyncio.run(_flat_out(rooms[CHRONICLES:], seconds / 2))


async def _together(rooms: list[Room], seconds: float, server: Server) -> dict[str, float]:
    chance, times = random.Random(1), []

    async def play(room: Room) -> None:
        for number in range(int(seconds / SECONDS_APART)):
            await asyncio.sleep(chance.uniform(0, 2 * SECONDS_APART))
            times.append(await room.play_on(number))

    for room in rooms:
        await room.open()
    await asyncio.gather(*map(play, rooms))
    found = figures("chronicles_100", times) | {"chronicles_100_rss_mb": server.megabytes()}
    found["chronicles_100_connections"] = await asyncio.to_thread(_connections)
    for room in rooms:
        room.close()
    return found


def _connections() -> int:
    with connection.cursor() as cursor:
        cursor.execute("SELECT count(*) FROM pg_stat_activity WHERE application_name ~ 'serve'")
        return int(cursor.fetchone()[0])


async def _flat_out(rooms: list[Room], seconds: float) -> dict[str, float]:
    async def play(room: Room) -> int:
        numbers = count()
        while time.perf_counter() < start + seconds:
            await room.play_on(next(numbers))
        room.close()
        return next(numbers)

    for room in rooms:
        await room.open()
    start = time.perf_counter()
    played = sum(await asyncio.gather(*map(play, rooms)))
    return {"hits_per_second": played / (time.perf_counter() - start)}
