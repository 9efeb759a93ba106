"""What the open screens of one chronicle show, read in a fixed number of queries."""

from collections.abc import Callable, Collection, Hashable
from typing import Any, TypeVar

from django.db.models import Q

from larp.live.countdowns import Clock
from larp.models import BattleScar, Character, Chronicle, EntryKind, Scene, Step, WaitingCommand
from larp.play.draft import Draft
from larp.record import journal
from rules.display import Description

JOURNAL_LINES = 12
# So that the clock's lines never push the last entry, and its Undo, off the board.
CLOCK_LINES = 2

T = TypeVar("T")


class Snapshot:
    def __init__(
        self, chronicle: Chronicle, boards: Collection[int] = (), sheets: Collection[int] = ()
    ) -> None:
        """`boards` are the ids of scenes, and `sheets` those of characters."""
        self.chronicle = chronicle
        self.sheets = frozenset(sheets)
        self._remembered: dict[Hashable, tuple[Hashable, Any]] = {}

        scenes = chronicle.scenes.filter(Q(ended_at=None) | Q(pk__in=boards))
        self.scenes = {scene.pk: scene for scene in scenes}
        near = Character.objects.filter(pk__in=sheets).values("scene")
        shown = chronicle.characters.filter(
            Q(scene__in=boards) | Q(scene__in=near) | Q(pk__in=sheets)
        )
        self.characters = {each.pk: each for each in shown.select_related("player")}
        self.players = {each.player_id: each.player for each in self.characters.values()}
        # The steps that the sheets point to.
        ids = [pk for c in self.characters.values() for pk in (c.last_step_id, c.own_step_id) if pk]
        steps = Step.objects.filter(pk__in=ids, character__in=sheets).select_related("entry")
        self.steps = {s.pk: s for s in steps.only("void", "edit", "stored_notes", "entry__uuid")}
        self.journals = {}
        for scene_id in boards:
            # Bounded, so that an entry that lands meanwhile is not added twice.
            entries = journal.of_scene(self.scenes[scene_id]).filter(number__lte=chronicle.revision)
            newest = list(entries[:JOURNAL_LINES])
            if any(entry.kind == EntryKind.CLOCK for entry in newest[CLOCK_LINES:]):
                newest += entries.exclude(kind=EntryKind.CLOCK)[:JOURNAL_LINES]
            lines = journal.Reader(chronicle).lines(list(dict.fromkeys(newest)))
            self.journals[scene_id] = _trimmed(lines)
        self._read_waiting()
        self._read_scars()

    def follow(self, draft: Draft) -> None:
        """Take in the very next write without reading it back. Anything else needs a new read."""
        written = draft.chronicle
        if (written.revision, written.epoch) != (self.chronicle.revision + 1, self.chronicle.epoch):
            return
        self.chronicle.revision = written.revision
        entry = draft.entry
        for character in draft.touched:
            if was := self.characters.get(character.pk):
                self.characters[character.pk] = character
                for pk in {was.last_step_id, was.own_step_id} - {
                    character.last_step_id,
                    character.own_step_id,
                }:
                    self.steps.pop(pk or 0, None)
        self.steps |= {
            step.pk: step
            for step in draft.steps
            if step.character_id in self.sheets
            and step.pk in (step.character.last_step_id, step.character.own_step_id)
        }
        self.scenes |= draft.scenes
        if entry.kind and entry.scene_id in self.journals:
            line = journal.Reader(self.chronicle).fresh_line(entry, draft.steps)
            if line.summary or line.tellings or not line.by_clock:
                self.journals[entry.scene_id] = _trimmed([line, *self.journals[entry.scene_id]])
        if draft.waiting_changed:
            self._read_waiting()
        if draft.scars.edits:
            self._read_scars()

    def cast(self, scene_id: int) -> list[Character]:
        cast = (each for each in self.characters.values() if each.scene_id == scene_id)
        return sorted(cast, key=lambda character: (character.position, character.pk))

    def clock(self, scene: Scene | None) -> Clock:
        return Clock.of(scene, self.chronicle.time_zone)

    def describe(self, character: Character, *, staff: bool) -> Description:
        scene = self.scenes.get(character.scene_id or 0)
        round = scene.moment.round if scene else None
        return self.remember(
            ("description", character.pk, staff),
            (character.revision, round),
            lambda: character.describe(staff=staff, round=round),
        )

    def remember(self, slot: Hashable, stamp: Hashable, build: Callable[[], T]) -> T:
        """Build again only when the stamp changes."""
        kept = self._remembered.get(slot)
        if kept is None or kept[0] != stamp:
            kept = self._remembered[slot] = stamp, build()
        built: T = kept[1]
        return built

    def _read_waiting(self) -> None:
        shown = self.chronicle.waiting.filter(
            Q(status=WaitingCommand.Status.WAITING) | Q(unread=True)
        )
        self.requests = list(shown.select_related("asker", "target", "member").order_by("id"))

    def _read_scars(self) -> None:
        self.scars: dict[int, list[BattleScar]] = {pk: [] for pk in self.sheets}
        scars = (
            self.chronicle.scars.standing()
            .filter(character__in=self.sheets)
            .select_related("scene")
        )
        for scar in scars.order_by("gained_at", "id"):
            self.scars[scar.character_id].append(scar)


def _trimmed(lines: list[journal.Line]) -> list[journal.Line]:
    older_by_clock = [line for line in lines if line.by_clock][CLOCK_LINES:]
    return [line for line in lines if line not in older_by_clock][:JOURNAL_LINES]
