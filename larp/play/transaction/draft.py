"""What an operation is handed: its entry, and the chronicle with its clocks caught up."""

from collections.abc import Iterable
from uuid import UUID

from larp.models import Character, EntryKind, Member, Scene
from larp.play.transaction.clock import Clocks
from larp.play.transaction.entry_builder import EntryBuilder
from larp.play.transaction.envelope import Envelope
from larp.security import rights
from larp.security.rights import Right
from rules import Refusal


class Draft(EntryBuilder):
    def __init__(self, clocks: Clocks, member: Member | None, envelope: Envelope) -> None:
        super().__init__(clocks.unit, member, envelope)
        self._clocks = clocks
        # The command now waits for a storyteller; any request has been made, closed or read.
        self.waits = self.waiting_changed = False

    @property
    def by_staff(self) -> bool:
        return rights.holds(self.member, Right.RUN)

    def characters(self, uuids: Iterable[UUID]) -> list[Character]:
        return self._clocks.up_to_date(self.unit.characters(uuids))

    def cast(self, scene: Scene) -> list[Character]:
        return self._clocks.up_to_date(self.unit.cast(scene))

    def scene(self, uuid: UUID) -> Scene | None:
        scene = self.unit.scene(uuid)
        return scene and self._clocks.caught_up(scene)

    def running_scene(self, uuid: UUID | None = None) -> Scene:
        uuid = uuid or self.envelope.scene
        scene = self.scene(uuid) if uuid else None
        if scene is None:
            raise Refusal("That needs a scene.", code="no_scene")
        if scene.ended_at:
            raise Refusal(f"“{scene}” has ended.", code="scene_ended")
        return scene

    def record(self, kind: EntryKind, summary: str = "", scene: Scene | None = None) -> None:
        super().record(kind, summary, scene and self.scene(scene.uuid))

    def new_epoch(self) -> None:
        """For a change outside the journal's own rows, such as to a member or a list."""
        self.unit.new_epoch = True
