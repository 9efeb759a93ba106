"""Saying what characters will do in this round. It changes no state, so it needs no approval."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from uuid import UUID

from larp.models import Character, EntryKind, Scene
from larp.models.declaration import Aim, Declaration
from larp.play.commands import reach
from larp.play.transaction import lateness
from larp.play.transaction.draft import Draft
from larp.play.transaction.lateness import AlreadyDone
from larp.security import rights
from larp.security.rights import Right
from rules import Refusal
from rules.core import codec


@rights.needs(Right.PLAY)
def declare(draft: Draft, uuids: Sequence[UUID], at: UUID | None, plan: Declaration) -> None:
    """`at` is a UUID from staff, and a seat from a player."""
    scene, characters = _declaring(draft, uuids)
    target = _target(draft, scene, at) if at else None
    aimed = replace(plan, aim=Aim.at(target) if target else None)
    plans = {each: aimed for each in characters if each != target}
    if plan.gift and target in characters:
        plans[target] = replace(plan, category="")
    if not plans:
        raise Refusal("Choose someone else to attack.", code="invalid")
    _write(draft, scene, plans, f" → {target}" if target else "")


@rights.needs(Right.PLAY)
def declare_again(draft: Draft, uuids: Sequence[UUID]) -> None:
    """Whoever has declared since, or has nothing that still holds, is left as she is."""
    scene, characters = _declaring(draft, uuids)
    last = {each: made for each in characters if (made := each.last_declared(scene))}
    aims = {made.aim.uuid for made in last.values() if made.aim}
    targets = {each.uuid: each for each in scene.cast.filter(uuid__in=aims)}
    holding = {}
    for character, made in last.items():
        if made.aim is None:
            holding[character] = made
        elif made.aim.holds(target := targets.get(made.aim.uuid), for_player=not draft.by_staff):
            assert target
            # It keeps its seat, or a player could follow one disguise into the next.
            holding[character] = replace(made, aim=replace(Aim.at(target), seat=made.aim.seat))
    if not holding:
        raise Refusal("That cannot be done again. Choose again.", code="not_applicable")
    if plans := {each: made for each, made in holding.items() if made.round < scene.moment.round}:
        _write(draft, scene, plans, ", the same again")


def _declaring(draft: Draft, uuids: Sequence[UUID]) -> tuple[Scene, list[Character]]:
    characters = draft.characters(uuids)
    if not characters:
        raise Refusal("Choose a character first.", code="required")
    for character in characters:
        rights.check_enters_for(draft.member, character)
    try:
        scene = lateness.round_of_turns(draft)
    except AlreadyDone as late:
        raise AlreadyDone(f"{late.reason} The declaration was dropped.") from late
    here = [each for each in characters if each.scene == scene]
    if not here:
        raise Refusal(f"{characters[0]} is no longer in this scene.", code="not_in_scene")
    if not draft.by_staff:
        for character in here:
            _check_can_act(draft, character)
    return scene, here


def _check_can_act(draft: Draft, character: Character) -> None:
    if hindrance := draft.system.hindrance(character.state):
        raise Refusal(f"You are {hindrance}, and cannot act.", code="cannot_act")
    if not (character.turn and character.turn.actions_left):
        word = draft.system.words.round
        raise Refusal(f"You have no action left in this {word}.", code="no_action_left")


def _target(draft: Draft, scene: Scene, at: UUID) -> Character:
    """A player is told the same of the hidden as of the absent."""
    if draft.by_staff:
        found = draft.chronicle.characters.filter(uuid=at).first()
    else:
        found = reach.in_seat(draft.chronicle, str(at))
    if found is None or found.scene_id != scene.pk:
        raise Refusal("They are not in your scene.", code="not_in_scene")
    return found


def _write(draft: Draft, scene: Scene, plans: Mapping[Character, Declaration], how: str) -> None:
    draft.record(EntryKind.TURN, f"Declared: {', '.join(map(str, plans))}{how}.", scene)
    for character, plan in plans.items():
        made = plan.made_in(scene, character.last_declared(scene))
        character.declaration, character.stored_declaration = made, codec.dump(made)
        draft.touch(character)
