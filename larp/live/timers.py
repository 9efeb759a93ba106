"""When this round and this turn began, by the journal. Browsers count on from there."""

from datetime import datetime
from typing import NamedTuple

from larp.live.countdowns import milliseconds
from larp.live.snapshot import Snapshot
from larp.models import Phase, Scene
from larp.play.scenes import passes
from rules.parts.turn_order import Order, Slot


class Timers(NamedTuple):
    """In milliseconds since 1970. Zero for one that is not running."""

    round: int = 0
    turn: int = 0


def of_scene(snapshot: Snapshot, scene: Scene, order: Order | None) -> Timers:
    if scene.moment.phase is not Phase.FIGHT:
        return Timers()
    stamp = scene.moment.fight_and_round
    timer = snapshot.remember(("timer", scene.pk), stamp, _RoundTimer, scene)
    return timer.follow(snapshot, scene, order)


class _RoundTimer:
    """It lasts for one round of one epoch, so an undo has it read afresh."""

    def __init__(self, scene: Scene) -> None:
        self.began = self.turn_began = passes.start_of_round(scene).made_at
        # As they were when the board was last drawn.
        self.up: Slot | None = None
        self.revision = -1

    def follow(self, snapshot: Snapshot, scene: Scene, order: Order | None) -> Timers:
        up = order.up if order else None
        if order and up and not up.goes_on_in(self.up):
            passed_at = self._just_passed(snapshot, order) or _last_passed(scene, order, up)
            self.turn_began = max(self.began, passed_at or self.began)
        self.up, self.revision = up, snapshot.chronicle.revision
        return Timers(milliseconds(self.began), milliseconds(self.turn_began) if up else 0)

    def _just_passed(self, snapshot: Snapshot, order: Order) -> datetime | None:
        """The usual case needs no query: there has been one write, and it ended the last turn."""
        write = snapshot.last_write
        if not (self.up and write and write.entries):
            return None
        is_only = (write.since, write.chronicle.revision) == (
            self.revision,
            snapshot.chronicle.revision,
        )
        has_ended = not any(map(self.up.goes_on_in, order.slots))
        return write.entries[-1][0].made_at if is_only and has_ended else None


def _last_passed(scene: Scene, order: Order, up: Slot) -> datetime | None:
    """A pass that Back took back does not count, so that turn's time runs on."""
    earlier = passes.latest_first(scene, order)
    moved = (entry for entry, each in earlier if not up.goes_on_in(each.before.up))
    return next((entry.made_at for entry in moved), None)
