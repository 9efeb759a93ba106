"""Changing form, which never changes marks."""

from rules.core.outcome import Refusal
from rules.minds_eye.state import Ask, Work
from rules.wod.garou import Shift


def shift(work: Work, command: Shift) -> None:
    state = work.state
    if not state.shifter:
        raise Refusal("Only a shifter can change form.")
    work.require(not state.unconscious, "Unconscious, so held in breed form.")
    work.require(not state.asked(Ask.RAGE_HEAL), "Rage-Heal or fall before changing form.")
    work.set(form=command.into)
    work.note("shifts", form=command.into.title())
