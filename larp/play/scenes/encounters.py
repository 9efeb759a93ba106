"""Bringing prepared foes into a scene, and revealing those who came in hidden."""

from collections.abc import Sequence
from copy import deepcopy
from itertools import count as count_from
from itertools import islice
from uuid import UUID

from larp.models import Character, EncounterLine, EntryKind, Reveal, Scene, StatBlock
from larp.play.roster.namesakes import name_key
from larp.play.scenes import cast, disguises
from larp.play.scenes.disguises import Look, Shown
from larp.play.transaction.draft import Draft
from larp.play.transaction.entry_builder import new_luck
from rules import Refusal


def spring(draft: Draft, uuid: UUID) -> None:
    """However late it arrives: the foes were in play from the moment that she said so."""
    encounter = draft.chronicle.encounters.filter(uuid=uuid).first()
    if encounter is None:
        raise Refusal("That encounter has been removed.", code="not_found")
    scene, lines = draft.running_scene(), encounter.lines.select_related("block", "character")
    listed = draft.characters(line.character.uuid for line in lines if line.character)
    absent = [each for each in listed if each.retired]
    npcs = [each for each in listed if not each.retired and each.scene != scene]
    draft.record(EntryKind.SCENE, scene=scene)
    cast.call_in(draft, scene, npcs)
    looks = [(npc, Shown()) for npc in npcs] + _copies(draft, scene, list(lines))
    if not looks:
        raise Refusal(
            f"Everyone in “{encounter}” is here already, or has retired.", code="no_change"
        )
    if encounter.hidden:
        looks = [_lying_in_wait(draft, encounter.name, look) for look in looks]
    cast.seat_newcomers(draft, scene, looks)
    told = f"“{encounter}”{', hidden' * encounter.hidden}: {_names(looks)}."
    left_out = f" Retired, and left out: {cast.names(absent)}." if absent else ""
    draft.record(EntryKind.SCENE, told + left_out, scene)


def add_copies(draft: Draft, uuid: UUID, count: int) -> None:
    block = draft.chronicle.blocks.filter(uuid=uuid).first()
    if block is None:
        raise Refusal("That stat block has been removed.", code="not_found")
    scene = draft.running_scene()
    looks = _copies(draft, scene, [EncounterLine(block=block, count=count)])
    cast.seat_newcomers(draft, scene, looks)
    draft.record(EntryKind.SCENE, f"Added: {_names(looks)}.", scene)


def reveal(draft: Draft, ambush: str) -> None:
    scene = draft.running_scene()
    looks = [(each, Shown(each.reveal_as)) for each in draft.cast(scene) if each.ambush == ambush]
    if not looks:
        raise Refusal("They have been revealed already.", code="already_revealed")
    disguises.put_on_each(draft, scene, looks)
    draft.record(EntryKind.SCENE, f"“{ambush}” revealed: {_names(looks)}.", scene)


def _copies(draft: Draft, scene: Scene, lines: Sequence[EncounterLine]) -> list[Look]:
    looks = []
    for line in lines:
        if not (block := line.block):
            continue
        if not 1 <= line.count <= cast.MOST_COPIES:
            raise Refusal(f"Add from 1 to {cast.MOST_COPIES} copies at once.", code="limit")
        block.chronicle = draft.chronicle
        state = block.new_state()
        for name in _free_names(draft, scene, block, line.count):
            copy = Character(name=name, npc=True, copy_of=block.name if block.minor else "")
            copy.side, copy.note, copy.attacks = block.side, block.note, deepcopy(block.attacks)
            draft.create(copy, cast.state_on_joining(scene, state, new_luck()))
            looks.append((copy, Shown(block.reveal, block.alias)))
    return looks


def _free_names(draft: Draft, scene: Scene, block: StatBlock, count: int) -> list[str]:
    """A named copy joins the roster, so she is numbered after any namesake on it."""
    if block.minor:
        return disguises.lettered(draft, scene, block.name, count)
    active = draft.chronicle.characters.filter(retired=False).values_list("name", flat=True)
    taken = set(map(name_key, active))
    if count == 1 and name_key(block.name) not in taken:
        return [block.name]
    numbered = (f"{block.name} {n}" for n in count_from(1 + (name_key(block.name) in taken)))
    return list(islice((name for name in numbered if name_key(name) not in taken), count))


def _lying_in_wait(draft: Draft, ambush: str, look: Look) -> Look:
    """A copy whose block is itself hidden stays so when the rest are revealed."""
    character, shown = look
    if shown.reveal != Reveal.HIDDEN:
        last_time = Reveal.NAME if character.reveal == Reveal.HIDDEN else character.reveal
        draft.change(character, ambush=ambush, reveal_as=str(shown.reveal or last_time))
    return character, Shown(Reveal.HIDDEN.value, shown.alias)


def _names(looks: Sequence[Look]) -> str:
    return cast.names([character for character, _ in looks])
