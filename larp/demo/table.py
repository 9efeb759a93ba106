"""Playing a demo chronicle through the write path."""

from datetime import datetime
from functools import partial
from typing import Any

from larp.models import Character, Member, Reveal, Scene
from larp.play.commands import applying, powers
from larp.play.roster import character_edits
from larp.play.scars import scar_edits
from larp.play.scenes import cast, lifecycle, lineup, turns
from larp.play.scenes.disguises import Shown
from larp.play.transaction.envelope import Envelope
from larp.play.transaction.execute import Operation, execute
from rules.commands import Command
from rules.core import codec


class Table:
    def __init__(self, member: Member) -> None:
        self.member, self.chronicle = member, member.chronicle
        self.scene: Scene | None = None
        self.when: datetime | None = None

    def write(self, operation: Operation, **envelope: Any) -> None:
        scene = self.scene.uuid if self.scene else None
        execute(
            Envelope(self.chronicle.pk, self.member.pk, scene=scene, made_at=self.when, **envelope),
            operation,
        )

    def create(self, sheets: dict[str, dict[str, Any]], **columns: Any) -> None:
        new_state = self.chronicle.system.new_state
        newcomers = [
            character_edits.Newcomer(name, new_state(sheets[name]), **columns) for name in sheets
        ]
        self.write(partial(character_edits.create, newcomers=newcomers))

    def add_minor_npcs(self, name: str, count: int, **sheet: Any) -> None:
        shown = Shown()
        self.write(partial(cast.add_minor_npcs, name=name, count=count, sheet=sheet, shown=shown))

    def find(self, name: str) -> Character:
        return self.chronicle.characters.get(name=name)

    def do(self, name: str, *commands: Command) -> None:
        uuid = self.find(name).uuid
        for command in commands:
            self.write(lambda draft, c=command: applying.apply(draft, draft.characters([uuid]), c))  # type: ignore[misc]

    def use(self, name: str, power: str) -> None:
        kind = self.chronicle.system.powers
        item = powers.finder(self.chronicle)(self.find(name).state, power)
        assert kind
        assert item
        self.do(name, codec.build(kind.command, powers.values(kind, item)))

    def pass_turns_until(self, name: str) -> None:
        self.chronicle.refresh_from_db()
        seat, cast = str(self.find(name).seat), self.chronicle.characters.filter(scene=self.scene)
        while (up := lineup.order_of(cast.all()).up) and not up.has(seat):
            self.write(partial(turns.end, slot_id=up.id))

    def start(self, name: str, *names: str) -> None:
        self.write(partial(lifecycle.start_scene, name=name))
        self.scene = self.chronicle.scenes.get(name=name)
        self.add(Shown(Reveal.WORDS), *names)

    def add(self, shown: Shown, *names: str) -> None:
        self.write(partial(cast.add, uuids=[self.find(name).uuid for name in names], shown=shown))

    def name_newest_scar(self, name: str, description: str) -> None:
        uuid = self.chronicle.scars.latest("id").uuid
        self.write(
            partial(scar_edits.amend, uuid=uuid, columns={"name": name, "description": description})
        )
