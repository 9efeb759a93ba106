"""Entering a challenge, which also passes the turn; and the switch for challenges."""

from collections.abc import Iterator
from dataclasses import replace

from larp.models import Character, EntryKind
from larp.play.admin import chronicles
from larp.play.commands import applying
from larp.play.scenes import lineup
from larp.play.transaction.draft import Draft
from rules import Refusal
from rules.core.outcome import OBJECTION
from rules.parts.challenges import Challenge
from rules.parts.turns import PassTurn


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


def enter(draft: Draft, challenger: Character, defender: Character, choice: Challenge) -> None:
    acting = [challenger, defender] if choice.defending.attack else [challenger]
    passes = dict(_passes(draft, acting))
    own = {str(each.uuid): passes.pop(each) for each in (challenger, defender) if each in passes}
    applying.apply(draft, [defender], replace(choice, passes=own))
    # One that waited for a signal has been played on from, so it is too late to object.
    if not draft.envelope.delayed:
        _refuse_if_against_the_rules(draft)
    for character, passing in passes.items():
        draft.send(character, passing)


def _passes(draft: Draft, acting: list[Character]) -> Iterator[tuple[Character, PassTurn]]:
    """All that using their actions changes in the order, apart from those actions."""
    if not (acting[0].scene and acting[0].turn):
        return
    order, cast = lineup.of_scene(acting[0].scene)
    seats, were = [str(each.seat) for each in acting], order.turns
    for seat, turn in order.used(*seats).items():
        was = were[seat].after_next() if seat in seats else were[seat]
        if turn != was:
            yield draft.characters([cast[seat].uuid])[0], PassTurn.between(was, turn)


def _refuse_if_against_the_rules(draft: Draft) -> None:
    for step in draft.steps:
        for values in (note.values for note in step.notes if note.rule == OBJECTION):
            refusal = Refusal(str(values["reason"]), code=str(values["code"]), can_overrule=True)
            refusal.subject = step.command["verb"]
            raise refusal.after(step.character.name)
