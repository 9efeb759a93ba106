"""The nights of a journal that was written before nights were stored.

A migration runs it on a database, and the importer on an older chronicle file. So it must never
change, and imports nothing of the application's. Django skips a module whose name starts with _.
"""

from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from typing import Any
from uuid import uuid5
from zoneinfo import ZoneInfo

from django.db.models import Exists, OuterRef

LONGEST_SILENCE = timedelta(hours=36)
EARLIEST_ARRIVAL = SMALL_HOURS = timedelta(hours=6)
# An entry that was inserted into the past has a longer one.
PLAIN_POSITION = 10
COLUMNS = (
    "pk", "uuid", "number", "position", "kind", "member_id", "scene_id", "made_at", "received_at",
    "changes",
)  # fmt: skip


@dataclass
class Found:
    """Each entry is a row of COLUMNS."""

    first: Any
    # Its last entry, and when its play was over. Both are None for the night that is still open.
    last: Any = None
    ended_at: datetime | None = None
    first_act: Any = None
    scenes: set[int] = field(default_factory=set)
    arrivals: dict[str, datetime] = field(default_factory=dict)


def add(
    apps: Any, chronicle: Any, turn: Callable[[], AbstractContextManager[object]] = nullcontext
) -> None:
    """Each night is written inside a `turn` of its own."""

    def rows(model: str) -> Any:
        return apps.get_model("larp", model)._base_manager.using(chronicle._state.db)

    entries = rows("Entry").filter(chronicle=chronicle.pk).exclude(kind="clock").order_by("number")
    running = rows("Scene").filter(chronicle=chronicle.pk, ended_at=None).exists()
    characters = rows("Character").filter(chronicle=chronicle.pk, copy_of="")
    ids = {str(uuid): pk for uuid, pk in characters.values_list("uuid", "pk")}
    zone = ZoneInfo(chronicle.time_zone)
    for found in _split(entries.values_list(*COLUMNS, named=True).iterator(), running):
        opened_at, last = found.first.made_at, found.last
        came = {
            ids[uuid]
            for uuid, when in found.arrivals.items()
            if uuid in ids and opened_at - when <= EARLIEST_ARRIVAL
        }
        came |= _played(rows("Step"), found) if last else set()
        with turn():
            night = rows("Night").create(
                chronicle_id=chronicle.pk,
                # A recap's address used to name the entry that ended its night.
                uuid=last.uuid
                if last and last.kind == "night"
                else uuid5(found.first.uuid, "night"),
                day=(
                    (found.first_act or found.first).made_at.astimezone(zone) - SMALL_HOURS
                ).date(),
                opened_at=opened_at,
                first_entry_id=found.first.pk,
                ended_at=found.ended_at,
                last_entry_id=last and last.pk,
            )
            if last:
                night.scenes.add(*sorted(found.scenes))
                night.came.add(*sorted(came))


def _split(entries: Iterator[Any], running: bool) -> list[Found]:
    nights: list[Found] = []
    night, previous, heard = None, None, None
    arrivals: dict[str, datetime] = {}
    started: set[int] = set()
    for entry in entries:
        if night and heard and entry.received_at - heard >= LONGEST_SILENCE:
            night.last, night.ended_at, night.arrivals = previous, heard, arrivals
            night, arrivals = None, {}
        if entry.kind == "night":
            if night:
                night.last, night.ended_at, night.arrivals = entry, entry.made_at, arrivals
            elif nights and nights[-1].last.kind != "night":
                nights[-1].last = entry
            else:
                # It has no play, and is kept only so that its address still opens.
                nights.append(Found(entry, entry, entry.made_at))
            night, arrivals = None, {}
        else:
            ticked = _note_arrivals(entry, arrivals) and entry.kind == "record" and entry.member_id
            acted = entry.kind == "act" and entry.scene_id and len(entry.position) == PLAIN_POSITION
            in_scene = acted or (entry.scene_id and entry.scene_id not in started)
            if night is None and (in_scene or ticked):
                nights.append(night := Found(entry))
                heard = entry.received_at
            if night and in_scene:
                night.scenes.add(entry.scene_id)
                night.first_act = night.first_act or (entry if acted else None)
                started.add(entry.scene_id)
        previous, heard = entry, entry.received_at if entry.member_id else heard
    if running and previous and not night:
        # Only a night's end would end that scene.
        nights.append(Found(previous))
    return nights


def _note_arrivals(entry: Any, arrivals: dict[str, datetime]) -> bool:
    """Returns whether anyone arrived."""
    marks = {uuid: c["arrived_at"][1] for uuid, c in entry.changes.items() if "arrived_at" in c}
    for uuid, arrived in marks.items():
        arrivals.pop(uuid, None)
        if arrived:
            arrivals[uuid] = entry.made_at
    return any(marks.values())


def _played(steps: Any, night: Found) -> set[int]:
    newer = steps.filter(
        character=OuterRef("character"), place=OuterRef("place"), pk__gt=OuterRef("pk")
    )
    played = steps.filter(
        ~Exists(newer),
        source__scene__in=night.scenes,
        source__kind__in=("scene", "act"),
        source__position__range=(night.first.position, night.last.position),
        void=False,
        character__copy_of="",
    )
    return set(played.values_list("character", flat=True).distinct())
