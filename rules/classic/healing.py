"""Regeneration, and the human chart."""

from dataclasses import dataclass

from rules.classic import wounds
from rules.classic.state import State, Work
from rules.commands import DAY, HOUR, MONTH
from rules.core.outcome import Refusal, check_range
from rules.parts import dice, doers, fate, mending
from rules.wod.seven_levels import LEVELS, TURN_SECONDS, name_of

REGENERATION = "regeneration"
DIFFICULTY = 8
# For each level, from Bruised down. Incapacitated heals only by ruling.
CHART = (DAY, 3 * DAY, 7 * DAY, MONTH, 3 * MONTH, 3 * MONTH, None)


@dataclass(frozen=True)
class Heal(doers.Aid):
    verb = "heal"
    levels: int
    source: str = ""
    healer: str = ""


@dataclass(frozen=True)
class GiveCare(doers.Aid):
    verb = "give_care"
    cared_for: bool = True
    healer: str = ""


def heal(work: Work, command: Heal) -> None:
    doers.require_able(work, command)
    check_range("Levels", command.levels, 1, len(LEVELS))
    if not work.state.marks:
        raise Refusal("There are no wounds to heal.", code="no_wounds")
    work.note("healing", source=command.source or "Healing", healer=command.healer)
    clear(work, command.levels, "heals")


def give_care(work: Work, command: GiveCare) -> None:
    doers.require_able(work, command)
    work.set(cared_for=command.cared_for)
    work.note("cared_for" if command.cared_for else "care_ends", healer=command.healer)


def clear(work: Work, levels: int, rule: str) -> None:
    levels = min(levels, len(work.state.marks))
    marks = work.state.marks[:-levels]
    work.set(marks=marks, critical=False, cared_for=work.state.cared_for and bool(marks))
    work.note(rule, levels=levels, now=name_of(work.state.level))


def seconds_to_heal(state: State, marks: str) -> int | None:
    """For the lowest of these marks, if she rests. None if rest will not do it."""
    # The human chart has no time for this box, and a lighter blow must not keep her down longer.
    in_breed_form = state.garou and not state.regenerates
    if (state.critical or in_breed_form) and len(marks) == len(LEVELS):
        return HOUR if marks[-1] == "N" else DAY
    if state.regenerates:
        return TURN_SECONDS if marks[-1] == "N" else DAY
    return CHART[len(marks) - 1] if state.garou or state.cared_for else None


def _within_reach(state: State) -> int:
    able = state.regenerates and not (state.critical or state.fate.stops_clocks)
    return state.marks.count("N") if able else 0


def waits_on_turn(state: State) -> bool:
    return _within_reach(state) > (dice.count_owed(state, REGENERATION) if state.stressed else 0)


def at_end_of_turn(work: Work) -> None:
    if work.state.stressed:
        dice.owe(work, dice.Check(REGENERATION, work.state.stamina, DIFFICULTY))
    else:
        clear(work, 1, "regenerates")


def after_roll(work: Work, check: dice.Check, successes: int) -> None:
    if successes > 0:
        clear(work, 1, "regenerates")


def follow(work: Work) -> None:
    if not work.state.incapacitated:
        work.set(critical=False)
        fate.withdraw(work, wounds.WOUNDS, wounds.BLED)
    state = work.state
    dice.keep_owed(work, REGENERATION, _within_reach(state))
    at_rest = (state.resting or state.unconscious) and not state.stressed
    needs = seconds_to_heal(state, state.marks) if state.marks and at_rest else None
    mending.follow(work, state.marks, None if needs == TURN_SECONDS else needs)


def forecast(state: State) -> list[int]:
    clears = mending.forecast(state.marks, state.mending, lambda m: seconds_to_heal(state, m))
    return [wait - state.into_turn for wait in clears]
