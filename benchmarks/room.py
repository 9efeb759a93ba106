"""Signed-in screens watching one fight, and a storyteller's commands to it."""

import asyncio
import statistics
import time
from collections.abc import Mapping, Sequence
from contextlib import suppress

from django.urls import reverse

from benchmarks import seed
from benchmarks.client import Connection

# One screen in twelve is a storyteller's board.
BOARD_EVERY = 12
# The server closes a connection that has been idle for five.
IDLE_SECONDS = 4


class Room:
    def __init__(self, fight: seed.Fight, port: int, size: int) -> None:
        """With more phones than characters, some characters are open on several."""
        self.fight, self.port = fight, port
        chronicle_id = fight.member.chronicle_id
        self.commands = reverse("commands", args=[chronicle_id])
        board = reverse("board_stream", args=[chronicle_id, fight.scene.uuid])
        boards = max(size // BOARD_EVERY, 1)
        sheets = [
            (reverse("sheet_stream", args=[chronicle_id, each.uuid]), seed.player_session(each))
            for each in fight.cast[: size - boards]
        ]
        self.streams = [(board, fight.storyteller(number)) for number in range(boards)]
        self.streams += [sheets[number % len(sheets)] for number in range(size - boards)]
        self.viewers: list[Connection] = []
        self._boards = boards

    @property
    def boards(self) -> list[Connection]:
        return self.viewers[: self._boards]

    @property
    def phones(self) -> list[Connection]:
        """In the order of the cast."""
        return self.viewers[self._boards :]

    async def open(self) -> None:
        """All at once, until the last has her whole page."""
        self.viewers = await asyncio.gather(*(self.watch(*each) for each in self.streams))
        self.sender = await self.connect()

    async def connect(self) -> Connection:
        return await self.dial(self.fight.session)

    async def dial(self, session: str) -> Connection:
        return await Connection.open(self.port, session)

    async def reopen(self, number: int) -> None:
        self.viewers[number].close()
        self.viewers[number] = await self.watch(*self.streams[number])

    async def watch(self, path: str, session: str) -> Connection:
        viewer = await self.dial(session)
        await viewer.request(path)
        await viewer.next_change()
        return viewer

    async def send(self, form: Mapping[str, object]) -> float:
        """Milliseconds until every viewer has it. One who never does is an error."""
        if time.perf_counter() - self.sender.used_at > IDLE_SECONDS:
            self.sender.close()
            self.sender = await self.connect()
        arrivals = asyncio.gather(*(viewer.next_change() for viewer in self.viewers))
        await asyncio.sleep(0)
        start = time.perf_counter()
        await self.sender.fetch(self.commands, {**form, "scene": self.fight.scene.uuid})
        last: float = max(await asyncio.wait_for(arrivals, 30))
        return (last - start) * 1000

    async def watch_for(self, seconds: float) -> set[Connection]:
        """Reads what comes meanwhile, so that it is not taken for the next change. Who had any?"""
        told = set()

        async def read(viewer: Connection) -> None:
            while True:
                await viewer.next_change()
                told.add(viewer)

        with suppress(TimeoutError):
            await asyncio.wait_for(asyncio.gather(*map(read, self.viewers)), seconds)
        return told

    async def hit(self, number: int) -> float:
        target = self.fight.cast[number % len(self.fight.cast)]
        return await self.send({"action": "hit", "preset": "Knife", "target": target.uuid})

    async def play_on(self, number: int) -> float:
        """Hit everyone in turn, then end the round. It heals them, so this can go on for ever."""
        round, place = divmod(number, len(self.fight.cast) + 1)
        if place < len(self.fight.cast):
            return await self.hit(place)
        return await self.send({"action": "next_round", "round": round + 1})

    def close(self) -> None:
        for connection in (self.sender, *self.viewers):
            connection.close()


def figures(name: str, times: Sequence[float]) -> dict[str, float]:
    return {
        f"{name}_median_ms": statistics.median(times),
        f"{name}_p95_ms": statistics.quantiles(times, n=20, method="inclusive")[-1],
    }
