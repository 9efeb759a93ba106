"""The scenes' game clocks. Each stores an anchor and a due time, and needs no process of its own.

Real time goes into a character's state only when she is touched, or something of hers falls due.
"""

from dataclasses import replace
from datetime import datetime, timedelta

from larp.models import Character, EntryKind, Phase, Scene
from larp.play.transaction.entry_builder import EntryBuilder
from larp.play.transaction.envelope import Envelope
from larp.play.transaction.unit_of_work import UnitOfWork
from rules.commands import LONGEST_WAIT, MINUTE, PassTime
from rules.core import codec, holds
from rules.core.display import span

SECOND = timedelta(seconds=1)
# Nobody has watched a countdown for longer than this, so the server was down or asleep.
LONGEST_GAP = timedelta(minutes=30)
# Two hosts' clocks may differ by this much without either having been set back.
LONGEST_SKEW = timedelta(seconds=5)
# A sheet's forecasts are in words, which the browser cannot count down.
LONGEST_LAG = 15 * MINUTE


def needs_catching_up(scene: Scene, now: datetime) -> bool:
    return _is_due(scene, now) or _was_away(scene, now) or _was_set_back(scene, now)


class Clocks:
    """For one write. A scene that the write never reaches is left as it is."""

    def __init__(self, unit: UnitOfWork) -> None:
        self.unit = unit
        self._system, self._house = unit.chronicle.system, unit.chronicle.house
        # Made now, so that each is numbered ahead of the operation.
        self._builders = {
            scene.pk: EntryBuilder(unit, None, Envelope(unit.chronicle.pk, None))
            for scene in unit.scenes.values()
            if scene.moment.phase is Phase.CALM
        }
        self._reached: set[Scene] = set()
        self._to_rewind: set[Scene] = set()

    @property
    def builders(self) -> list[EntryBuilder]:
        return list(self._builders.values())

    def caught_up(self, scene: Scene) -> Scene:
        """With the real time since its anchor, and all that fell due in it."""
        if scene not in self._reached and scene.pk in self._builders:
            self._reached.add(scene)
            self._catch_up(scene, self._builders[scene.pk])
        return scene

    def up_to_date(self, characters: list[Character]) -> list[Character]:
        for scene in dict.fromkeys(each.scene for each in characters if each.scene):
            self.caught_up(scene)
            self._pass_lag(scene, [each for each in characters if each.scene == scene and each.lag])
        return characters

    def wind(self, operation: EntryBuilder) -> None:
        """Once the characters are saved: set the anchor and due time of each scene concerned."""
        unit, holds_clock = self.unit, self._system.time.holds_clock
        for scene in unit.scenes.values():
            touched = [each for each in unit.touched.values() if each.scene == scene]
            moved_on = operation.entry.scene == scene and operation.entry.moment_after
            if not _in_real_time(scene):
                self._set(scene, None, None)
            elif unit.new_epoch or moved_on or scene in self._to_rewind:
                self._wind(scene, unit.cast(scene), None)
            elif scene.anchored_at and scene in self._reached:
                self._wind(scene, touched, scene.due_at)
            elif any(holds_clock(unit.found[each.uuid]) for each in touched):
                self._wind(scene, unit.cast(scene), None)

    def _catch_up(self, scene: Scene, builder: EntryBuilder) -> None:
        now, moment, summary = self.unit.now, scene.moment, ""
        until, seconds = now, 0
        if scene.anchored_at:
            if _was_away(scene, now) or _was_set_back(scene, now):
                until = scene.watched_at or scene.anchored_at
            seconds = max(min((until - scene.anchored_at) // SECOND, LONGEST_WAIT), 0)
        if _was_away(scene, now):
            gap = min((now - until) // SECOND, LONGEST_WAIT)
            moment = replace(moment, running=False, gap=gap)
            summary = f"Scarbook was away for {span(gap)}, so the clock paused."
        cast = self.unit.cast(scene) if needs_catching_up(scene, now) else []
        due = [each for each in cast if 0 < self._wait(each) <= each.lag + seconds]
        for each in due:
            lagged = holds.until_held(self._system, each.state, self._house, each.lag + seconds)
            seconds = max(lagged - each.lag, 0)
        if needs_catching_up(scene, now):
            self._to_rewind.add(scene)
        if scene.anchored_at:
            # By whole seconds, so that a deadline keeps its wall time however often this is done.
            scene.anchored_at = now if until > now else scene.anchored_at + seconds * SECOND

        builder.record(EntryKind.CLOCK, summary, scene)
        builder.entry.to_all = codec.dump_command(
            PassTime(seconds, by_clock=True, origin=str(builder.entry.uuid))
        )
        if seconds or summary:
            later = replace(moment, clock=moment.clock + seconds, ran=moment.ran + seconds)
            builder.move_on(scene, later)
            builder.save()
        self._pass_lag(scene, [each for each in due if self._wait(each) <= each.lag])

    def _pass_lag(self, scene: Scene, lagging: list[Character]) -> None:
        builder = self._builders.get(scene.pk)
        for character in lagging:
            seconds, character.ran = min(character.lag, LONGEST_WAIT), scene.moment.ran
            if builder and self._wait(character):
                builder.send(character, PassTime(seconds, by_clock=True))
        if builder and builder.steps:
            builder.save()

    def _wait(self, character: Character) -> int:
        """Seconds from her state until it must next be settled, or 0 if it never need be."""
        return min(self._system.time.next_change(character.state, self._house) or 0, LONGEST_LAG)

    def _wind(self, scene: Scene, characters: list[Character], due: datetime | None) -> None:
        """`due` is the earliest time for the rest of the cast."""
        if any(self._system.time.holds_clock(each.state) for each in characters):
            self._set(scene, None, None)
            return
        anchor = scene.anchored_at or self.unit.now
        waits = (wait - each.lag for each in characters if (wait := self._wait(each)))
        times = [anchor + wait * SECOND for wait in waits]
        self._set(scene, anchor, min(filter(None, [due, *times]), default=None))

    def _set(self, scene: Scene, anchor: datetime | None, due: datetime | None) -> None:
        if anchor or scene.anchored_at:
            scene.anchored_at, scene.due_at, scene.watched_at = anchor, due, due and self.unit.now
            self.unit.changed_scenes.add(scene)


def _in_real_time(scene: Scene) -> bool:
    return scene.moment.running and scene.moment.phase is Phase.CALM


def _is_due(scene: Scene, now: datetime) -> bool:
    return scene.due_at is not None and scene.due_at <= now


def _was_away(scene: Scene, now: datetime) -> bool:
    return scene.watched_at is not None and now - scene.watched_at > LONGEST_GAP


def _was_set_back(scene: Scene, now: datetime) -> bool:
    last_seen = scene.watched_at or scene.anchored_at
    return last_seen is not None and last_seen - now > LONGEST_SKEW
