"""The server's time for a hit with Tonight open, over that with a board open."""

import asyncio
import re
from contextlib import suppress

from django.urls import reverse

from benchmarks import seed
from benchmarks.client import Connection
from benchmarks.server import Server

ROSTER, CAST = 2000, 60
# Four of these fell a character, so one hit in four brings a question.
WEAPON, HITS_EACH, TARGETS = "Claws", 4, 40
# The stream has had its say about a hit once it is silent for this long.
QUIET_SECONDS = 0.1
STREAM = re.compile(rb'hx-sse:connect="([^"]+)"')


def measure(server: Server, quick: bool) -> dict[str, float]:
    board, tonight = (_hit_ms(server, page) for page in ("board", "chronicle"))
    return {"board_hit_ms": board, "tonight_hit_ms": tonight, "tonight_ratio": tonight / board}


def _hit_ms(server: Server, route: str) -> float:
    fight = seed.start_fight(route, CAST)
    fight.create(ROSTER - CAST)
    subject = [fight.scene.uuid] if route == "board" else []
    return asyncio.run(
        _play(server, fight, reverse(route, args=[fight.member.chronicle_id, *subject]))
    )


async def _play(server: Server, fight: seed.Fight, page: str) -> float:
    commands = reverse("commands", args=[fight.member.chronicle_id])
    viewer = await Connection.open(server.port, fight.session)
    (stream,) = STREAM.findall(await viewer.fetch(page))
    await viewer.request(stream.decode())
    await viewer.reader.readuntil(b"\n\n")
    await _until_quiet(viewer, 1)

    sender, before = await Connection.open(server.port, fight.session), server.processor_ms()
    heard = b""
    for target in fight.cast[:TARGETS]:
        hit = {"action": "hit", "preset": WEAPON, "target": target.uuid, "scene": fight.scene.uuid}
        for _ in range(HITS_EACH):
            await sender.fetch(commands, hit)
            news = await _until_quiet(viewer, QUIET_SECONDS)
            # As a browser would, if the page were one of those that fetch themselves.
            heard += await sender.fetch(page) if b"event: changed" in news else news
    spent = server.processor_ms() - before
    viewer.close()
    sender.close()
    if f"ask-{fight.cast[TARGETS - 2].uuid}".encode() not in heard:
        raise RuntimeError(f"{page} did not follow the fight.")
    return spent / (TARGETS * HITS_EACH)


async def _until_quiet(viewer: Connection, seconds: float) -> bytes:
    heard = b""
    with suppress(TimeoutError):
        while more := await asyncio.wait_for(viewer.reader.read(2**20), seconds):
            heard += more
    return heard
