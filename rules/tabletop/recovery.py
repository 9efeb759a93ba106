"""Healing that takes hours or days, care, and wounds that worsen without it."""

from dataclasses import dataclass

from rules.commands import DAY, HOUR, MONTH, Command
from rules.core.outcome import Refusal, check_range
from rules.parts import doers, mending
from rules.tabletop import going_down
from rules.tabletop.state import Care, State, Work
from rules.wod.seven_levels import CRIPPLED, MAULED, TURN_SECONDS, WOUNDED, name_of

# For each level, from Bruised down.
BASHING_CHART = (HOUR, HOUR, HOUR, HOUR, 3 * HOUR, 6 * HOUR, 12 * HOUR)
LETHAL_CHART = (DAY, 3 * DAY, 7 * DAY, MONTH, 2 * MONTH, 3 * MONTH, 5 * MONTH)
NEAR_DEATH = 8 * HOUR

CARE: dict[Care, str] = {
    "untreated": "Untreated",
    "treated": "Treated",
    "constant": "Constant care",
}
MOST_LEVELS = 20


@dataclass(frozen=True)
class Heal(doers.Aid):
    verb = "heal"
    levels: int
    source: str = ""
    reaches_aggravated: bool = True
    healer: str = ""


@dataclass(frozen=True)
class GiveCare(doers.Aid):
    verb = "give_care"
    care: Care
    healer: str = ""


@dataclass(frozen=True)
class Sleep(Command):
    """In breed form, in a critical condition."""

    verb = "sleep"
    asleep: bool = True


def heal(work: Work, command: Heal) -> None:
    doers.require_able(work, command)
    check_range("Levels", command.levels, 1, MOST_LEVELS)
    marks = work.state.marks
    reach = len(marks if command.reaches_aggravated else marks.replace("A", ""))
    if not reach:
        raise Refusal(
            "That does not heal aggravated damage." if marks else "There are no wounds to heal.",
            code="not_applicable",
        )
    work.note("healing", source=command.source or "Healing", healer=command.healer)
    clear(work, min(command.levels, reach), "heals")


def give_care(work: Work, command: GiveCare) -> None:
    doers.require_able(work, command)
    if work.state.vampire:
        raise Refusal("Medicine does nothing for a vampire.", code="not_applicable")
    work.set(care=command.care)
    work.note("care", care=CARE[command.care], healer=command.healer)


def may_sleep(state: State) -> bool:
    return state.garou and bool(state.wounds) and not state.regenerates


def sleep(work: Work, command: Sleep) -> None:
    if command.asleep and not may_sleep(work.state):
        raise Refusal(
            "That applies only to a wounded Homid or Lupus in breed form.", code="not_applicable"
        )
    work.set(asleep=command.asleep)
    work.note("asleep" if command.asleep else "up_again")


def clear(work: Work, levels: int, rule: str) -> None:
    """The lowest box always heals first."""
    levels = min(levels, len(work.state.wounds))
    work.set(wounds=work.state.wounds[:-levels])
    if not work.state.wounds:
        work.set(care="untreated")
    work.note(rule, levels=levels, now=name_of(work.state.level))


def care_needed(state: State, wounds: str) -> Care:
    level = state.level_at(len(wounds))
    if wounds[-1] == "B":
        return "treated" if level >= MAULED else "untreated"
    return "constant" if level >= CRIPPLED else "treated" if level >= WOUNDED else "untreated"


def seconds_to_heal(state: State, wounds: str) -> int | None:
    """For the lowest of these marks, if she rests. None if rest will not do it."""
    if state.vampire:
        return None
    mark = wounds[-1]
    slowed = 2 if mark == "R" else 1
    if state.regenerates:
        return TURN_SECONDS if mark in "BL" else DAY * slowed
    by_chart = None
    if list(CARE).index(state.care) >= list(CARE).index(care_needed(state, wounds)):
        chart = BASHING_CHART if mark == "B" else LETHAL_CHART
        by_chart = chart[state.level_at(len(wounds))] * slowed
    if state.garou and mark == "L" and len(wounds) == len(state.boxes):
        return NEAR_DEATH
    if state.asleep and mark in "BL":
        return min(by_chart or DAY, DAY)
    return by_chart


def festers(state: State) -> bool:
    grave = state.level_at(len(state.wounds.replace("B", ""))) >= WOUNDED
    untreated = state.care == "untreated" and not state.fate.spared
    return state.sheet.kind == "human" and grave and untreated


def _held_by_disease(state: State) -> bool:
    """Of marks of one kind, the disease's are the last to heal."""
    lowest = state.wounds[-1]
    return bool(state.disease) and state.wounds.count(lowest) <= state.disease_marks.count(lowest)


def follow(work: Work) -> None:
    state = work.state
    if state.asleep and not may_sleep(state):
        work.set(asleep=False)
    needs = None
    if state.wounds and not (state.offer or state.needs_air or _held_by_disease(state)):
        can_heal = state.at_rest or (state.wounds[-1] == "B" and not state.stressed)
        needs = seconds_to_heal(work.state, state.wounds) if can_heal else None
    mending.follow(work, state.wounds, None if needs == TURN_SECONDS else needs)
    if state.festering and not festers(state):
        work.set(festering=0)


def next_changes(state: State) -> list[int | None]:
    return [mending.next_change(state.mending), DAY - state.festering if festers(state) else None]


def run(work: Work, seconds: int) -> None:
    if festers(work.state):
        work.set(festering=work.state.festering + seconds)
    if mending.run(work, seconds):
        clear(work, 1, "mends")
    if work.state.festering == DAY:
        work.set(festering=0)
        work.note("festers")
        going_down.wound(work, "L", 1)


def forecast(state: State) -> list[int]:
    clears = mending.forecast(state.wounds, state.mending, lambda w: seconds_to_heal(state, w))
    by_turns = state.regenerates and state.wounds[-1:] in ("B", "L")
    return [wait - state.into_turn for wait in clears] if by_turns else clears
