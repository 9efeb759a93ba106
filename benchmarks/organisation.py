"""PostgreSQL with two workers: one fight, 100 at once, and as many hits as it will take."""

import asyncio
import random
import time
from itertools import count

from django.db import connection

from benchmarks import live, seed
from benchmarks.client import Connection
from benchmarks.room import Room, figures
from benchmarks.server import Server

CHRONICLES = 100
# Each has a board and nine phones, and an entry about this often.
SIZE = 10
SECONDS_APART = 5
FLAT_OUT = 8
MOST_TRIES = 500


class Switchboard:
    """It gives the two workers connections turn about. The system may give them all to one."""

    def __init__(self, server: Server) -> None:
        self.server, self._last, self._lock = server, 0, asyncio.Lock()

    async def dial(self, session: str) -> Connection:
        async with self._lock:
            for _ in range(MOST_TRIES):
                line = await Connection.open(self.server.port, session)
                await line.fetch("/healthz")
                (worker,) = self.server.workers_holding([line.writer.get_extra_info("sockname")[1]])
                if worker.pid != self._last:
                    self._last = worker.pid
                    return line
                line.close()
        raise RuntimeError("One worker takes every connection.")


class SplitRoom(Room):
    def __init__(self, fight: seed.Fight, switchboard: Switchboard, size: int) -> None:
        super().__init__(fight, switchboard.server.port, size)
        self.switchboard = switchboard

    async def dial(self, session: str) -> Connection:
        return await self.switchboard.dial(session)


def measure(server: Server, quick: bool) -> dict[str, float]:
    one = SplitRoom(seed.start_fight("live", live.CAST), Switchboard(server), live.VIEWERS)
    played = asyncio.run(live.play(one, quick))
    found = {f"postgresql_{name}": value for name, value in played.items()}

    fights = [seed.start_fight(f"chronicle {n}", SIZE - 1) for n in range(CHRONICLES + FLAT_OUT)]
    rooms = [Room(fight, server.port, SIZE) for fight in fights[:CHRONICLES]]
    seconds = 10 if quick else 40
    found |= asyncio.run(_together(rooms, seconds, server))

    switchboard = Switchboard(server)
    rooms = [SplitRoom(fight, switchboard, SIZE) for fight in fights[CHRONICLES:]]
    return found | asyncio.run(_flat_out(rooms, seconds / 2))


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
