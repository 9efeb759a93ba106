"""The entry being written, under the chronicle's lock."""

import secrets
from collections.abc import Iterable
from dataclasses import replace
from typing import Any
from uuid import UUID

from django.utils import timezone

from larp.models import (
    Card,
    Character,
    Chronicle,
    Entry,
    EntryKind,
    Member,
    Moment,
    Phase,
    ScarEdit,
    Scene,
    Step,
)
from larp.models.direct import insert_rows, update_rows
from larp.play.envelope import Envelope
from larp.play.results import Result, result_of
from larp.play.scar_ledger import ScarLedger
from rules import Refusal, codec
from rules.commands import Command, Rolled


class Forbidden(Refusal):
    """Refused because of who asks."""

    @classmethod
    def to_players(cls, chronicle: Chronicle, deed: str = "do that") -> "Forbidden":
        return cls(f"Only a {chronicle.words.storyteller} can {deed}.")


class Draft:
    def __init__(
        self,
        chronicle: Chronicle,
        member: Member | None,
        envelope: Envelope,
        read: Iterable[Character] = (),
    ) -> None:
        self.chronicle = chronicle
        self.system = chronicle.system
        self.member = member
        self.envelope = envelope
        # Those that it has read or changed, by id. Each row has one object here.
        self.scenes: dict[int, Scene] = {}
        self._read: dict[UUID, Character] = {}
        self._keep(read)
        now = timezone.now()
        self.entry = Entry(
            chronicle=chronicle,
            number=chronicle.revision,
            key=envelope.key,
            member=member,
            reason=envelope.reason,
            # A phone's clock may be wrong, but nothing is made after it is received.
            made_at=min(envelope.made_at or now, now),
            received_at=now,
            house=chronicle.stored_house,
        )
        self.entry.take_last_position()
        self.steps: list[Step] = []
        self.scars = ScarLedger(self.entry)
        self.waits = self.waiting_changed = False
        self._touched: dict[UUID, Character] = {}
        self._columns = {"stored_state", "places", "revision", "last_step", "own_step", "last_hit"}

    @property
    def touched(self) -> list[Character]:
        return list(self._touched.values())

    @property
    def by_staff(self) -> bool:
        return self.member is None or self.member.is_staff

    def need_staff(self) -> None:
        if not self.by_staff:
            raise Forbidden.to_players(self.chronicle)

    def need_admin(self) -> None:
        if self.member and not self.member.is_admin:
            raise Forbidden("Only an admin can do that.")

    def characters(self, uuids: Iterable[UUID]) -> list[Character]:
        wanted = set(uuids)
        if unread := wanted - self._read.keys():
            self._keep(self.chronicle.characters.filter(uuid__in=unread).select_related("scene"))
        if wanted - self._read.keys():
            raise Refusal("That character is not in this chronicle.")
        found = (self._read[uuid] for uuid in wanted)
        return sorted(found, key=lambda character: (character.position, character.name))

    def cast(self, scene: Scene) -> list[Character]:
        self.scenes.setdefault(scene.pk, scene)
        return self._keep(self.chronicle.characters.filter(scene=scene).order_by("position"))

    def scene(self, uuid: UUID) -> Scene | None:
        known = next((scene for scene in self.scenes.values() if scene.uuid == uuid), None)
        if known is None and (known := self.chronicle.scenes.filter(uuid=uuid).first()):
            self.scenes[known.pk] = known
        return known

    def _keep(self, rows: Iterable[Character]) -> list[Character]:
        kept = []
        for row in rows:
            if row.scene_id:
                row.scene = self.scenes[row.scene_id] = self.scenes.get(row.scene_id) or row.scene  # type: ignore[assignment]
            kept.append(self._read.setdefault(row.uuid, row))
        return kept

    def running_scene(self, uuid: UUID | None = None) -> Scene:
        uuid = uuid or self.envelope.scene
        scene = self.scene(uuid) if uuid else None
        if scene is None:
            raise Refusal("That needs a scene.")
        if scene.ended_at:
            raise Refusal(f"“{scene}” has ended.")
        return scene

    def record(self, kind: EntryKind, summary: str = "", scene: Scene | None = None) -> None:
        """Say what the entry is. A draft that never does so leaves no entry in the journal."""
        self.entry.kind, self.entry.summary, self.entry.scene = kind, summary, scene
        self.entry.moment_before = scene.stored_moment if scene else None
        if scene:
            self.scenes.setdefault(scene.pk, scene)

    def new_epoch(self) -> None:
        """Have every open screen authorised and drawn afresh."""
        self.chronicle.epoch = self.chronicle.revision

    def move_on(self, scene: Scene, moment: Moment) -> None:
        scene.moment, self.scenes[scene.pk] = moment, scene
        scene.stored_moment = self.entry.moment_after = codec.dump(moment)
        scene.ended_at = self.entry.made_at if moment.phase is Phase.ENDED else None
        scene.save(update_fields=["stored_moment", "ended_at"])

    def send(self, character: Character, command: Command) -> None:
        """Ask the rules, and add the step to the end of her history."""
        command = with_luck(replace(command, origin=str(self.entry.uuid)), secrets.token_hex(8))
        outcome = self.system.apply(character.state, command, self.chronicle.house)
        character.places += 1
        result = result_of(character.state, outcome, command.origin)
        step = self.add_step(character, character.places, codec.dump_command(command), result)
        if result.after:
            character.state, character.stored_state = outcome.state, result.after
        if any(result) or self.entry.kind == EntryKind.ACT:
            self.touch(character)
        else:
            # Only her count of places has changed, so no screen need draw her again.
            self._touched[character.uuid] = character
        if result.stored_scars:
            self.scars.settle(character, {step.place: (None, result)}, ScarEdit.Kind.PLAYED)
        if outcome.notes:
            character.last_step = step
        if self.entry.kind == EntryKind.ACT:
            # Once a storyteller has acted on her, what came before is not her player's to undo.
            character.own_step = None if self.by_staff else step

    def create(self, character: Character, state: Any) -> None:
        character.chronicle, character.places = self.chronicle, 1
        self.set_state(character, state)
        self.add_step(character, 1, None, Result(after=character.stored_state))

    def add_step(
        self,
        character: Character,
        place: int,
        command: Any,
        result: Result,
        source: int | None = None,
    ) -> Step:
        """`source` is the id of the entry that gave the command, if it was an earlier one."""
        step = Step(character=character, place=place, command=command, **result._asdict())
        if source:
            step.source_id = source
        self.steps.append(step)
        return step

    def set_state(self, character: Character, state: Any) -> None:
        character.state, character.stored_state = state, codec.dump(state)
        self.touch(character)

    def change(self, character: Character, **columns: Any) -> None:
        """Set columns that the rules know nothing of, and journal what they were."""
        for column, value in columns.items():
            before, after = _stored(getattr(character, column)), _stored(value)
            if before != after:
                self.entry.changes.setdefault(str(character.uuid), {})[column] = [before, after]
                setattr(character, column, value)
                self._columns.add(column)
        self.touch(character)

    def touch(self, character: Character) -> None:
        character.revision = self.chronicle.revision
        self._touched[character.uuid] = character

    def save(self) -> Entry | None:
        if self.chronicle.epoch == self.chronicle.revision:
            self.chronicle.save(update_fields=["epoch"])
        born = [character for character in self.touched if character.pk is None]
        insert_rows(born)
        insert_rows([Card(character=each) for each in born if not each.minor])
        if self.entry.kind:
            insert_rows([self.entry])
            for step in self.steps:
                step.entry, step.source_id = self.entry, step.source_id or self.entry.pk
            insert_rows(self.steps)
            self.scars.save()
        update_rows(self.touched, sorted(self._columns))
        return self.entry if self.entry.kind else None


def with_luck(command: Command, luck: str) -> Command:
    """A command that has its dice already keeps them."""
    unrolled = isinstance(command, Rolled) and not command.luck
    return replace(command, luck=luck) if unrolled else command  # type: ignore[call-arg]


def _stored(value: Any) -> Any:
    if isinstance(value, Member | Scene):
        return str(value.uuid)
    return str(value) if isinstance(value, UUID) else value
