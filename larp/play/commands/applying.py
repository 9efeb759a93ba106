"""Applying a command now."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any
from uuid import UUID

from larp.models import Character, EntryKind
from larp.play.commands import attackers, duplicate_hits, held_questions
from larp.play.transaction.draft import Draft
from rules import Refusal
from rules.commands import Command
from rules.parts.doers import ByAnother, shares


def apply(draft: Draft, characters: Sequence[Character], command: Command) -> None:
    if not characters:
        raise Refusal("Choose a character first.", code="required")
    scenes = {character.scene for character in characters}
    draft.record(EntryKind.ACT, scene=scenes.pop() if len(scenes) == 1 else None)
    for uuid, share in shares(command, (str(each.uuid) for each in characters)).items():
        (character,) = draft.characters([UUID(uuid)])
        try:
            _check_question(draft, character, share)
            held_questions.send_holding(draft, [character], share)
            if command.verb == draft.system.controls.hit:
                duplicate_hits.note_hit(draft, character, command)
        except Refusal as refusal:
            if not draft.by_staff:
                raise
            raise refusal.after(character.name) from refusal
    attackers.confirm(draft, command, characters)


def doer_of(draft: Draft, command: Command) -> Character | None:
    named = command.doer if isinstance(command, ByAnother) else ""
    return draft.characters([UUID(named)])[0] if named else None


def with_hindrance(draft: Draft, command: Command, doers_state: Any) -> Command:
    """The command keeps what hinders its doer, so that a re-run needs only its target."""
    assert isinstance(command, ByAnother)
    return replace(command, hindrance=draft.system.hindrance(doers_state))


def _check_question(draft: Draft, character: Character, command: Command) -> None:
    if command.question and not _is_open(draft, character, command.question):
        raise Refusal(
            "That question has been answered, or is no longer open.", code="question_closed"
        )


def _is_open(draft: Draft, character: Character, question: str) -> bool:
    prompts = character.describe(staff=draft.by_staff).prompts
    return bool(question) and any(prompt.id == question for prompt in prompts)
