"""From sending a command until the last of 50 open screens has the change."""

import asyncio
import random
import statistics
import time
from collections.abc import Mapping

from django.urls import reverse

from benchmarks import seed
from benchmarks.client import Connection

CAST = 60
STORYTELLERS = 4
PLAYERS = 46
WARM_UP = 5


class Room:
    def __init__(self, fight: seed.Fight, port: int) -> None:
        self.fight, self.port = fight, port
        chronicle_id = fight.member.chronicle_id
        self.commands = reverse("commands", args=[chronicle_id])
        board = reverse("board_stream", args=[chronicle_id, fight.scene.uuid])
        self.streams = [(board, fight.session)] * STORYTELLERS + [
            (reverse("sheet_stream", args=[chronicle_id, each.uuid]), seed.player_session(each))
            for each in fight.cast[:PLAYERS]
        ]
        self.viewers: list[Connection] = []

    async def open(self) -> None:
        for path, session in self.streams:
            viewer = await Connection.open(self.port, session)
            await viewer.request(path)
            await viewer.next_change()
            self.viewers.append(viewer)
        self.sender = await Connection.open(self.port, self.fight.session)

    async def send(self, form: Mapping[str, object]) -> float:
        """Milliseconds until every viewer has it. One who never does is an error."""
        arrivals = asyncio.gather(*(viewer.next_change() for viewer in self.viewers))
        await asyncio.sleep(0)
        start = time.perf_counter()
        await self.sender.fetch(self.commands, {**form, "scene": self.fight.scene.uuid})
        last: float = max(await asyncio.wait_for(arrivals, 10))
        return (last - start) * 1000

    def close(self) -> None:
        for connection in (self.sender, *self.viewers):
            connection.close()


async def _play(room: Room, rounds: int) -> dict[str, float]:
    chance = random.Random(1)
    hits, round_ends = [], []
    await room.open()
    for number in range(1, WARM_UP + rounds + 1):
        # Everyone is hurt in every round, so that all 60 regenerate and every screen changes.
        hurt = chance.sample(room.fight.cast, CAST)
        for character in hurt[:5]:
            weapon = chance.choice(["Fist", "Knife"])
            hits.append(
                await room.send({"action": "hit", "preset": weapon, "target": character.uuid})
            )
        await room.send({"action": "hit", "preset": "Knife", "target": [c.uuid for c in hurt[5:]]})
        round_ends.append(await room.send({"action": "next_round", "round": number}))
    room.close()
    return _figures("hit", hits[5 * WARM_UP :]) | _figures("round", round_ends[WARM_UP:])


def _figures(name: str, times: list[float]) -> dict[str, float]:
    return {
        f"{name}_median_ms": statistics.median(times),
        f"{name}_p95_ms": statistics.quantiles(times, n=20, method="inclusive")[-1],
    }


def measure(port: int, quick: bool) -> dict[str, float]:
    room = Room(seed.start_fight("live", CAST), port)
    return asyncio.run(_play(room, 25 if quick else 100))
