"""The scenes' game clocks. Each stores an anchor and a due time, and needs no process of its own.

Real time goes into a character's state only when she is touched, or something of hers falls due.
"""

from dataclasses import replace
from datetime import datetime, timedelta

from larp.models import Character, EntryKind, Phase, Scene
from larp.play.books import Books
from larp.play.envelope import Envelope
from larp.play.writing import Writing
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


def needs_settling(scene: Scene, now: datetime) -> bool:
    return _is_due(scene, now) or _was_away(scene, now) or _was_set_back(scene, now)


class Clocks:
    """For one write. A scene that the write never reaches is left as it is."""

    def __init__(self, books: Books) -> None:
        self.books = books
        self._system, self._house = books.chronicle.system, books.chronicle.house
        # Made now, so that each is numbered ahead of the deed.
        self._writings = {
            scene.pk: Writing(books, None, Envelope(books.chronicle.pk, None))
            for scene in books.scenes.values()
            if scene.moment.phase is Phase.CALM
        }
        self._reached: set[Scene] = set()
        self._to_rewind: set[Scene] = set()

    @property
    def writings(self) -> list[Writing]:
        return list(self._writings.values())

    def caught_up(self, scene: Scene) -> Scene:
        """With the real time since its anchor, and all that fell due in it."""
        if scene not in self._reached and scene.pk in self._writings:
            self._reached.add(scene)
            self._catch_up(scene, self._writings[scene.pk])
        return scene

    def settled(self, characters: list[Character]) -> list[Character]:
        for scene in dict.fromkeys(each.scene for each in characters if each.scene):
            self.caught_up(scene)
            self._settle(scene, [each for each in characters if each.scene == scene and each.lag])
        return characters

    def wind(self, deed: Writing) -> None:
        """Once the characters are saved: set the anchor and due time of each scene concerned."""
        books, holds_clock = self.books, self._system.holds_clock
        for scene in books.scenes.values():
            touched = [each for each in books.touched.values() if each.scene == scene]
            moved_on = deed.entry.scene == scene and deed.entry.moment_after
            if not _in_real_time(scene):
                self._set(scene, None, None)
            elif books.new_epoch or moved_on or scene in self._to_rewind:
                self._wind(scene, books.cast(scene), None)
            elif scene.anchored_at and scene in self._reached:
                self._wind(scene, touched, scene.due_at)
            elif any(holds_clock(books.found[each.uuid]) for each in touched):
                self._wind(scene, books.cast(scene), None)

    def _catch_up(self, scene: Scene, writing: Writing) -> None:
        now, moment, summary = self.books.now, scene.moment, ""
        until, seconds = now, 0
        if scene.anchored_at:
            if _was_away(scene, now) or _was_set_back(scene, now):
                until = scene.watched_at or scene.anchored_at
            seconds = max(min((until - scene.anchored_at) // SECOND, LONGEST_WAIT), 0)
        if _was_away(scene, now):
            gap = min((now - until) // SECOND, LONGEST_WAIT)
            moment = replace(moment, running=False, gap=gap)
            summary = f"Scarbook was away for {span(gap)}, so the clock paused."
        cast = self.books.cast(scene) if needs_settling(scene, now) else []
        due = [each for each in cast if 0 < self._wait(each) <= each.lag + seconds]
        for each in due:
            lagged = holds.until_held(self._system, each.state, self._house, each.lag + seconds)
            seconds = max(lagged - each.lag, 0)
        if needs_settling(scene, now):
            self._to_rewind.add(scene)
        if scene.anchored_at:
            # By whole seconds, so that a deadline keeps its wall time however often this is done.
            scene.anchored_at = now if until > now else scene.anchored_at + seconds * SECOND

        writing.record(EntryKind.CLOCK, summary, scene)
        writing.entry.to_all = codec.dump_command(
            PassTime(seconds, by_clock=True, origin=str(writing.entry.uuid))
        )
        if seconds or summary:
            later = replace(moment, clock=moment.clock + seconds, ran=moment.ran + seconds)
            writing.move_on(scene, later)
            writing.save()
        self._settle(scene, [each for each in due if self._wait(each) <= each.lag])

    def _settle(self, scene: Scene, lagging: list[Character]) -> None:
        writing = self._writings.get(scene.pk)
        for character in lagging:
            seconds, character.ran = min(character.lag, LONGEST_WAIT), scene.moment.ran
            if writing and self._wait(character):
                writing.send(character, PassTime(seconds, by_clock=True))
        if writing and writing.steps:
            writing.save()

    def _wait(self, character: Character) -> int:
        """Seconds from her state until it must next be settled, or 0 if it never need be."""
        return min(self._system.next_change(character.state, self._house) or 0, LONGEST_LAG)

    def _wind(self, scene: Scene, characters: list[Character], due: datetime | None) -> None:
        """`due` is the earliest time for the rest of the cast."""
        if any(self._system.holds_clock(each.state) for each in characters):
            self._set(scene, None, None)
            return
        anchor = scene.anchored_at or self.books.now
        waits = (wait - each.lag for each in characters if (wait := self._wait(each)))
        times = [anchor + wait * SECOND for wait in waits]
        self._set(scene, anchor, min(filter(None, [due, *times]), default=None))

    def _set(self, scene: Scene, anchor: datetime | None, due: datetime | None) -> None:
        if anchor or scene.anchored_at:
            scene.anchored_at, scene.due_at, scene.watched_at = anchor, due, due and self.books.now
            self.books.changed_scenes.add(scene)


def _in_real_time(scene: Scene) -> bool:
    return scene.moment.running and scene.moment.phase is Phase.CALM


def _is_due(scene: Scene, now: datetime) -> bool:
    return scene.due_at is not None and scene.due_at <= now


def _was_away(scene: Scene, now: datetime) -> bool:
    return scene.watched_at is not None and now - scene.watched_at > LONGEST_GAP


def _was_set_back(scene: Scene, now: datetime) -> bool:
    last_seen = scene.watched_at or scene.anchored_at
    return last_seen is not None and last_seen - now > LONGEST_SKEW
