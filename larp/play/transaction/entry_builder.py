"""One entry being written, with its steps and its changes to scars."""

import secrets
from dataclasses import replace
from typing import Any

from larp.models import Character, Entry, EntryKind, Member, Moment, Phase, ScarEdit, Scene, Step
from larp.play.transaction.envelope import Envelope
from larp.play.transaction.results import Result, as_stored, result_of
from larp.play.transaction.scar_ledger import ScarLedger
from larp.play.transaction.unit_of_work import UnitOfWork
from rules.commands import Command, Rolled, Timed
from rules.core import codec, holds
from rules.core.system import State
from rules.parts.turns import PassTurn


class EntryBuilder:
    def __init__(self, unit: UnitOfWork, member: Member | None, envelope: Envelope) -> None:
        self.unit, self.member, self.envelope = unit, member, envelope
        self.chronicle, self.system = unit.chronicle, unit.chronicle.system
        self.entry = Entry(
            chronicle=self.chronicle,
            number=unit.next_number(),
            key=envelope.key,
            member=member,
            reason=envelope.reason,
            # A phone's clock may be wrong, but nothing is made after it is received.
            made_at=min(envelope.made_at or unit.now, unit.now),
            received_at=unit.now,
            house=codec.dump(self.chronicle.house),
        )
        self.entry.take_last_position()
        self.steps: list[Step] = []
        self.scars = ScarLedger(self.entry)

    def record(self, kind: EntryKind, summary: str = "", scene: Scene | None = None) -> None:
        """Say what the entry is. One that never does so leaves nothing in the journal."""
        self.entry.kind, self.entry.summary, self.entry.scene = kind, summary, scene
        self.entry.moment_before = scene.stored_moment if scene else None

    def move_on(self, scene: Scene, moment: Moment) -> None:
        scene.moment = moment
        scene.stored_moment = self.entry.moment_after = codec.dump(moment)
        scene.ended_at = self.entry.made_at if moment.phase is Phase.ENDED else None
        self.unit.changed_scenes.add(scene)

    def send(self, character: Character, command: Command) -> None:
        """Ask the rules, and add the step to the end of her history."""
        command = with_luck(replace(command, origin=str(self.entry.uuid)), new_luck())
        outcome = holds.apply(self.system, character.state, command, self.chronicle.house)
        result = result_of(character.state, outcome, command.origin)
        if not (any(result) or self._is_her_own(command)):
            return
        character.places += 1
        step = self.add_step(character, character.places, codec.dump_command(command), result)
        if result.after:
            character.state, character.stored_state = outcome.state, result.after
        if result.stored_scars:
            self.scars.follow_history(character, {step.place: (None, result)}, ScarEdit.Kind.PLAYED)
        if outcome.notes:
            character.last_step = step
        if self.entry.kind == EntryKind.ACT and not isinstance(command, PassTurn):
            # Once a storyteller has acted on her, what came before is not her player's to undo.
            character.own_step = step if self.member and not self.member.is_staff else None
        self.touch(character)

    def _is_her_own(self, command: Command) -> bool:
        """Whether a correction could not read it from what the entry gave to all."""
        if self.entry.to_all is None:
            return True
        if not isinstance(command, Timed):
            return False
        # With turns on, her own luck may have given her the very place that she had.
        return bool(command.held) or (command.ends_round and self.chronicle.keeps_turns)

    def create(self, character: Character, state: State) -> None:
        character.chronicle, character.places = self.chronicle, 1
        self.set_state(character, state)
        self.add_step(character, 1, None, Result(after=character.stored_state))

    def start_as(self, character: Character, state: State) -> None:
        """Change the first state of someone whom this entry has only just created."""
        self.set_state(character, state)
        (made,) = (step for step in self.steps if step.character is character)
        made.after = character.stored_state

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

    def set_state(self, character: Character, state: State) -> None:
        character.state, character.stored_state = state, codec.dump(state)
        self.touch(character)

    def change(self, character: Character, **columns: Any) -> None:
        """Set columns that the rules know nothing of, and journal what they were."""
        for column, value in columns.items():
            before, after = as_stored(getattr(character, column)), as_stored(value)
            if before != after:
                changes = self.entry.changes.setdefault(str(character.uuid), {})
                changes[column] = [changes.get(column, [before])[0], after]
                setattr(character, column, value)
                self.unit.columns.add(column)
        if "scene" in columns:
            character.ran = character.scene.moment.ran if character.scene else 0
        self.touch(character)

    def touch(self, character: Character) -> None:
        self.unit.touched[character.uuid] = character

    def save(self) -> None:
        """Only what has been added since it was last saved."""
        self.unit.save_newcomers()
        if not self.entry.kind:
            return
        self.unit.save_entry(self.entry, self.steps)
        self.scars.save()
        self.unit.scars_changed |= bool(self.scars.edits)
        self.scars = ScarLedger(self.entry)


def new_luck() -> str:
    return secrets.token_hex(8)


def with_luck(command: Command, luck: str) -> Command:
    """A command that has its dice already keeps them."""
    unrolled = isinstance(command, Rolled) and not command.luck
    return replace(command, luck=luck) if unrolled else command  # type: ignore[call-arg]
