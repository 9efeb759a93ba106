"""Bringing prepared foes into a scene, and revealing those who came in hidden."""

from collections import Counter, defaultdict
from collections.abc import Sequence, Sized
from copy import deepcopy
from itertools import count as count_from
from itertools import islice
from typing import NamedTuple
from uuid import UUID

from larp.models import Character, EntryKind, Reveal, Scene, StatBlock
from larp.play.roster.namesakes import name_key
from larp.play.scenes import cast, disguises
from larp.play.scenes.disguises import Look, Shown
from larp.play.transaction.draft import Draft
from rules import Refusal


class Copies(NamedTuple):
    block: StatBlock
    number: int
    # One for each, if the page chose them.
    uuids: Sequence[UUID] = ()


def spring(draft: Draft, uuid: UUID, newcomers: Sequence[tuple[UUID, UUID]] = ()) -> None:
    """However late it arrives: the foes were in play from the moment that she said so.

    `newcomers` pairs each UUID that the page chose with its stat block's. Just those copies are
    made, however the encounter has been edited, since they are what she played with. They are
    seated after the roster's NPCs, block by block as first named. Within a block, the first UUID
    goes to the first free letter or number.
    """
    encounter = draft.chronicle.encounters.filter(uuid=uuid).first()
    if encounter is None:
        raise Refusal("That encounter has been removed.", code="not_found")
    scene, lines = _scene(draft, newcomers), encounter.lines.select_related("block", "character")
    listed = draft.characters(line.character.uuid for line in lines if line.character)
    npcs = [each for each in listed if not each.retired and each.scene != scene]
    left_out = _left_out("Retired", [each.name for each in listed if each.retired])
    if scene.ended_at:
        npcs, left_out = [], left_out + _left_out("Too late", [each.name for each in npcs])
    wanted = [Copies(line.block, line.count) for line in lines if line.block]
    if newcomers:
        planned, wanted = wanted, _as_shown(draft, newcomers)
        left_out += _differences(planned, wanted, len(newcomers))
    draft.record(EntryKind.SCENE, scene=scene)
    # Someone from the roster has a history since then, so with her they all join now.
    backdated = bool(newcomers) and not npcs and cast.backdate(draft, scene)
    cast.call_in(draft, scene, npcs)
    looks = [(npc, Shown()) for npc in npcs] + _copies(draft, scene, wanted)
    if not looks:
        raise Refusal(
            f"Everyone in “{encounter}” is here already, or has retired.", code="no_change"
        )
    if encounter.hidden:
        looks = [_lying_in_wait(draft, encounter.name, look) for look in looks]
    told = f"“{encounter}”{', hidden' * encounter.hidden}"
    _seat(draft, scene, looks, told, backdated, left_out)


def add_copies(draft: Draft, uuid: UUID, count: int, uuids: Sequence[UUID] = ()) -> None:
    """The first of `uuids` goes to the first free letter or number, and so on."""
    block = draft.chronicle.blocks.filter(uuid=uuid).first()
    if block is None:
        raise Refusal("That stat block has been removed.", code="not_found")
    scene = _scene(draft, uuids)
    draft.record(EntryKind.SCENE, scene=scene)
    backdated = bool(uuids) and cast.backdate(draft, scene)
    _seat(draft, scene, _copies(draft, scene, [Copies(block, count, uuids)]), "Added", backdated)


def reveal(draft: Draft, ambush: str) -> None:
    scene = draft.running_scene()
    looks = [(each, Shown(each.reveal_as)) for each in draft.cast(scene) if each.ambush == ambush]
    if not looks:
        raise Refusal("They have been revealed already.", code="already_revealed")
    disguises.put_on_each(draft, scene, looks)
    draft.record(EntryKind.SCENE, f"“{ambush}” revealed: {_names(looks)}.", scene)


def _scene(draft: Draft, identified: Sized) -> Scene:
    return cast.scene_to_join(draft) if identified else draft.running_scene()


def _as_shown(draft: Draft, newcomers: Sequence[tuple[UUID, UUID]]) -> list[Copies]:
    by_block = defaultdict(list)
    for uuid, block in newcomers:
        by_block[block].append(uuid)
    blocks = {each.uuid: each for each in draft.chronicle.blocks.filter(uuid__in=by_block)}
    if not blocks:
        raise Refusal("The stat blocks of those foes have been removed.", code="not_found")
    return [Copies(blocks[b], len(uuids), uuids) for b, uuids in by_block.items() if b in blocks]


def _differences(planned: Sequence[Copies], made: Sequence[Copies], shown: int) -> str:
    """Who is missing, of the encounter as it is now and as the page showed it."""

    def tally(lines: Sequence[Copies]) -> Counter[StatBlock]:
        return Counter(line.block for line in lines for _ in range(line.number))

    added = [f"{n} × {block}" for block, n in (tally(planned) - tally(made)).items()]
    lost = shown - tally(made).total()
    removed = [f"{lost} more"] if lost else []
    return _left_out("Added to it since", added) + _left_out("Stat block removed", removed)


def _left_out(why: str, names: Sequence[str]) -> str:
    return f" {why}, and left out: {', '.join(names)}." if names else ""


def _copies(draft: Draft, scene: Scene, wanted: Sequence[Copies]) -> list[Look]:
    looks = []
    for block, count, uuids in wanted:
        if not 1 <= count <= cast.MOST_COPIES:
            raise Refusal(f"Add from 1 to {cast.MOST_COPIES} copies at once.", code="limit")
        block.chronicle = draft.chronicle
        state = block.new_state()
        copies = [
            Character(name=name, npc=True, copy_of=block.name if block.minor else "")
            for name in _free_names(draft, scene, block, count)
        ]
        cast.identify(draft, copies, uuids)
        for copy in copies:
            copy.side, copy.note, copy.attacks = block.side, block.note, deepcopy(block.attacks)
            cast.create(draft, scene, copy, state)
            looks.append((copy, Shown(block.reveal, block.alias)))
    return looks


def _seat(
    draft: Draft, scene: Scene, looks: Sequence[Look], told: str, backdated: bool, more: str = ""
) -> None:
    cast.seat_newcomers(draft, scene, looks)
    draft.entry.summary = f"{told}: {_names(looks)}.{more}"
    if backdated:
        cast.catch_up(draft, scene, [character for character, _ in looks])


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
