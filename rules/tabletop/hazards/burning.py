"""Fire, and radiation and heat, which hurt as fire does."""

from dataclasses import dataclass
from typing import Literal

from rules.commands import Command
from rules.core.outcome import Refusal
from rules.core.questions import NO_LONGER_OPEN
from rules.parts import dice
from rules.tabletop import going_down, soak
from rules.tabletop.state import Burn, State, Work
from rules.wod import soaking
from rules.wod.seven_levels import BRUISED, CRIPPLED, MAULED
from rules.wod.soaking import SOAK, USUAL_DIFFICULTY

# Each with its soak difficulty, or its levels a turn.
HEATS = {
    "candle": ("Candle", 3),
    "torch": ("Torch", 5),
    "bunsen": ("Bunsen burner", 7),
    "electrical": ("Electrical fire", 8),
    "chemical": ("Chemical fire", 9),
    "molten": ("Molten metal", 10),
}
SIZES = {
    "torch": ("Torch: part of the body", 1),
    "bonfire": ("Bonfire: half of the body", 2),
    "inferno": ("Inferno: all of the body", 3),
}
EXTREME_ABOVE = {"F": 200, "C": 100}
FIRE = "Fire"
# Past this many unmade soak rolls it waits, so that time passed at once stays cheap.
MOST_TURNS_OWED = 20


@dataclass(frozen=True)
class Expose(Command):
    verb = "expose"
    hazard: Literal["fire", "radiation", "heat"] = "fire"
    heat: Literal["candle", "torch", "bunsen", "electrical", "chemical", "molten"] = "torch"
    size: Literal["torch", "bonfire", "inferno"] = "torch"
    degrees: int | None = None
    unit: Literal["F", "C"] = "F"


@dataclass(frozen=True)
class RuleOnBurns(Command):
    verb = "rule_on_burns"
    permanent: bool


def expose(work: Work, command: Expose) -> None:
    if command.degrees is not None:
        limit = EXTREME_ABOVE[command.unit]
        work.require(
            command.degrees > limit,
            f"Heat hurts only above {limit} °{command.unit}.",
            code="not_applicable",
        )
    burn = Burn(command.hazard, HEATS[command.heat][1], SIZES[command.size][1])
    work.set(burns=(*(each for each in work.state.burns if each.kind != burn.kind), burn))
    work.note("exposed", source=burn.kind.title(), amount=burn.levels, difficulty=burn.difficulty)


def waits_on_turn(state: State) -> bool:
    return bool(state.burns) and dice.count_owed(state, SOAK) < MOST_TURNS_OWED


def skipped(state: State) -> str:
    """What does no harm for now, because too many rolls are owed."""
    return "" if waits_on_turn(state) else " and ".join(burn.kind for burn in state.burns)


def at_end_of_turn(work: Work) -> None:
    if not waits_on_turn(work.state):
        return
    for burn in work.state.burns:
        mark, source = "R" if burn.kind == "radiation" else "A", burn.kind.title()
        work.note("hazard", source=source, amount=burn.levels, damage="aggravated")
        pool = soak.pool(work.state, work.house, mark, armor=0)
        check = dice.Check(SOAK, pool, burn.difficulty, burn.levels, mark, source)
        soak.owe_or_take(work, check, sear if source == FIRE else going_down.wound)
    if source := skipped(work.state):
        work.note("turns_skipped", owed=dice.count_owed(work.state, SOAK), source=source)


def after_soak(work: Work, check: dice.Check, successes: int) -> None:
    # A weapon may be named Fire too, but no fire is soaked at a blow's difficulty.
    by_fire = check.source == FIRE and check.difficulty != USUAL_DIFFICULTY
    soaking.after_soak(work, check, successes, sear if by_fire else going_down.wound)


def sear(work: Work, mark: str, levels: int) -> None:
    going_down.wound(work, mark, levels)
    state = work.state
    if levels and state.level >= MAULED:
        lost = 2 if state.level >= CRIPPLED else 1
        if lost > state.burn_scars:
            work.note("burn_scars", loss=lost)
        work.set(burn_scars=max(lost, state.burn_scars), burned_down=state.incapacitated)


def rule_on_burns(work: Work, command: RuleOnBurns) -> None:
    if work.state.asked_burns is None:
        raise Refusal(NO_LONGER_OPEN, code="question_closed")
    work.set(asked_burns=None)
    if command.permanent:
        work.set(lasting_burns=2, burn_scars=0)
    work.note("burns_last" if command.permanent else "burns_will_fade")


def follow(work: Work) -> None:
    state = work.state
    if state.burned_down and not state.incapacitated:
        work.set(burned_down=False)
    if state.burn_scars and state.level <= BRUISED:
        work.set(burn_scars=0)
        work.note("burns_fade")
