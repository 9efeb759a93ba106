"""A year's downtime for 500 wounded characters, through the page that a storyteller uses."""

import asyncio
import re
import time

from django.urls import reverse

from benchmarks import seed
from benchmarks.client import Connection
from benchmarks.server import Server
from larp.play.scenes import lifecycle
from rules.minds_eye import Hit

CHARACTERS = 500


def measure(server: Server, quick: bool) -> dict[str, float]:
    fight = seed.start_fight("downtime", 1)
    fight.write(lifecycle.end_scene)
    wounded = fight.create(CHARACTERS - 1) + fight.cast
    fight.do(wounded, Hit(lethal=2, aggravated=5))
    path = reverse("downtime", args=[fight.member.chronicle_id])
    form = {"seconds": "1 year", "pools": "on", "chosen": [each.pk for each in wounded]}

    async def preview_and_apply() -> dict[str, float]:
        connection = await Connection.open(server.port, fight.session)
        start = time.perf_counter()
        preview = (await connection.fetch(path, form)).decode()
        previewed = time.perf_counter()
        seen = re.search(r'name="previewed" value="(\w+)"', preview)
        if f"Heals ({CHARACTERS})" not in preview or not seen:
            raise RuntimeError("The preview does not heal everyone.")
        await connection.request(path, form | {"previewed": seen[1]}, status=302)
        applied = time.perf_counter()
        connection.close()
        return {
            "downtime_preview_ms": (previewed - start) * 1000,
            "downtime_ms": (applied - previewed) * 1000,
        }

    return asyncio.run(preview_and_apply())
