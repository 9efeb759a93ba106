"""Settling a full outbox: 200 taps of ten rounds, which another storyteller has played on."""

import asyncio
import random
import re
import time
from datetime import timedelta

from django.urls import reverse
from django.utils import timezone

from benchmarks import seed
from benchmarks.client import Connection
from benchmarks.server import Server
from larp.play.scenes import lifecycle
from rules.minds_eye import Hit

CAST, ROUNDS, TAPS = 40, 10, 200


def measure(server: Server, quick: bool) -> dict[str, float]:
    fight, chance = seed.start_fight("settling", CAST), random.Random(1)
    path = reverse("commands", args=[fight.member.chronicle_id])
    taps = []
    for round in range(1, ROUNDS + 1):
        for _ in range(TAPS // ROUNDS):
            attacker, target = chance.sample(fight.cast, 2)
            tap = {"attacker": attacker.uuid, "target": target.uuid, "fight": 1, "round": round}
            taps.append((timezone.now(), tap))
        fight.do(chance.sample(fight.cast, CAST // 2), Hit(bashing=1))
        fight.write(lifecycle.next_round, round=round)

    async def send() -> None:
        connection = await Connection.open(server.port, fight.session)
        for made, tap in taps:
            age = (timezone.now() - made) // timedelta(milliseconds=1)
            hit = {"action": "hit", "preset": "Knife", "scene": fight.scene.uuid, "age": age}
            await connection.fetch(path, hit | tap)
        connection.close()

    async def settle(request: object) -> dict[str, float]:
        connection = await Connection.open(server.port, fight.session)
        form = {"action": "settle_late", "request": request}
        start = time.perf_counter()
        preview = (await connection.fetch(path, form)).decode()
        previewed = time.perf_counter()
        seen = re.search(r'name="previewed" value="(\w+)"', preview)
        if f"Insert {TAPS} taps when they happened" not in preview or not seen:
            raise RuntimeError("The preview does not place every tap.")
        if await connection.fetch(path, form | {"previewed": seen[1]}) != b"Saved.":
            raise RuntimeError("The taps were not settled.")
        longer = max(previewed - start, time.perf_counter() - previewed)
        connection.close()
        return {"settle_lock_ms": longer * 1000}

    asyncio.run(send())
    return asyncio.run(settle(fight.member.chronicle.waiting.earliest("id").uuid))
