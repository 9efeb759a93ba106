"""One chronicle under its lock: the rows that a write has read, and which of them it changed."""

from collections.abc import Iterable
from typing import Any
from uuid import UUID

from django.utils import timezone

from larp.models import Card, Character, Chronicle, Entry, Member, Scene, Step
from larp.play.transaction.raw_sql import update_rows
from larp.text.names import natural
from rules import Refusal

STEPPED = (
    "stored_state", "places", "ran", "revision", "last_step", "own_step", "last_hit", "blows",
    "stored_declaration",
)  # fmt: skip
SCENE_COLUMNS = ("stored_moment", "ended_at", "anchored_at", "due_at", "watched_at")


class UnitOfWork:
    """Each row has one object here, whoever asks for it."""

    def __init__(self, chronicle_id: int) -> None:
        """It takes the lock."""
        self.chronicle = Chronicle.objects.select_for_update(no_key=True).get(pk=chronicle_id)
        self.since, self.now = self.chronicle.revision, timezone.now()
        self.scenes = {scene.pk: scene for scene in self.chronicle.scenes.filter(ended_at=None)}
        self._were_running = set(self.scenes)
        self.changed_scenes: set[Scene] = set()
        # Each character's state as the write found it, and those whom it has changed since.
        self.found: dict[UUID, Any] = {}
        self.touched: dict[UUID, Character] = {}
        self.columns = set(STEPPED)
        # Every open screen is to be authorised and drawn afresh.
        self.new_epoch = False
        self.scars_changed = False
        self._characters: dict[UUID, Character] = {}

    def next_number(self) -> int:
        self.chronicle.revision += 1
        return self.chronicle.revision

    def member(self, member_id: int) -> Member:
        return self.chronicle.members.get(pk=member_id)

    def scene(self, uuid: UUID) -> Scene | None:
        known = next((scene for scene in self.scenes.values() if scene.uuid == uuid), None)
        if known is None and (known := self.chronicle.scenes.filter(uuid=uuid).first()):
            self.scenes[known.pk] = known
        return known

    def has_begun(self, scene: Scene) -> bool:
        """Whether this write has started it, or undone its end."""
        return not scene.ended_at and scene.pk not in self._were_running

    def characters(self, uuids: Iterable[UUID]) -> list[Character]:
        wanted = set(uuids)
        if unread := wanted - self._characters.keys():
            self._keep(self.chronicle.characters.filter(uuid__in=unread))
        if wanted - self._characters.keys():
            raise Refusal("That character is not in this chronicle.", code="not_found")
        found = (self._characters[uuid] for uuid in wanted)
        return sorted(found, key=lambda each: (each.position, natural(each.name), each.pk))

    def cast(self, scene: Scene) -> list[Character]:
        return self._keep(self.chronicle.characters.filter(scene=scene).order_by("position"))

    def save_newcomers(self) -> None:
        born = [character for character in self.touched.values() if character.pk is None]
        Character.objects.bulk_create(born)
        Card.objects.bulk_create(Card(character=each) for each in born if not each.minor)

    def save_entry(self, entry: Entry, steps: list[Step]) -> None:
        """Whatever of it is not saved yet."""
        Entry.objects.bulk_create([entry] if entry.pk is None else [])
        unsaved = [step for step in steps if step.pk is None]
        for step in unsaved:
            step.entry, step.source_id = entry, step.source_id or entry.pk
        Step.objects.bulk_create(unsaved)

    def save_characters(self) -> None:
        for character in self.touched.values():
            character.revision = self.chronicle.revision
        update_rows(list(self.touched.values()), sorted(self.columns))

    def close(self) -> None:
        if self.new_epoch:
            self.chronicle.epoch = self.chronicle.revision
        update_rows(list(self.changed_scenes), SCENE_COLUMNS)
        update_rows([self.chronicle], ["revision", "epoch"])

    def _keep(self, rows: Iterable[Character]) -> list[Character]:
        kept = []
        for row in rows:
            if row.uuid not in self._characters:
                if row.scene_id:
                    row.scene = self.scenes.get(row.scene_id) or row.scene
                self._characters[row.uuid], self.found[row.uuid] = row, row.state
            kept.append(self._characters[row.uuid])
        return kept
