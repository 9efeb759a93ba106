"""Who is in a scene, and what the players see of each."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any
from uuid import UUID, uuid4

from django.db.models import Max, Q

from larp.models import Character, EntryKind, Phase, Reveal, Scene
from larp.play.draft import Draft
from rules import Refusal
from rules.commands import JoinScene, LeaveScene

LARGEST_CAST = 200
MOST_COPIES = 50


@dataclass(frozen=True)
class Shown:
    reveal: str = Reveal.NAME
    alias: str = ""

    def for_each(self, count: int) -> list["Shown"]:
        """One name given to several is numbered, so that players can tell them apart."""
        if count == 1 or not self.alias:
            return [self] * count
        return [Shown(self.reveal, f"{self.alias[:75]} {n}") for n in range(1, count + 1)]


def add(draft: Draft, uuids: Sequence[UUID], shown: Shown | None, to: UUID | None = None) -> None:
    """Anyone who is in another scene is moved. With no `shown`, she keeps her disguise."""
    draft.need_staff()
    scene = draft.running_scene(to)
    characters = [each for each in draft.characters(uuids) if each.scene != scene]
    characters.sort(key=lambda c: (c.npc, (c.copy_of or c.name).casefold(), c.copy_number))
    if not characters:
        raise Refusal(f"They are already in “{scene}”.")
    left = {character.scene for character in characters if character.scene}
    if len(left) > 1:
        raise Refusal("Move characters from one scene at a time.")
    draft.entry.left_scene = left.pop() if left else None
    route = f"Moved from “{draft.entry.left_scene}” to “{scene}”" if draft.entry.left_scene else ""
    draft.record(EntryKind.SCENE, f"{route or 'Added'}: {_names(characters)}.", scene)

    for character in characters:
        if character.retired:
            raise Refusal(f"{character} is retired.")
        draft.send(character, _joining(scene, moved=character.scene is not None))
    _seat_newcomers(draft, scene, characters, shown)


def add_walk_in(draft: Draft, name: str, sheet: Mapping[str, Any], shown: Shown) -> None:
    draft.need_staff()
    _create_in_scene(draft, draft.running_scene(), [Character(name=name)], sheet, shown)


def add_minor_npcs(
    draft: Draft, name: str, count: int, sheet: Mapping[str, Any], shown: Shown
) -> None:
    draft.need_staff()
    scene = draft.running_scene()
    if not 1 <= count <= MOST_COPIES:
        raise Refusal(f"Add from 1 to {MOST_COPIES} copies at once.")
    # A number is never given twice in one scene, even after its bearer has left.
    earlier = draft.chronicle.characters.filter(copy_of=name).filter(
        Q(retired=False) | Q(steps__entry__scene=scene)
    )
    last = earlier.aggregate(last=Max("copy_number"))["last"] or 0
    copies = [
        Character(
            name=f"{name} {number}" if last + count > 1 else name,
            npc=True,
            copy_of=name,
            copy_number=number,
        )
        for number in range(last + 1, last + count + 1)
    ]
    _create_in_scene(draft, scene, copies, sheet, shown)


def remove(draft: Draft, uuids: Sequence[UUID]) -> None:
    scene, characters = _in_scene(draft, uuids)
    draft.record(EntryKind.SCENE, f"Left the scene: {_names(characters)}.", scene)
    for character in characters:
        leave(draft, character, scene_ended=False)


def show(draft: Draft, uuids: Sequence[UUID], shown: Shown) -> None:
    scene, characters = _in_scene(draft, uuids)
    alias = f", as “{shown.alias}”" if shown.alias else ""
    summary = (
        f"Shown to players ({Reveal(shown.reveal).label.lower()}{alias}): {_names(characters)}."
    )
    draft.record(EntryKind.SCENE, summary, scene)
    for character, each in zip(characters, shown.for_each(len(characters)), strict=True):
        _seat(draft, character, scene, character.position, each)


def leave(draft: Draft, character: Character, *, scene_ended: bool) -> None:
    draft.send(character, LeaveScene(scene_ended))
    # A minor NPC has no life outside her scene.
    draft.change(character, scene=None, retired=character.minor)
    character.own_step = None
    draft.new_epoch()


def _create_in_scene(
    draft: Draft, scene: Scene, characters: list[Character], sheet: Mapping[str, Any], shown: Shown
) -> None:
    draft.record(EntryKind.SCENE, f"Added: {_names(characters)}.", scene)
    for character in characters:
        state = draft.system.new_state(sheet, character.minor)
        draft.create(
            character, draft.system.apply(state, _joining(scene), draft.chronicle.house).state
        )
        # Born retired, so that undoing this entry takes her off the roster.
        character.retired = True
        draft.change(character, retired=False)
    _seat_newcomers(draft, scene, characters, shown)


def _joining(scene: Scene, *, moved: bool = False) -> JoinScene:
    return JoinScene(str(scene.uuid), scene.moment.phase is Phase.FIGHT, moved)


def _seat(draft: Draft, character: Character, scene: Scene, position: int, shown: Shown) -> None:
    if (scene.pk, shown.alias) != (character.scene_id, character.alias):
        draft.change(character, seat=uuid4())
    draft.change(character, scene=scene, position=position, reveal=shown.reveal, alias=shown.alias)
    draft.new_epoch()


def _seat_newcomers(
    draft: Draft, scene: Scene, characters: list[Character], shown: Shown | None
) -> None:
    """Newcomers go to the bottom, so that no row moves under the storyteller's finger."""
    taken = list(scene.cast.values_list("position", flat=True))
    if len(taken) + len(characters) > LARGEST_CAST:
        raise Refusal(f"A scene holds at most {LARGEST_CAST} characters.")
    kept = [Shown(character.reveal, character.alias) for character in characters]
    seated = zip(characters, shown.for_each(len(characters)) if shown else kept, strict=True)
    for position, (character, each) in enumerate(seated, max(taken, default=0) + 1):
        _seat(draft, character, scene, position, each)


def _in_scene(draft: Draft, uuids: Sequence[UUID]) -> tuple[Scene, list[Character]]:
    draft.need_staff()
    scene, characters = draft.running_scene(), draft.characters(uuids)
    if not characters:
        raise Refusal("Choose a character first.")
    for character in characters:
        if character.scene != scene:
            raise Refusal(f"{character} is no longer in this scene.")
    return scene, characters


def _names(characters: Sequence[Character]) -> str:
    return ", ".join(character.name for character in characters)
