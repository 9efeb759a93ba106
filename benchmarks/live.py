"""From sending a command until the last of 50 open screens has the change."""

import asyncio
import random

from benchmarks import seed
from benchmarks.room import Room, figures
from benchmarks.server import Server

CAST = 60
VIEWERS = 50
WARM_UP = 5


async def play(room: Room, quick: bool) -> dict[str, float]:
    rounds = 20 if quick else 100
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
    return figures("hit", hits[5 * WARM_UP :]) | figures("plain_round", round_ends[WARM_UP:])


def measure(server: Server, quick: bool) -> dict[str, float]:
    room = Room(seed.start_fight("live", CAST), server.port, VIEWERS)
    return asyncio.run(play(room, quick))
