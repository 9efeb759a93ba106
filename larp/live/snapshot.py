"""What the open screens of one chronicle show, read in a fixed number of queries."""

from collections.abc import Callable, Collection, Hashable
from dataclasses import dataclass, field
from typing import Any, TypeVar

from django.db.models import Q

from larp.live import journal
from larp.models import BattleScar, Character, Chronicle, Scene, Step, WaitingCommand

JOURNAL_LINES = 12

T = TypeVar("T")


@dataclass
class Snapshot:
    chronicle: Chronicle
    board_ids: frozenset[int]
    sheet_ids: frozenset[int]
    scenes: dict[int, Scene] = field(default_factory=dict)
    characters: dict[int, Character] = field(default_factory=dict)
    waiting: list[WaitingCommand] = field(default_factory=list)
    journals: dict[int, list[journal.Line]] = field(default_factory=dict)
    # For sheets, by character: her scars, and the steps that she points to.
    scars: dict[int, list[BattleScar]] = field(default_factory=dict)
    steps: dict[int, dict[int | None, Step]] = field(default_factory=dict)
    _remembered: dict[Hashable, tuple[Hashable, Any]] = field(default_factory=dict)

    @classmethod
    def read(
        cls, chronicle: Chronicle, boards: Collection[int] = (), sheets: Collection[int] = ()
    ) -> "Snapshot":
        snapshot = cls(chronicle, frozenset(boards), frozenset(sheets))
        snapshot._read_since(None)
        return snapshot

    def catch_up(self, revision: int) -> None:
        """Read only what has changed. It holds within an epoch, while casts stay the same."""
        since, self.chronicle.revision = self.chronicle.revision, revision
        self._read_since(since)

    def cast(self, scene_id: int) -> list[Character]:
        cast = (each for each in self.characters.values() if each.scene_id == scene_id)
        return sorted(cast, key=lambda character: (character.position, character.pk))

    def remember(self, slot: Hashable, stamp: Hashable, build: Callable[[], T]) -> T:
        """Build again only when the stamp changes."""
        if slot not in self._remembered or self._remembered[slot][0] != stamp:
            self._remembered[slot] = stamp, build()
        built: T = self._remembered[slot][1]
        return built

    def _read_since(self, since: int | None) -> None:
        chronicle = self.chronicle
        running = chronicle.scenes.filter(Q(ended_at=None) | Q(pk__in=self.board_ids))
        self.scenes = {scene.pk: scene for scene in running}

        if since is None:
            near = Character.objects.filter(pk__in=self.sheet_ids).values("scene")
            wanted = Q(scene__in=self.board_ids) | Q(scene__in=near) | Q(pk__in=self.sheet_ids)
            changed = list(chronicle.characters.filter(wanted).select_related("player"))
        else:
            newer = chronicle.characters.filter(revision__gt=since).select_related("player")
            changed = [each for each in newer if each.pk in self.characters]
        self.characters |= {character.pk: character for character in changed}

        waiting = chronicle.waiting.filter(status=WaitingCommand.Status.WAITING)
        self.waiting = list(waiting.prefetch_related("asker", "target").order_by("id"))
        self._read_sheets([each for each in changed if each.pk in self.sheet_ids])
        for scene_id in self.board_ids:
            self._read_journal(self.scenes[scene_id], since)

    def _read_sheets(self, characters: list[Character]) -> None:
        if not characters:
            return
        for character in characters:
            self.scars[character.pk], self.steps[character.pk] = [], {}
        for scar in self.chronicle.scars.filter(character__in=characters, vanished=False):
            self.scars[scar.character_id].append(scar)
        ids = [pk for each in characters for pk in (each.last_step_id, each.own_step_id) if pk]
        steps = Step.objects.filter(pk__in=ids).select_related("entry")
        for step in steps.only("character_id", "void", "stored_notes", "entry__uuid"):
            self.steps[step.character_id][step.pk] = step

    def _read_journal(self, scene: Scene, since: int | None) -> None:
        # Bounded above as well, so that an entry that lands meanwhile is not read twice.
        entries = journal.of_scene(scene).filter(number__lte=self.chronicle.revision)
        newer = list(entries.filter(number__gt=since or 0)[:JOURNAL_LINES])
        lines = journal.lines(self.chronicle, newer, fresh=since is not None)
        self.journals[scene.pk] = (lines + self.journals.get(scene.pk, []))[:JOURNAL_LINES]
