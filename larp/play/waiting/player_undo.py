"""A player undoing her own last entry. What chance or death has decided, she can only ask for."""

from uuid import UUID

from django.db.models import Q

from larp.models import Character, Moment, PlayerEntries, Step, WaitingCommand
from larp.play.corrections import undo
from larp.play.transaction.draft import Draft
from larp.play.waiting import requests
from larp.security import rights
from larp.security.rights import Forbidden, Right
from rules import Refusal
from rules.commands import Command
from rules.core import codec, questions
from rules.parts import dice, turns
from rules.parts.doers import Attack


@rights.needs(Right.PLAY)
def take_back(draft: Draft, uuid: UUID) -> None:
    character, step = _her_last(draft, uuid)
    command = codec.load_command(step.command, draft.system)
    rolled = any(note.rule == dice.ROLLED for note in step.notes)
    used = _is_used(command, character) or _has_served(draft, command, step, character)
    if not (rolled or command.by_chance or used or _faces_death(draft, character)):
        undo.undo(draft, uuid)
        return
    if draft.chronicle.waiting.filter(undoes=step.source, status=WaitingCommand.Status.WAITING):
        raise Refusal("You have already asked to undo that.", code="answer_waiting")
    label = f"Undo “{draft.system.explain(step.notes, staff=False, names={})[:600]}”"
    requests.make(draft, character, character, command, label, undoes=step.source)


def _her_last(draft: Draft, uuid: UUID) -> tuple[Character, Step]:
    ask = f"Ask a {draft.system.words.storyteller}"
    if rights.entries(draft.member) != PlayerEntries.AT_ONCE:
        raise Forbidden(f"{ask} to undo it.")
    hers = draft.chronicle.characters.filter(player=draft.member, own_step__entry__uuid=uuid)
    for character in draft.characters(hers.values_list("uuid", flat=True)):
        rights.check_enters_for(draft.member, character)
        assert character.own_step
        return character, character.own_step
    raise Forbidden(f"You can undo only your own last entry. {ask}.")


def _is_used(command: Command, character: Character) -> bool:
    """She would keep the action, and get back what she paid for it."""
    if not isinstance(command, turns.BuyAction):
        return False
    return not (character.turn and character.turn.has_extra_to_come)


def _has_served(draft: Draft, command: Command, step: Step, character: Character) -> bool:
    """Whatever she chose to do, once she has struck since or its round has ended."""
    entry, scene = step.source, character.scene
    if isinstance(command, Attack):
        return False
    if scene and entry.moment_before:
        then, now = codec.load(entry.moment_before, Moment), scene.moment
        if (then.fight_and_round, then.phase) != (now.fight_and_round, now.phase):
            return True
    later = draft.chronicle.entries.filter(number__gt=entry.number, corrections=None)
    her = str(character.uuid)
    fought = Q(steps__command__data__attacker=her) | Q(steps__command__data__defender=her)
    duels = draft.chronicle.waiting.undecided().duels()
    # Not one that her phone knows nothing of, since its challenger may be hidden.
    waits = any(
        each.asker_id == character.pk or each.asks_defender or each.is_answered
        for each in duels.filter(Q(asker=character) | Q(target=character))
    )
    return waits or later.filter(fought).exists()


def _faces_death(draft: Draft, character: Character) -> bool:
    asked = map(questions.subject, draft.system.questions.open(character.state))
    return questions.DEATH in asked or character.describe().dead
