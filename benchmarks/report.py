"""The report on 400 nights, over that on 40."""

import asyncio
from dataclasses import replace
from datetime import datetime, timedelta
from functools import partial
from unittest.mock import patch

from django.db import transaction
from django.urls import reverse
from django.utils import timezone

from benchmarks import seed
from benchmarks.client import Connection
from benchmarks.server import Server
from larp.play.scenes import cast, lifecycle, nights
from larp.play.scenes.disguises import Shown
from rules.minds_eye import Hit

FEW, MANY, CAST = 40, 400, 20


def measure(server: Server, quick: bool) -> dict[str, float]:
    few, many = (_report_ms(server, _chronicle(count), count) for count in (FEW, MANY))
    return {"report_40_ms": few, "report_400_ms": many, "report_ratio": many / few}


# One transaction, so that the server never finds a night open.
@transaction.atomic
def _chronicle(count: int) -> seed.Fight:
    fight = seed.start_fight(f"report {count}", CAST)
    _end(fight)
    for week in range(1, count):
        _play_a_night(fight, timezone.now() + timedelta(weeks=week))
    return fight


def _play_a_night(first: seed.Fight, when: datetime) -> None:
    with patch.object(timezone, "now", lambda: when):
        first.write(partial(lifecycle.start_scene, name="The moot"))
        night = replace(first, scene=first.member.chronicle.scenes.latest("id"))
        night.write(partial(cast.add, uuids=[each.uuid for each in night.cast], shown=Shown()))
        night.do(night.cast, Hit(lethal=1))
        _end(night)


def _end(night: seed.Fight) -> None:
    night.write(lifecycle.end_scene)
    night.write(nights.end_night)


def _report_ms(server: Server, fight: seed.Fight, count: int) -> float:
    path = (
        reverse("report", args=[fight.member.chronicle_id]) + "?since=2000-01-01&until=2999-01-01"
    )
    # So that each is measured over a second or more.
    repeats = 4000 // count

    async def fetch(times: int) -> None:
        connection = await Connection.open(server.port, fight.session)
        for _ in range(times):
            if (await connection.fetch(path)).count(b"%d came" % CAST) != count:
                raise RuntimeError(f"The report does not list {count} nights.")
        connection.close()

    asyncio.run(fetch(1))
    before = server.processor_ms()
    asyncio.run(fetch(repeats))
    return (server.processor_ms() - before) / repeats
