"""Who is in a scene, and what the players see of each."""

from collections.abc import Mapping, Sequence
from typing import Any
from uuid import UUID

from larp.models import Character, EntryKind, Moment, Phase, Scene, Side
from larp.models.scene import LARGEST_CAST
from larp.play.corrections import moves, placing
from larp.play.corrections.replay import Replay
from larp.play.corrections.timeline import Change, Edit
from larp.play.scenes import answers, attendance, disguises, turns
from larp.play.scenes.disguises import Look, Shown
from larp.play.transaction import edits, lateness
from larp.play.transaction.draft import Draft
from larp.play.transaction.edits import NO_FORM, Values
from larp.play.transaction.entry_builder import new_luck
from larp.text.names import natural
from rules import Refusal
from rules.commands import JoinScene, LeaveScene
from rules.core import codec
from rules.core.system import State

MOST_COPIES = 50


def add(draft: Draft, uuids: Sequence[UUID], shown: Shown, to: UUID | None = None) -> None:
    """Anyone who is in another scene is moved."""
    scene = _scene(draft, to)
    characters = [each for each in draft.characters(uuids) if each.scene != scene]
    characters.sort(key=lambda c: (c.npc, natural(c.copy_of or c.name), c.copy_number, c.name))
    if not characters:
        raise Refusal(f"They are already in “{scene}”.", code="no_change")
    draft.record(EntryKind.SCENE, scene=scene)
    call_in(draft, scene, characters)
    route = f"Moved from “{draft.entry.left_scene}” to “{scene}”" if draft.entry.left_scene else ""
    draft.record(EntryKind.SCENE, f"{route or 'Added'}: {names(characters)}.", scene)
    seat_newcomers(draft, scene, [(each, shown) for each in characters])


def call_in(draft: Draft, scene: Scene, characters: Sequence[Character]) -> None:
    """From the roster, or from one other scene. They have yet to be seated."""
    left = {character.scene for character in characters if character.scene}
    if len(left) > 1:
        raise Refusal("Move characters from one scene at a time.", code="invalid")
    draft.entry.left_scene = left.pop() if left else None
    for character in characters:
        if character.retired:
            raise Refusal(f"{character} is retired.", code="retired")
        draft.send(character, _joining(scene, character.scene))
    answers.clear(draft, characters)


def add_walk_in(
    draft: Draft,
    name: str,
    sheet: Mapping[str, Any],
    shown: Shown,
    npc: bool = False,
    uuids: Sequence[UUID] = (),
    guest: bool = False,
) -> None:
    walk_in = Character(name=name, npc=npc, guest=guest)
    scene = scene_to_join(draft) if uuids else _scene(draft)
    _create_in_scene(draft, scene, [walk_in], sheet, shown, uuids)


def add_minor_npcs(
    draft: Draft,
    name: str,
    count: int,
    sheet: Mapping[str, Any],
    shown: Shown,
    uuids: Sequence[UUID] = (),
) -> None:
    scene = scene_to_join(draft) if uuids else _scene(draft)
    if not 1 <= count <= MOST_COPIES:
        raise Refusal(f"Add from 1 to {MOST_COPIES} copies at once.", code="limit")
    lettered = disguises.lettered(draft, scene, name, count)
    copies = [Character(name=each, npc=True, copy_of=name) for each in lettered]
    _create_in_scene(draft, scene, copies, sheet, shown, uuids)


def state_on_joining(scene: Scene, state: State, luck: str, then: Moment | None = None) -> State:
    joining = JoinScene(str(scene.uuid), (then or scene.moment).phase is Phase.FIGHT, luck=luck)
    return scene.chronicle.system.apply(state, joining, scene.chronicle.house).state


def remove(draft: Draft, uuids: Sequence[UUID]) -> None:
    scene, characters = _in_scene(draft, uuids)
    draft.record(EntryKind.SCENE, f"Left the scene: {names(characters)}.", scene)
    for character in characters:
        leave(draft, character, LeaveScene(round_left=scene.round_of_fight))
    answers.clear(draft, characters)


def show(draft: Draft, uuids: Sequence[UUID], shown: Shown, opened: Values = NO_FORM) -> None:
    scene, characters = _in_scene(draft, uuids)
    changes = {name: value for name, value in vars(shown).items() if value is not None}
    for character in characters:
        edits.check(changes, opened, {name: getattr(character, name) for name in changes})
    if shown == Shown():
        raise Refusal("Nothing was changed.", code="no_change")
    before = [character.name for character in characters]
    disguises.put_on(draft, scene, characters, shown)
    told = (n if n == c.name else f"{n} (now {c})" for n, c in zip(before, characters, strict=True))
    draft.record(EntryKind.SCENE, f"Shown to players ({shown}): {', '.join(told)}.", scene)


