"""The late taps that wait in a scene. One tap is stored as a row for each of its targets."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from heapq import merge

from django.db.models import QuerySet

from larp.models import Scene, WaitingCommand
from rules.core.display import counted

MOST_NAMED = 4


@dataclass(frozen=True)
class LateTap:
    rows: Sequence[WaitingCommand]

    def __str__(self) -> str:
        return f"{self.first.label} for {self.names}"

    @property
    def first(self) -> WaitingCommand:
        return self.rows[0]

    @property
    def key(self) -> str:
        return self.first.key

    @property
    def names(self) -> str:
        names = [row.target.name for row in self.rows]
        return f"{len(names)} characters" if names[MOST_NAMED:] else ", ".join(names)


def rows_in(scene: Scene) -> QuerySet[WaitingCommand]:
    return WaitingCommand.objects.filter(scene=scene, status=WaitingCommand.Status.WAITING)


def waiting_in(scene: Scene) -> list[LateTap]:
    """In the order of play. Each sender's keep the order in which they arrived."""
    senders = defaultdict[int, dict[str, list[WaitingCommand]]](dict)
    for row in rows_in(scene).select_related("member", "target", "chronicle").order_by("id"):
        senders[row.member_id].setdefault(row.key, []).append(row)
    queues = (map(LateTap, hers.values()) for hers in senders.values())
    return list(merge(*queues, key=_when))


def heading(rows: Iterable[WaitingCommand]) -> str:
    """Such as "7 taps from Wren"."""
    taps = {row.key: row.member for row in rows}
    *others, last = senders = dict.fromkeys(taps.values())
    who = " and ".join(filter(None, [", ".join(map(str, others)), str(last)]))
    who = f"{len(senders)} people" if len(senders) > MOST_NAMED else who
    return f"{counted(len(taps), 'tap')} from {who}"


def _when(tap: LateTap) -> tuple[int, int, float]:
    return tap.first.fight or 0, tap.first.round or 0, tap.first.made_at.timestamp()
