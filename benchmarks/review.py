"""The scar log with 10,000 scars, its CSV, and a correction's preview across 1,000 later steps."""

import asyncio
import statistics
import time
import tracemalloc
from collections.abc import Mapping

from django.conf import settings
from django.test import Client
from django.urls import reverse

from benchmarks import seed
from benchmarks.client import Connection
from benchmarks.server import Server
from larp.play.scenes import lifecycle
from rules.minds_eye import Hit
from rules.parts.pools import Spend

SCARS = 10_000
BEARERS = 200
LATER_STEPS = 1000
LOG_QUERIES = (
    "",
    "?page=150",
    "?q=claw+77",
    "?grade=major&flag=any&sort=character",
    "?sort=-grade",
)


def measure(server: Server, quick: bool) -> dict[str, float]:
    repeats = 5 if quick else 20
    return _scar_log(server.port, repeats) | _preview(server.port, repeats)


def _scar_log(port: int, repeats: int) -> dict[str, float]:
    fight = seed.start_fight("log", BEARERS)
    log, csv = (
        reverse(name, args=[fight.member.chronicle_id]) for name in ("scar_log", "scar_csv")
    )
    seed.add_scars(fight, range(SCARS // 10))
    _csv_peak_mb(fight, csv, SCARS // 10)
    small = _csv_peak_mb(fight, csv, SCARS // 10)
    seed.add_scars(fight, range(SCARS // 10, SCARS))
    times = [
        _median_ms(port, fight, repeats, log + query, b'<tr id="scar-') for query in LOG_QUERIES
    ]
    return {
        "scar_log_ms": max(times),
        "csv_peak_mb_1000": small,
        "csv_peak_mb_10000": _csv_peak_mb(fight, csv, SCARS),
    }


def _csv_peak_mb(fight: seed.Fight, path: str, rows: int) -> float:
    """The real view, run in this process so that its allocations can be traced."""
    client = Client()
    client.cookies[settings.SESSION_COOKIE_NAME] = fight.session
    tracemalloc.start()
    lines = sum(chunk.count(b"\n") for chunk in client.get(path))
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    if lines != rows + 1:
        raise RuntimeError(f"The CSV has {lines} lines, for {rows} scars.")
    return peak / 2**20


def _preview(port: int, repeats: int) -> dict[str, float]:
    """Voiding a spent point changes every later state, so no step can be skipped."""
    fight = seed.start_fight("preview", 1)
    fight.do(fight.cast, Spend("rage"))
    spent = fight.member.chronicle.entries.latest("number")
    for round in range(1, LATER_STEPS // 2 + 1):
        fight.do(fight.cast, Hit(lethal=1))
        fight.write(lifecycle.next_round, round=round)
    path = reverse("commands", args=[fight.member.chronicle_id])
    form = {"action": "void", "entry": spent.uuid}
    return {"preview_ms": _median_ms(port, fight, repeats, path, b"What would change", form)}


def _median_ms(
    port: int,
    fight: seed.Fight,
    repeats: int,
    path: str,
    expected: bytes,
    form: Mapping[str, object] | None = None,
) -> float:
    async def times() -> list[float]:
        connection, found = await Connection.open(port, fight.session), []
        for _ in range(repeats + 1):
            start = time.perf_counter()
            if expected not in await connection.fetch(path, form):
                raise RuntimeError(f"{path} did not show {expected!r}.")
            found.append((time.perf_counter() - start) * 1000)
        connection.close()
        return found[1:]

    return statistics.median(asyncio.run(times()))
