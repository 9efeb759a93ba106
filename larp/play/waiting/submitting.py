"""What becomes of a choice as it arrives: it applies now, or waits for a storyteller."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from uuid import UUID

from larp.models import Character, EntryKind, PlayerEntries, Scene
from larp.play.commands import applying, held_questions, reach
from larp.play.commands.preparing import involved, prepare
from larp.play.scenes import cast, challenges
from larp.play.transaction import lateness
from larp.play.transaction.draft import Draft
from larp.play.waiting import requests
from larp.security import rights
from larp.security.rights import Right
from rules import Refusal
from rules.commands import Command, LeaveScene
from rules.core.actions import Action, Who
from rules.parts.challenges import Challenge
from rules.parts.doers import Attack


@rights.needs(Right.PLAY)
def act(draft: Draft, targets: Sequence[UUID], action: Action, choice: Command, label: str) -> None:
    """It applies now, or waits: as a late tap, or as a request."""
    characters, seen = draft.characters(targets), draft.envelope
    rights.check(draft.member, Right.PLAY if action.who is Who.OWNER else Right.RUN)
    for character in characters:
        rights.check_enters_for(draft.member, character)
    choice = replace(choice, question=seen.question, anyway=seen.anyway)
    if scene := _late_for(draft, characters):
        _keep_as_late(draft, characters, choice, label, scene)
        return
    choice = replace(choice, question=seen.question or _question_of(draft, characters, action))
    if rights.entries(draft.member) == PlayerEntries.AT_ONCE:
        if draft.by_staff and not choice.question:
            # An attacker who has left is only credited, so it does not matter for her.
            present = (
                characters if isinstance(choice, Attack) else involved(draft, choice, characters)
            )
            _check_still_here(draft, present)
        applying.apply(draft, characters, choice)
        return
    (character,) = characters
    applying.check_question(draft, character.state, choice)
    if choice.question in held_questions.answered(draft, characters)[character.pk]:
        raise Refusal(
            "You have answered that already, and your answer waits for approval.",
            code="answer_waiting",
        )
    _request(draft, character, characters, choice, label)


@rights.needs(Right.PLAY)
def ask(draft: Draft, asker: UUID, seats: Sequence[UUID], choice: Command, label: str) -> None:
    """What a player does to another always waits."""
    (character,) = draft.characters([asker])
    rights.check_enters_for(draft.member, character)
    scene, near, uuids = _late_for(draft, [character]), reach.within_reach(character), []
    for seat in seats:
        found = character if seat == character.seat else reach.in_seat(draft.chronicle, str(seat))
        if not (found and (scene or found in near)):
            raise Refusal("They are not in your scene.", code="not_in_scene")
        uuids.append(found.uuid)
    targets = draft.characters(uuids)
    if scene:
        _keep_as_late(draft, targets, choice, label, scene, character)
    elif hindrance := draft.system.hindrance(character.state):
        raise Refusal(f"You are {hindrance}, and cannot act.", code="cannot_act")
    else:
        _request(draft, character, targets, choice, label)


def challenge(draft: Draft, defender: UUID, choice: Challenge, label: str) -> None:
    sides = draft.characters([defender, *map(UUID, choice.attackers)])
    targets = draft.characters([defender])
    choice = replace(choice, anyway=draft.envelope.anyway)
    if scene := _late_for(draft, sides):
        _keep_as_late(draft, targets, choice, label, scene)
        return
    _check_still_here(draft, sides)
    challenges.enter(draft, targets[0], choice)


def take_out(draft: Draft, uuids: Sequence[UUID]) -> None:
    characters = draft.characters(uuids)
    if characters and (scene := lateness.moved_on(draft) or lateness.queued_behind(draft)):
        _keep_as_late(draft, characters, LeaveScene(), "Take out of the scene", scene)
    else:
        cast.remove(draft, uuids)


def _late_for(draft: Draft, characters: Sequence[Character]) -> Scene | None:
    missed, question = lateness.missed_scene(draft, characters), draft.envelope.question
    # An answer is in time for as long as its question is open.
    if missed and question and applying.is_open(draft, characters[0].state, question):
        missed = None
    return missed or lateness.queued_behind(draft)


def _request(
    draft: Draft, asker: Character, targets: Sequence[Character], choice: Command, label: str
) -> None:
    """Her own part is tried and thrown away, so that she hears a refusal at once.

    Another's is not, since a refusal would tell her that character's state.
    """
    if hers := prepare(draft, choice, targets).get(asker):
        draft.system.apply(asker.state, hers, draft.chronicle.house)
    for target in targets:
        requests.make(draft, asker, target, choice, label)


def _check_still_here(draft: Draft, characters: Iterable[Character]) -> None:
    for character in characters:
        if draft.envelope.scene not in (None, character.scene and character.scene.uuid):
            raise Refusal(f"{character} is no longer in this scene.", code="not_in_scene")


def _question_of(draft: Draft, characters: Sequence[Character], action: Action) -> str:
    """An action chosen from a menu answers the question that has a button for it."""
    if len(characters) != 1 or not draft.system.questions.open(characters[0].state):
        return ""
    prompts = characters[0].describe(staff=draft.by_staff).prompts
    return next((p.id for p in prompts if any(b.action == action.key for b in p.buttons)), "")


def _keep_as_late(
    draft: Draft,
    targets: Sequence[Character],
    choice: Command,
    label: str,
    scene: Scene,
    asker: Character | None = None,
) -> None:
    """The entry spends the key, so a repeat cannot apply even if that round is restored."""
    names = ", ".join(character.name for character in targets)
    draft.record(
        EntryKind.RECORD, f"Entered offline, and waits for a decision: {label} for {names}.", scene
    )
    for target in targets:
        requests.make(draft, asker or target, target, choice, label, late_for=scene)