def take_side(draft: Draft, uuids: Sequence[UUID], side: Side) -> None:
    scene, characters = _in_scene(draft, uuids)
    changing = [each for each in characters if each.on_side != side]
    if not changing:
        raise Refusal("They are on that side already.", code="no_change")
    draft.record(EntryKind.SCENE, f"Side, {side.label.lower()}: {names(changing)}.", scene)
    for character in changing:
        draft.change(character, side=side.value)


def leave(draft: Draft, character: Character, command: LeaveScene) -> None:
    draft.send(character, command)
    moves.unseat(draft, character)


def _create_in_scene(
    draft: Draft,
    scene: Scene,
    characters: list[Character],
    sheet: Mapping[str, Any],
    shown: Shown,
    uuids: Sequence[UUID],
) -> None:
    identify(draft, characters, uuids)
    draft.record(EntryKind.SCENE, scene=scene)
    backdated = backdate(draft, scene)
    for character in characters:
        create(draft, scene, character, draft.system.new_state(sheet, character.minor))
    seat_newcomers(draft, scene, [(each, shown) for each in characters])
    draft.entry.summary = f"Added: {names(characters)}."
    if backdated:
        catch_up(draft, scene, characters)


def backdate(draft: Draft, scene: Scene) -> bool:
    """Put a late tap's entry in its own round. If so, those whom it creates must `catch_up`."""
    seen, late = draft.envelope, lateness.moved_on(draft) or lateness.queued_behind(draft)
    if late and placing.Rounds(scene).place(draft.entry, seen.fight, seen.round):
        return True
    draft.running_scene()
    return False


def create(draft: Draft, scene: Scene, character: Character, state: State) -> None:
    """As of the entry's own moment. She has yet to be seated."""
    then = codec.load(draft.entry.moment_before, Moment)
    draft.create(character, state_on_joining(scene, state, new_luck(), then))


def catch_up(draft: Draft, scene: Scene, newcomers: Sequence[Character]) -> None:
    """They exist from the place of the tap that added them, so the rounds since then are theirs."""
    draft.save()
    since, ending = Change(draft.entry, None, void=True), []
    if scene.ended_at:
        end = scene.entries.filter(kind=EntryKind.SCENE).exclude(moment_after=None).latest("number")
        leaving = LeaveScene(scene_ended=True, origin=str(end.uuid))
        ending.append(Change(end, codec.dump_command(leaving), edit=Edit.ADDED))
    for character in newcomers:
        Replay(draft, character, [since, *ending]).catch_up(ending).finish().append_steps()
    if draft.chronicle.keeps_turns:
        # Turns may have been switched on since the last of those rounds began.
        turns.line_up_later(draft, scene, [each for each in newcomers if not each.turn])


def identify(draft: Draft, characters: Sequence[Character], uuids: Sequence[UUID]) -> None:
    """A page with no signal chooses the UUIDs, so that its next taps can name the newcomers."""
    if not uuids:
        return
    if len(set(uuids)) != len(characters):
        raise Refusal("That does not say how many to add. Add them again.", code="invalid")
    if draft.chronicle.characters.filter(uuid__in=uuids).exists():
        raise Refusal("They have been added already.", code="already_added")
    for character, uuid in zip(characters, dict.fromkeys(uuids), strict=True):
        character.uuid = uuid


def _joining(scene: Scene, left: Scene | None = None) -> JoinScene:
    rounds = scene.round_of_fight, left.round_of_fight if left else ""
    return JoinScene(str(scene.uuid), scene.moment.phase is Phase.FIGHT, bool(left), *rounds)


def seat_newcomers(draft: Draft, scene: Scene, looks: Sequence[Look]) -> None:
    """Newcomers go to the bottom, so that no row moves under the storyteller's finger."""
    taken = list(scene.cast.values_list("position", flat=True))
    if len(taken) + len(looks) > LARGEST_CAST:
        raise Refusal(f"A scene holds at most {LARGEST_CAST} characters.", code="limit")
    disguises.put_on_each(draft, scene, looks)
    if not scene.ended_at:
        attendance.take_as_here(draft, (character for character, _ in looks))
    for position, (character, _) in enumerate(looks, max(taken, default=0) + 1):
        draft.change(character, scene=scene, position=position)
    turns.reinforce(draft, scene, [character for character, _ in looks])


def _scene(draft: Draft, uuid: UUID | None = None) -> Scene:
    scene = draft.running_scene(uuid)
    lateness.check_moment(draft, scene)
    return scene


def scene_to_join(draft: Draft) -> Scene:
    """Those whom a page has identified join however late it is, since taps on them may follow."""
    return lateness.moved_on(draft) or draft.running_scene()


def _in_scene(draft: Draft, uuids: Sequence[UUID]) -> tuple[Scene, list[Character]]:
    scene, characters = _scene(draft), draft.characters(uuids)
    if not characters:
        raise Refusal("Choose a character first.", code="required")
    for character in characters:
        if character.scene != scene:
            raise Refusal(f"{character} is no longer in this scene.", code="not_in_scene")
    return scene, characters


def names(characters: Sequence[Character]) -> str:
    return ", ".join(character.name for character in characters)
