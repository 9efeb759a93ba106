"""The whole night at once: its scenes, who is down, and all that is open."""

from collections import defaultdict
from dataclasses import dataclass
from functools import cached_property, partial

from larp.history.endings import Ending, endings, night_endings
from larp.live import fragments
from larp.live.fragments import Rows, Tap, command
from larp.live.questions import approvals, gap_question, question
from larp.live.snapshot import Snapshot
from larp.models import Character, Scene
from larp.play.commands import leftovers
from larp.text.names import SortKey, natural
from rules.core.display import Prompt, Tone


@dataclass(frozen=True)
class Down:
    name: str
    tone: Tone
    how: str


@dataclass(frozen=True)
class Running:
    scene: Scene
    when: str
    size: int
    down: tuple[Down, ...]
    minor_npcs_down: int


@dataclass(frozen=True)
class _Concern:
    """What the night has to show of one character."""

    character: Character
    down: Down | None
    dying: bool
    dead: bool
    counts_rounds: bool
    # Her open questions, by group.
    asked: dict[str, Rows]


class Tonight:
    """With a snapshot that is kept, it describes again only those who have changed."""

    def __init__(self, snapshot: Snapshot) -> None:
        snapshot.read_everyone()
        self.chronicle, self._snapshot = snapshot.chronicle, snapshot
        self._scenes = [each for _, each in sorted(snapshot.scenes.items()) if not each.ended_at]

    @cached_property
    def running(self) -> list[Running]:
        return [self._running(scene) for scene in self._scenes]

    @cached_property
    def guests(self) -> list[Character]:
        return [each for each in self._snapshot.roster() if each.guest]

    @cached_property
    def dying(self) -> list[Character]:
        """With nothing asked yet, so that no question lists them."""
        return [c.character for c in self._pressing if c.dying and "urgent" not in c.asked]

    @cached_property
    def open(self) -> Rows:
        """The most pressing first."""
        return self.urgent | self.owed_scars | self.other_questions | self.leftovers

    @cached_property
    def urgent(self) -> Rows:
        gaps = (gap_question(scene, on_its_board=False) for scene in self._scenes)
        return {id: html for each in gaps for id, html in each.items()} | self._asked("urgent")

    @cached_property
    def owed_scars(self) -> Rows:
        return self._asked("scars")

    @cached_property
    def other_questions(self) -> Rows:
        return self._asked("others") | approvals(self._snapshot.requests)

    @cached_property
    def leftovers(self) -> Rows:
        return self._asked("leftovers")

    @property
    def settling_leftovers(self) -> Tap | None:
        if (leftovers := self.chronicle.system.controls.leftovers) is None:
            return None
        asked = [each.character.uuid for each in self._pressing if "leftovers" in each.asked]
        return Tap(leftovers.label, command("settle_leftovers", target=asked))

    @cached_property
    def endings(self) -> list[Ending]:
        """What ending the night, and every running scene, would do."""
        return night_endings(self._snapshot.roster(), set(self._in_scenes))

    @property
    def all_clear(self) -> bool:
        return not (self.open or self.dying or any(each.needs_settling for each in self.endings))

    @cached_property
    def asked_once_scenes_end(self) -> list[Character]:
        return [each.character for each in endings(self._in_scenes) if each.needs_settling]

    @cached_property
    def _in_scenes(self) -> list[Character]:
        """With those who have left one that is still running."""
        last_scene, roster = self.chronicle.system.time.last_scene, self._snapshot.roster()
        running = {str(scene.uuid) for scene in self._scenes}
        return [each for each in roster if each.scene_id or last_scene(each.state) in running]

    @cached_property
    def _pressing(self) -> list[_Concern]:
        everyone = (each for scene in (*self._scenes, None) for each in self._concerns(scene))
        found = (each for each in everyone if each and (each.asked or each.dying))
        return sorted(found, key=_by_name)

    def _concerns(self, scene: Scene | None) -> list[_Concern | None]:
        snapshot, where = self._snapshot, str(scene) if scene and self._scenes[1:] else ""
        stamp = scene and scene.moment.round, where, tuple(snapshot.answers)
        draw = partial(_concern, snapshot, where)
        return snapshot.draw_cast("tonight", scene.pk if scene else None, stamp, draw)

    def _running(self, scene: Scene) -> Running:
        cast = list(filter(None, self._concerns(scene)))
        down = sorted((each for each in cast if each.down), key=_by_name)
        down.sort(key=lambda each: (each.dead, not each.dying))
        named = tuple(each.down for each in down if each.down and not each.character.minor)
        counting = any(each.counts_rounds for each in cast)
        when = fragments.round_and_phase(scene.moment, self.chronicle.system, counting)
        return Running(
            scene, ", ".join(filter(None, when)), len(cast), named, len(down) - len(named)
        )

    def _asked(self, group: str) -> Rows:
        return {id: html for c in self._pressing for id, html in c.asked.get(group, {}).items()}


def _by_name(concern: _Concern) -> tuple[SortKey, int]:
    return natural(concern.character.name), concern.character.pk


def _concern(snapshot: Snapshot, where: str, character: Character) -> _Concern | None:
    if character.retired:
        return None
    description = snapshot.describe(character, staff=True)
    asked: dict[str, Rows] = defaultdict(dict)
    for prompt in (each for each in description.prompts if each.id):
        drawn = question(snapshot, character, prompt, staff=True, where=where)
        asked[_group(snapshot, prompt)] |= drawn
    hindrance, down = snapshot.chronicle.system.hindrance(character.state), None
    if hindrance or description.tone is Tone.GRAVE:
        shorter, longer = sorted((hindrance, description.headline.casefold()), key=len)
        said = shorter in longer or description.dying
        how = description.headline if said else f"{description.headline}, {hindrance}"
        down = Down(character.name, description.tone, how)
    return _Concern(
        character, down, description.dying, description.dead, description.counts_rounds, dict(asked)
    )


def _group(snapshot: Snapshot, prompt: Prompt) -> str:
    if prompt.urgent:
        return "urgent"
    if prompt.owed_scar:
        return "scars"
    return "leftovers" if leftovers.is_leftover(snapshot.chronicle, prompt) else "others"
