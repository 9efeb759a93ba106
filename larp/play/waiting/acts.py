"""A system's actions, done to characters by a storyteller or by a player."""

from collections.abc import Sequence
from dataclasses import replace
from uuid import UUID

from larp.models import Character, Chronicle, EntryKind, PlayerEntries, Scene
from larp.play.commands import attackers, held_questions
from larp.play.commands.applying import _check_question, _is_open, apply, doer_of, with_hindrance
from larp.play.commands.reach import within_reach
from larp.play.transaction import lateness
from larp.play.transaction.draft import Draft
from larp.play.waiting import requests
from larp.security import rights
from larp.security.rights import Right
from rules import Refusal
from rules.commands import Command
from rules.core.actions import Action, Who
from rules.core.display import Prompt
from rules.parts.doers import shares


@rights.needs(Right.PLAY)
def act(
    draft: Draft, targets: Sequence[UUID], action: Action, command: Command, label: str
) -> None:
    characters = draft.characters(targets)
    question = draft.envelope.question or _question_of(draft, characters, action)
    command = replace(command, question=question, anyway=draft.envelope.anyway)
    rights.check(draft.member, Right.PLAY if action.who is Who.OWNER else Right.RUN)
    for character in characters:
        rights.check_enters_for(draft.member, character)
    if doer := doer_of(draft, command):
        command = with_hindrance(draft, command, doer.state)
    command = attackers.as_dealt(draft, command)
    missed = lateness.missed_scene(draft, characters)
    # An answer is in time for as long as its question is open.
    if missed and _is_open(draft, characters[0], draft.envelope.question):
        missed = None
    if scene := missed or lateness.held_behind(draft):
        late = replace(command, question=draft.envelope.question)
        _hold_late(draft, characters, late, label, scene)
    elif rights.entries(draft.member) == PlayerEntries.AT_ONCE:
        _check_still_here(draft, characters if draft.by_staff and not command.question else [])
        apply(draft, characters, command)
    else:
        (character,) = characters
        # Tried now and thrown away, so that she hears a refusal at once.
        _check_question(draft, character, command)
        if question in held_questions.answered(draft, characters)[character.pk]:
            raise Refusal(
                "You have answered that already, and your answer waits for approval.",
                code="answer_waiting",
            )
        draft.system.apply(character.state, command, draft.chronicle.house)
        requests.make(draft, character, character, command, label)


@rights.needs(Right.PLAY)
def ask(draft: Draft, asker: UUID, seat: UUID, command: Command, label: str) -> None:
    """Only her own share is tried yet, since a refusal would tell her the other's state."""
    (character,) = draft.characters([asker])
    rights.check_enters_for(draft.member, character)
    if hindrance := draft.system.hindrance(character.state):
        raise Refusal(f"You are {hindrance}, and cannot act.", code="cannot_act")
    target = next((each for each in within_reach(character) if each.seat == seat), None)
    if target is None:
        raise Refusal("They are not in your scene.", code="not_in_scene")
    for her_share in shares(command, []).values():
        draft.system.apply(character.state, her_share, draft.chronicle.house)
    requests.make(draft, character, target, command, label)


def roll_everything(draft: Draft, command: Command) -> None:
    scene = lateness.scene_in_play(draft)
    cast = draft.cast(scene)
    owing = [each for each in cast if any(p.owed_roll for p in each.describe().prompts)]
    if not owing:
        raise lateness.AlreadyDone("No roll is owed.")
    lateness.check_moment(draft, scene)
    apply(draft, owing, command)


def is_leftover(chronicle: Chronicle, prompt: Prompt) -> bool:
    leftovers = chronicle.system.controls.leftovers
    return bool(
        leftovers and prompt.id and (prompt.owed_roll or prompt.subject in leftovers.subjects)
    )


def settle_leftovers(draft: Draft, uuids: Sequence[UUID]) -> None:
    leftovers = draft.system.controls.leftovers
    asked = [
        character
        for character in draft.characters(uuids)
        if any(is_leftover(draft.chronicle, each) for each in character.describe().prompts)
    ]
    if not (leftovers and asked):
        raise lateness.AlreadyDone("Those have been settled.")
    apply(draft, asked, leftovers.command)


def _check_still_here(draft: Draft, characters: Sequence[Character]) -> None:
    for character in characters:
        if draft.envelope.scene not in (None, character.scene and character.scene.uuid):
            raise Refusal(f"{character} is no longer in this scene.", code="not_in_scene")


def _question_of(draft: Draft, characters: Sequence[Character], action: Action) -> str:
    """An action chosen from a menu answers the question that has a button for it."""
    if len(characters) != 1 or not draft.system.questions.open(characters[0].state):
        return ""
    prompts = characters[0].describe(staff=draft.by_staff).prompts
    return next((p.id for p in prompts if any(b.action == action.key for b in p.buttons)), "")


def _hold_late(
    draft: Draft, characters: Sequence[Character], command: Command, label: str, scene: Scene
) -> None:
    """The entry spends the key, so a repeat cannot apply even if that round is restored."""
    names = ", ".join(character.name for character in characters)
    draft.record(EntryKind.RECORD, f"Arrived late, and waits: {label} for {names}.", scene)
    for character in characters:
        requests.make(draft, character, character, command, label, late_for=scene)
