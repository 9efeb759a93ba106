"""Entering a challenge, which also passes the turn; and the switch for challenges."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import cast
from uuid import UUID

from larp.models import Character, EntryKind
from larp.play.admin import chronicles
from larp.play.commands import applying
from larp.play.commands.preparing import involved, prepare
from larp.play.scenes import lineup
from larp.play.transaction.draft import Draft
from rules import Refusal
from rules.core.outcome import OBJECTION, Note, Outcome
from rules.core.system import State
from rules.parts.challenges import Challenge
from rules.parts.turns import PassTurn, TakesTurns


def switch(draft: Draft, on: bool) -> None:
    word = "on" if on else "off"
    if not draft.system.challenges:
        raise Refusal("This rule system has no challenges.", code="unsupported")
    if draft.chronicle.plays_challenges == on:
        raise Refusal(f"Challenges are already {word}.", code="no_change")
    chronicles.save_settings(draft, {}, {"challenges": on})
    scene = draft.scene(draft.envelope.scene) if draft.envelope.scene else None
    draft.record(EntryKind.RECORD, f"Challenges are {word}.", scene)
    draft.new_epoch()


def enter(draft: Draft, defender: Character, choice: Challenge) -> None:
    sides = involved(draft, choice, [defender])
    choice = replace(choice, passes=dict(_passes(draft, defender, choice)))
    applying.apply(draft, [defender], choice)
    # One that waited for a signal has been played on from, so it is too late to object.
    if not draft.envelope.delayed:
        _refuse_if_against_the_rules(draft)
    for character in draft.characters(map(UUID, choice.passes)):
        if character not in sides:
            draft.send(character, choice.passes[str(character.uuid)])


def _passes(draft: Draft, defender: Character, choice: Challenge) -> Iterator[tuple[str, PassTurn]]:
    """By UUID: all that using their actions changes in the order, apart from those actions."""
    acting = [] if choice.has_acted else [draft.characters([UUID(e)])[0] for e in choice.attackers]
    acting += [defender] if choice.defending.attack else []
    if not (acting and acting[0].scene and acting[0].turn):
        return
    order, seated = lineup.of_scene(acting[0].scene)
    if why := _hindrance_after(draft, defender, choice):
        order = order.passing_over(str(defender.seat), why)
    seats, were = [str(each.seat) for each in acting], order.turns
    for seat, turn in order.used(*seats).items():
        was = were[seat].after_next() if seat in seats else were[seat]
        if turn != was:
            yield str(seated[seat].uuid), PassTurn.between(was, turn)


def _hindrance_after(draft: Draft, defender: Character, choice: Challenge) -> str:
    """Her part is tried, so that the turn is not handed to someone whom it fells."""
    turn = cast(TakesTurns, _tried(draft, choice, defender, defender).state).turn
    return turn.hindrance if turn else ""


def _refuse_if_against_the_rules(draft: Draft) -> None:
    for step in draft.steps:
        if refusal := _objection_in(step.notes):
            refusal.subject, refusal.can_overrule = step.command["verb"], True
            raise refusal.after(step.character.name)


def objection(
    draft: Draft, choice: Challenge, whose: Character, defender: Character
) -> Refusal | None:
    """To one side's part alone."""
    return _objection_in(_tried(draft, choice, whose, defender).notes)


def _tried(
    draft: Draft, choice: Challenge, whose: Character, defender: Character
) -> Outcome[State]:
    part = prepare(draft, choice, [defender])[whose]
    return draft.system.apply(whose.state, part, draft.chronicle.house)


def _objection_in(notes: Iterable[Note]) -> Refusal | None:
    for values in (note.values for note in notes if note.rule == OBJECTION):
        return Refusal(str(values["reason"]), code=str(values["code"]))
    return None
