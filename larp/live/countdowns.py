"""Game time as the screens show it. A running countdown is a wall time that browsers count to."""

from collections.abc import Iterable
from datetime import datetime, timedelta
from typing import NamedTuple
from zoneinfo import ZoneInfo

from larp.models import Scene
from rules.commands import DAY, HOUR, MINUTE
from rules.core.display import Tag, span


class Reading(NamedTuple):
    # Shown as it is while the clock stands, or where no script runs.
    text: str
    # While it runs: the wall time counted to or from, in milliseconds since 1970.
    ms: int = 0


class Badge(NamedTuple):
    text: str
    tone: str
    left: Reading | None = None
    reminder: str = ""


class Clock(NamedTuple):
    """Two are equal for as long as a clock just runs, so that its passing redraws nothing."""

    zone: str
    # The wall time at which it read zero, while it runs.
    zero: datetime | None = None

    @classmethod
    def of(cls, scene: Scene | None, zone: str) -> "Clock":
        if scene is None or scene.anchored_at is None:
            return cls(zone)
        return cls(zone, scene.anchored_at - timedelta(seconds=scene.moment.clock))

    def now(self, scene: Scene) -> Reading:
        return (
            Reading("Running", milliseconds(self.zero))
            if self.zero
            else Reading(face(scene.moment.clock))
        )


class Timer(NamedTuple):
    """One character's countdowns, which run from when her time was last settled."""

    clock: Clock
    # The scene's clock then, and the seconds that it has run since.
    settled_at: int
    lag: int

    def until(self, seconds: int) -> Reading:
        if not self.clock.zero:
            return Reading(face(max(seconds - self.lag, 0)))
        due = self.clock.zero + timedelta(seconds=self.settled_at + seconds)
        return Reading(f"at {due.astimezone(ZoneInfo(self.clock.zone)):%H:%M}", milliseconds(due))

    def badges(self, tags: Iterable[Tag]) -> tuple[Badge, ...]:
        return tuple(
            Badge(tag.text, tag.tone, self.until(tag.seconds), tag.reminder)
            if tag.seconds
            else Badge(str(tag), tag.tone, None, tag.reminder)
            for tag in tags
        )


def face(seconds: int) -> str:
    if seconds >= DAY:
        return span(seconds)
    hours, minutes = divmod(seconds // MINUTE, HOUR // MINUTE)
    return f"{hours}:{minutes:02}:{seconds % 60:02}" if hours else f"{minutes}:{seconds % 60:02}"


def milliseconds(when: datetime) -> int:
    return round(when.timestamp() * 1000)
