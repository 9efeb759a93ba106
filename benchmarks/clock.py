"""A hit while the scene's clock runs, turn about with the same hit in a fight."""

import asyncio
import statistics

from benchmarks import seed
from benchmarks.live import CAST, VIEWERS
from benchmarks.room import Room
from benchmarks.server import Server
from larp.models import Step
from larp.play.scenes import lifecycle
from rules.minds_eye import Hit

WARM_UP = 2
# Twice this lies between two taps in one scene, so its clock has moved.
PAUSE_SECONDS = 0.55


def measure(server: Server, quick: bool) -> dict[str, float]:
    fight, calm = seed.start_fight("fighting", CAST), seed.start_fight("calm", CAST)
    calm.write(lifecycle.end_fight)
    calm.write(lambda draft: lifecycle.pass_time(draft, 60))
    for each in (fight, calm):
        # They cannot regenerate it within the run, so everyone has a timer counting.
        each.do(each.cast, Hit(aggravated=1))
    if not calm.member.chronicle.scenes.get().anchored_at:
        raise RuntimeError("The clock is not running.")
    steps = Step.objects.filter(entry__chronicle=calm.member.chronicle)
    before, taps = steps.count(), WARM_UP + (12 if quick else 50)
    rooms = [Room(each, server.port, VIEWERS) for each in (calm, fight)]
    running, fighting = asyncio.run(_medians(rooms, taps))
    return {
        "clock_hit_ms": running,
        "clock_fight_ms": fighting,
        "clock_ratio": running / fighting,
        "clock_steps_per_tap": (steps.count() - before) / taps,
    }


async def _medians(rooms: list[Room], taps: int) -> list[float]:
    times: list[list[float]] = [[] for _ in rooms]
    for room in rooms:
        await room.open()
    for tap in range(taps):
        for room, hits in zip(rooms, times, strict=True):
            await room.watch_for(PAUSE_SECONDS)
            hits.append(await room.hit(tap))
    for room in rooms:
        room.close()
    return [statistics.median(hits[WARM_UP:]) for hits in times]
