"""A hit, the board and the scar log over 1,000,000 stored steps, turn about with 1,000."""

import asyncio
import shutil
import sqlite3
import statistics
import time
from contextlib import closing
from pathlib import Path

from django.conf import settings
from django.urls import reverse

from benchmarks import seed
from benchmarks.room import Room
from benchmarks.server import Server
from larp.models import Entry, Step
from larp.play.scenes import lifecycle
from rules.minds_eye import Hit

FEW, MANY = 1000, 1_000_000
CAST = 20
WARM_UP = 10


def measure(server: Server, quick: bool) -> dict[str, float]:
    fight = seed.start_fight("history", CAST)
    seed.add_scars(fight, range(200))
    round = 0
    while Step.objects.count() < FEW:
        for character in fight.cast:
            fight.do([character], Hit(lethal=1))
        fight.write(lifecycle.next_round, round=(round := round + 1))
    young, old = (Room(fight, server.port, 12) for _ in range(2))

    (folder := settings.DATA_DIR / "old").mkdir()
    shutil.copy(settings.DATA_DIR / "secret-key", folder)
    _copy_with_a_past(settings.DATA_DIR / "scarbook.sqlite3", folder / "scarbook.sqlite3")
    with Server(folder) as other:
        old.port = other.port
        return asyncio.run(_compare(young, old))


def _copy_with_a_past(source: Path, target: Path) -> None:
    """The same fight's journal over and over: one scene and cast, which is the hardest case."""
    last_entry, last_step = Entry.objects.latest("id"), Step.objects.latest("id").pk
    entries, numbers = last_entry.pk, last_entry.number
    changed = {
        Entry: {
            "id": f"id + n * {entries}",
            "uuid": "lower(hex(randomblob(16)))",
            "key": "hex(randomblob(16))",
            "number": f"number + n * {numbers}",
            "position": f"printf('%010d', number + n * {numbers})",
        },
        Step: {
            "id": f"id + n * {last_step}",
            "entry_id": f"entry_id + n * {entries}",
            "source_id": f"source_id + n * {entries}",
            "place": f"place + n * {last_step}",
        },
    }
    copies = MANY // last_step
    with closing(sqlite3.connect(source)) as opened, closing(sqlite3.connect(target)) as copy:
        opened.backup(copy)
        for model, new in changed.items():
            table, columns = model._meta.db_table, [str(f.column) for f in model._meta.fields]
            copy.execute(
                "WITH RECURSIVE times(n) AS "
                f"(SELECT 1 UNION SELECT n + 1 FROM times LIMIT {copies}) "
                f"INSERT INTO {table} ({', '.join(map(_quoted, columns))}) "
                f"SELECT {', '.join(new.get(each, _quoted(each)) for each in columns)} "
                f"FROM times CROSS JOIN {table}"
            )
        copy.execute(f"UPDATE larp_chronicle SET revision = revision + {(copies + 1) * numbers}")
        copy.execute(f"UPDATE larp_character SET places = places + {copies * last_step}")
        copy.commit()
        if copy.execute("SELECT count(*) FROM larp_step").fetchone()[0] < MANY:
            raise RuntimeError("Too few steps were stored.")


def _quoted(column: str) -> str:
    return f'"{column}"'


async def _compare(*rooms: Room) -> dict[str, float]:
    fight = rooms[0].fight
    pages = {
        "board": fight.scene.get_absolute_url(),
        "scar_log": reverse("scar_log", args=[fight.member.chronicle_id]),
    }
    for room in rooms:
        await room.open()
    found: dict[str, float] = {}
    ratios = []
    for name in ("hit", *pages):
        pairs = [
            [await (room.hit(n) if name == "hit" else _load(room, pages[name])) for room in rooms]
            for n in range(4 * CAST)
        ]
        few, many = map(statistics.median, zip(*pairs[WARM_UP:], strict=True))
        found |= {f"history_{name}_few_ms": few, f"history_{name}_many_ms": many}
        ratios.append(many / few)
    for room in rooms:
        room.close()
    return found | {"history_ratio": max(ratios)}


async def _load(room: Room, path: str) -> float:
    start = time.perf_counter()
    await room.sender.fetch(path)
    return (time.perf_counter() - start) * 1000
