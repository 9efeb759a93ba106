"""What the hand-built statement in `raw_sql` saves, turn about with the ORM's own."""

import statistics
import time
from collections.abc import Callable, Sequence
from contextlib import nullcontext
from typing import Any
from unittest.mock import patch

from django.db import models

from benchmarks import seed
from benchmarks.live import CAST
from benchmarks.server import Server
from larp.play.scenes import lifecycle
from larp.play.transaction import unit_of_work
from rules.minds_eye import Hit

REPEATS = 30


def measure(server: Server, quick: bool) -> dict[str, float]:
    ways: dict[str, Any] = {
        "direct": nullcontext(),
        "orm": patch.object(unit_of_work, "update_rows", _save),
    }
    fights = {way: seed.start_fight(way, CAST) for way in ways}
    times: dict[str, list[float]] = {}
    for _ in range(REPEATS):
        for way, patched in ways.items():
            with patched:
                _play_a_round(fights[way], way, times)
    return {name: statistics.median(each) for name, each in times.items()}


def _play_a_round(fight: seed.Fight, way: str, times: dict[str, list[float]]) -> None:
    fight.do(fight.cast[1:], Hit(lethal=1))
    hit = _ms(lambda: fight.do(fight.cast[:1], Hit(lethal=1)))
    times.setdefault(f"write_hit_{way}_ms", []).append(hit)
    ending = fight.member.chronicle.scenes.get().moment.round
    regenerating = _ms(lambda: fight.write(lifecycle.next_round, round=ending))
    times.setdefault(f"write_round_{way}_ms", []).append(regenerating)


def _ms(work: Callable[[], None]) -> float:
    start = time.process_time()
    work()
    return (time.process_time() - start) * 1000


def _save(rows: Sequence[models.Model], columns: Sequence[str]) -> None:
    """The ORM's quicker way for that many."""
    if len(rows) == 1:
        rows[0].save(update_fields=columns)
    elif rows:
        type(rows[0])._default_manager.bulk_update(rows, columns)
