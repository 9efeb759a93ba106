"""Applying a choice now."""

from collections.abc import Sequence

from larp.models import Character, EntryKind
from larp.play.commands import attackers, duplicate_hits, held_questions
from larp.play.commands.preparing import prepare
from larp.play.transaction.draft import Draft
from rules import Refusal
from rules.commands import Command
from rules.core.system import State
from rules.parts.doers import Attack


def apply(draft: Draft, targets: Sequence[Character], choice: Command) -> None:
    if not targets:
        raise Refusal("Choose a character first.", code="required")
    scenes = {character.scene for character in targets}
    draft.record(EntryKind.ACT, scene=targets[0].scene if len(scenes) == 1 else None)
    for character, command in prepare(draft, choice, targets).items():
        if isinstance(command, Attack) and character.scene not in scenes:
            # An attacker who has left is only credited.
            continue
        try:
            check_question(draft, character.state, command)
            held_questions.send_holding(draft, [character], command)
        except Refusal as refusal:
            if not draft.by_staff:
                raise
            raise refusal.after(character.name) from refusal
        duplicate_hits.note(draft, character, command)
        attackers.confirm(draft, command, character)


def check_question(draft: Draft, state: State, command: Command) -> None:
    """An answer must not land on a later question of its kind."""
    if command.question and not is_open(draft, state, command.question):
        raise Refusal(
            "That question has been answered, or is no longer open.", code="question_closed"
        )


def is_open(draft: Draft, state: State, question: str) -> bool:
    prompts = draft.system.describe(state, draft.chronicle.house, staff=draft.by_staff).prompts
    return any(prompt.id == question for prompt in prompts)
