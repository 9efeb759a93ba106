"""Changing form, which never changes marks."""

from dataclasses import dataclass, replace

from rules.core.actions import Action
from rules.core.fields import Flag
from rules.core.outcome import Refusal
from rules.minds_eye.state import Ask, State, Work
from rules.parts import pools, turns
from rules.wod import garou


@dataclass(frozen=True)
class Shift(garou.Shift):
    """Where turns are kept it takes her action, unless it is made with Rage or is free."""

    with_rage: bool = False
    free: bool = False


def shift(work: Work, command: Shift) -> None:
    state = work.state
    if not state.shifter:
        raise Refusal("Only a shifter can change form.", code="wrong_kind")
    work.require(
        not state.unconscious, "An unconscious character stays in breed form.", code="cannot_act"
    )
    work.require(
        not state.asked(Ask.RAGE_HEAL),
        "Answer the Rage-Heal question before changing form.",
        code="cannot_act",
    )
    work.set(form=command.into)
    work.note("shifts", form=command.into.title())
    if command.into == state.form:
        return
    if command.with_rage:
        pools.pay(work, "rage")
    elif state.turn and not command.free:
        turns.use_action(work, "One Rage shifts at once.")
        work.note("takes_action")


def action(state: State) -> Action:
    return _IN_TURN if state.turn else _AT_LEISURE


_WITH_RAGE = Flag("with_rage", "At once, for 1 Rage")
_AT_LEISURE = replace(garou.SHIFT, command=Shift, fields=(_WITH_RAGE, *garou.SHIFT.fields))
_IN_TURN = replace(
    _AT_LEISURE,
    fields=(_WITH_RAGE, Flag("free", "Already in that form", staff_only=True), *garou.SHIFT.fields),
    help="Without Rage, it takes an action.",
)
