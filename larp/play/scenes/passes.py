"""Who has had the turn in this round. The journal says, so no way of passing it is missed."""

from collections import defaultdict
from collections.abc import Iterator
from datetime import datetime
from typing import Any, NamedTuple
from uuid import UUID

from larp.models import EntryKind, Moment, Scene, Step
from rules.core import codec
from rules.parts.turn_order import Order, Pass, pass_between
from rules.parts.turns import Turn


class Source(NamedTuple):
    position: str
    uuid: UUID
    kind: str
    scene_id: int | None
    made_at: datetime


class Start(NamedTuple):
    """The entry that began a round."""

    number: int
    position: str
    made_at: datetime


class _Change(NamedTuple):
    """What one entry did to one character's turn, as it is stored."""

    before: Any
    after: Any
    back_from: str | None


def latest_first(scene: Scene, now: Order) -> Iterator[tuple[Source, Pass]]:
    """Each with its entry. Those that Back has taken back are left out, and so are the absent."""
    after, taken_back = now, set[str | None]()
    entrants = {each.lasting_id: each for each in now.entrants}
    for source, changes in sorted(_changes(scene).items(), reverse=True):
        taken_back |= {change.back_from for change in changes.values()}
        moved = {id: c for id, c in changes.items() if c.before != c.after and id in entrants}
        if not moved:
            continue
        for id, change in moved.items():
            entrant = entrants.pop(id)
            if change.before:
                entrants[id] = entrant._replace(turn=codec.build(Turn, change.before))
        before = Order(entrants.values())
        found = pass_between(before, after, by_hand=source.kind == EntryKind.TURN)
        is_back = any(change.back_from for change in changes.values())
        here = source.scene_id in (scene.pk, None)
        if found and here and not is_back and str(source.uuid) not in taken_back:
            yield source, found
        after = before


def _changes(scene: Scene) -> dict[Source, dict[str, _Change]]:
    number, position, _ = start_of_round(scene)
    steps = Step.objects.filter(
        source__chronicle=scene.chronicle_id,
        source__number__gt=number,
        source__position__gt=position,
    )
    rows = steps.order_by("id").values_list(
        *(f"source__{column}" for column in Source._fields),
        "character__uuid",
        *(
            f"{side}__data__{name}"
            for side in ("before", "after")
            for name in ("turn", "turn_aside")
        ),
        "command",
    )
    changes = defaultdict[Source, dict[str, _Change]](dict)
    # The newest step of each is the one in force.
    for *source, uuid, was, was_aside, now, now_aside, command in rows:
        back_from = command and command["data"].get("back_from")
        changes[Source(*source)][str(uuid)] = _Change(was or was_aside, now or now_aside, back_from)
    return changes


def start_of_round(scene: Scene) -> Start:
    standing = scene.entries.filter(to_all__isnull=False, corrections=None).order_by("-number")
    rows = standing.values_list(*Start._fields, "moment_before")
    for *start, before in rows.iterator(10):
        if before and codec.load(before, Moment).fight_and_round != scene.moment.fight_and_round:
            return Start(*start)
    return Start(0, "", scene.started_at)
