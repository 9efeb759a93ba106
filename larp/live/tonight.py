"""The whole night at once: its scenes, who is down, who has come, and all that is open."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from larp.history.endings import Ending, night_endings
from larp.live import fragments
from larp.live.fragments import Rows, Tap, command
from larp.live.questions import approvals, gap_question, question
from larp.live.snapshot import Snapshot
from larp.models import Character, Chronicle, Scene
from larp.play.waiting import acts
from rules.core.display import Description, Prompt, Tone


@dataclass(frozen=True)
class Down:
    character: Character
    description: Description
    hindrance: str


@dataclass(frozen=True)
class Running:
    scene: Scene
    when: str
    size: int
    down: list[Down]
    minor_npcs_down: int


class Tonight:
    def __init__(self, chronicle: Chronicle) -> None:
        self.chronicle, self._snapshot = chronicle, Snapshot(chronicle)
        self._snapshot.read_everyone()
        self.everyone = sorted(self._snapshot.characters.values(), key=lambda c: c.name.casefold())

    @cached_property
    def running(self) -> list[Running]:
        casts = defaultdict(list)
        for character in self.everyone:
            casts[character.scene_id].append(character)
        return [self._running(scene, casts[scene.pk]) for scene in self._snapshot.scenes.values()]

    @cached_property
    def played(self) -> list[Character]:
        return [each for each in self.everyone if not each.npc]

    @cached_property
    def here(self) -> list[Character]:
        return [each for each in self.played if each.here]

    @cached_property
    def guests(self) -> list[Character]:
        return [each for each in self.everyone if each.guest]

    @cached_property
    def dying(self) -> list[Character]:
        """With nothing asked yet, so that no question lists them."""
        asked = {character for character, prompt in self._prompts if prompt.urgent}
        return [c for c in self.everyone if self._describe(c).dying and c not in asked]

    @cached_property
    def open(self) -> Rows:
        """The most pressing first."""
        return self.urgent | self.owed_scars | self.other_questions | self.leftovers

    @cached_property
    def urgent(self) -> Rows:
        scenes = self._snapshot.scenes.values()
        gaps = (gap_question(scene, on_its_board=False) for scene in scenes)
        return {id: html for each in gaps for id, html in each.items()} | self._asked["urgent"]

    @property
    def owed_scars(self) -> Rows:
        return self._asked["scars"]

    @cached_property
    def other_questions(self) -> Rows:
        return self._asked["others"] | approvals(self._snapshot.requests)

    @property
    def leftovers(self) -> Rows:
        return self._asked["leftovers"]

    @property
    def settling_leftovers(self) -> Tap | None:
        if (leftovers := self.chronicle.system.controls.leftovers) is None:
            return None
        asked = {c.uuid: None for c, prompt in self._prompts if self._group(prompt) == "leftovers"}
        return Tap(leftovers.label, command("settle_leftovers", target=list(asked)))

    @cached_property
    def endings(self) -> list[Ending]:
        """What ending the night, and every running scene, would do."""
        last_scene = self.chronicle.system.time.last_scene
        running = {str(scene.uuid) for scene in self._snapshot.scenes.values()}
        in_scenes = {c for c in self.everyone if c.scene_id or last_scene(c.state) in running}
        return night_endings(self.everyone, in_scenes)

    @property
    def asked_once_scenes_end(self) -> list[Character]:
        return [each.character for each in self.endings if each.needs_settling]

    def _running(self, scene: Scene, cast: list[Character]) -> Running:
        down = list(self._down(cast))
        named = [each for each in down if not each.character.minor]
        counting = any(self._describe(each).counts_rounds for each in cast)
        when = fragments.round_and_phase(scene.moment, self.chronicle.system, counting)
        named.sort(key=lambda each: (each.description.dead, not each.description.dying))
        return Running(
            scene, ", ".join(filter(None, when)), len(cast), named, len(down) - len(named)
        )

    def _down(self, cast: list[Character]) -> Iterator[Down]:
        for character in cast:
            description = self._describe(character)
            hindrance = self.chronicle.system.hindrance(character.state)
            if hindrance or description.tone is Tone.GRAVE:
                shorter, longer = sorted((hindrance, description.headline.casefold()), key=len)
                said = shorter in longer or description.dying
                yield Down(character, description, "" if said else hindrance)

    def _describe(self, character: Character) -> Description:
        return self._snapshot.describe(character, staff=True)

    @cached_property
    def _prompts(self) -> list[tuple[Character, Prompt]]:
        return [
            (c, prompt) for c in self.everyone for prompt in self._describe(c).prompts if prompt.id
        ]

    @cached_property
    def _asked(self) -> dict[str, Rows]:
        groups: dict[str, Rows] = defaultdict(dict)
        scenes = self._snapshot.scenes
        for character, prompt in self._prompts:
            where = str(scenes.get(character.scene_id or 0, "")) if len(scenes) > 1 else ""
            asked = question(self._snapshot, character, prompt, staff=True, where=where)
            groups[self._group(prompt)] |= asked
        return groups

    def _group(self, prompt: Prompt) -> str:
        if prompt.urgent:
            return "urgent"
        if prompt.owed_scar:
            return "scars"
        return "leftovers" if acts.is_leftover(self.chronicle, prompt) else "others"
