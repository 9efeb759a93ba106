"""A challenge that a player enters. It waits for the defender's answer, or for a storyteller."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any
from uuid import UUID

from larp.models import Card, Character, EntryKind, PlayerEntries, Reveal, Scene, WaitingCommand
from larp.play.commands import duplicate_hits, reach
from larp.play.scenes import challenges, turns
from larp.play.transaction import lateness
from larp.play.transaction.draft import Draft
from larp.play.transaction.overtaken import is_down
from larp.play.waiting import requests, settling
from larp.security import rights
from larp.security.rights import Forbidden, Right
from rules import Refusal
from rules.core import codec
from rules.parts.challenges import Challenge

Stage = WaitingCommand.Stage


@rights.needs(Right.PLAY)
def start(draft: Draft, uuid: UUID, seat: UUID, choice: Challenge, label: str) -> None:
    """Nothing that the challenger is told may depend on who the defender is, or on her state."""
    (challenger,) = draft.characters([uuid])
    rights.check_enters_for(draft.member, challenger)
    if not draft.chronicle.plays_challenges:
        raise Refusal("Challenges are off in this chronicle.", code="unsupported")
    defender, scene, missed = _meeting(draft, challenger, seat)
    in_round = bool(challenger.scene == scene and not lateness.moved_on(draft))
    choice = replace(choice, defender=str(defender.uuid), has_acted=in_round)
    objection = challenges.objection(draft, choice, challenger, defender)
    # One that waited for a signal was thrown before whatever now stands in its way.
    if objection and in_round and not draft.envelope.delayed:
        raise objection
    draft.record(EntryKind.TURN, f"{challenger} challenges {defender}.", scene)
    if in_round:
        turns.use_next_action(draft, challenger)
    has_fallen = is_down(draft, challenger.state) or is_down(draft, defender.state)
    is_late = missed or (has_fallen and draft.envelope.delayed)
    asks = not objection and defender.scene == scene and _can_ask(draft, challenger, defender)
    # A page with no script names no round.
    then = scene.moment if in_round else draft.envelope
    duel = requests.make(
        draft,
        challenger,
        defender,
        choice,
        label,
        late_for=scene if is_late else None,
        stage=Stage.ASKED if asks else Stage.UNASKED,
        asker_name=challenger.shown_name,
        fight=then.fight,
        round=then.round,
    )
    duplicate_hits.note_duel(draft, duel)


def _meeting(draft: Draft, challenger: Character, seat: UUID) -> tuple[Character, Scene, bool]:
    """The defender, the scene, and whether play there has gone on without this tap."""
    found = reach.in_seat(draft.chronicle, str(seat), hidden_too=True)
    if found:
        (defender,) = draft.characters([found.uuid])
        missed = lateness.missed_scene(draft, [challenger, defender])
        missed = missed or lateness.queued_behind(draft)
        scene = missed or challenger.scene
        if scene and (defender.scene == scene or (missed and defender.scene is None)):
            return defender, scene, bool(missed)
    raise Refusal("They are not in your scene.", code="not_in_scene")


def _can_ask(draft: Draft, challenger: Character, defender: Character) -> bool:
    is_hidden = Reveal.HIDDEN in (challenger.reveal, defender.reveal)
    if is_hidden or defender.npc or is_down(draft, defender.state):
        return False
    return bool(defender.player_id) and Card.objects.filter(character=defender, used=True).exists()


@rights.needs(Right.PLAY)
def answer(draft: Draft, uuid: UUID, request: UUID, side: Mapping[str, Any], agrees: bool) -> None:
    """What she ticked is kept even if it has gone to the board, since her answer may be late."""
    (defender,) = draft.characters([uuid])
    rights.check_enters_for(draft.member, defender)
    duel = draft.chronicle.waiting.duels().filter(uuid=request, target=defender).first()
    if duel is None:
        raise Forbidden("That challenge is not yours to answer.")
    was = duel.challenge
    choice = replace(was, defending=codec.build(type(was.defending), side))
    if not duel.waits or duel.is_answered:
        done = "That challenge has been answered already."
        if choice == was:
            raise lateness.AlreadyDone(done)
        ask = f"Tell a {draft.system.words.storyteller} what you ticked."
        raise Refusal(f"{done} {ask}", code="already_decided")
    (challenger,) = draft.characters([duel.asker.uuid])
    objection = challenges.objection(draft, choice, defender, defender)
    if objection and agrees and not (duel.scene_id or draft.envelope.delayed):
        raise objection
    at_once = duel.asks_defender and rights.entries(draft.member) == PlayerEntries.AT_ONCE
    _save(draft, duel, choice, Stage.AGREED if agrees else Stage.DISPUTED)
    # An objection to the challenger's part would tell of her state, so a storyteller hears it.
    objection = objection or challenges.objection(draft, choice, challenger, defender)
    if agrees and at_once and not (duel.scene_id or objection):
        enter(draft, duel)
        return
    verb = "agrees to" if agrees else "disputes"
    draft.record(EntryKind.TURN, f"{defender} {verb} {challenger}’s challenge.", defender.scene)
    draft.waits = True


def amend(draft: Draft, duel: WaitingCommand, choice: Challenge) -> None:
    was = duel.challenge
    _save(draft, duel, replace(choice, defender=was.defender, has_acted=was.has_acted), duel.stage)


def enter(draft: Draft, duel: WaitingCommand) -> None:
    """Now, or if it has become a late tap, where the challenger entered it."""
    if duel.scene_id:
        settling.settle_one(draft, duel, settling.Way.IN_PLACE)
        return
    requests.decide(draft, [duel], WaitingCommand.Status.APPROVED)
    entry, (defender,) = draft.entry, draft.characters([duel.target.uuid])
    entry.asked_by, entry.made_at = duel.member, duel.made_at
    entry.echo = bool(duplicate_hits.entered_by_others(draft, [duel]))
    challenges.enter(draft, defender, replace(duel.challenge, anyway=draft.envelope.anyway))


def _save(draft: Draft, duel: WaitingCommand, choice: Challenge, stage: str) -> None:
    duel.asked, duel.command, duel.stage = choice, codec.dump_command(choice), stage
    duel.save(update_fields=["command", "stage"])
    draft.waiting_changed = True
