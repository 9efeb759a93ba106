"""Passing conditions, and the wound penalties that some of them lift."""

from dataclasses import dataclass, replace

from rules.commands import Command
from rules.core.outcome import Refusal
from rules.minds_eye.house import House
from rules.minds_eye.state import Ask, Condition, State, Work
from rules.minds_eye.track import Severity
from rules.parts import doers, pools

FRENZY = "frenzy"
FOX_FRENZY = "fox frenzy"
ROTSCHRECK = "rötschreck"
FRENZIES = (FRENZY, FOX_FRENZY, ROTSCHRECK)
STAKED = "staked"
SUNLIGHT = "in sunlight"
STAGGERED = "staggered"
SHOCK = "in shock"
WILLPOWER = "ignoring pain"
PAINLESS = "ignoring penalties"
OUT_OF_ACTION = doers.OUT_OF_ACTION
STOPPING = (OUT_OF_ACTION, SHOCK, STAGGERED, STAKED)


@dataclass(frozen=True)
class IgnorePain(Command):
    """One Willpower lifts the penalties to the end of the round."""

    verb = "ignore_pain"


@dataclass(frozen=True)
class IgnorePenalties(Command):
    """For the rest of the scene, as some Gifts allow."""

    verb = "ignore_penalties"
    source: str = ""


@dataclass(frozen=True)
class Frenzy(Command):
    verb = "frenzy"
    fox: bool = False


@dataclass(frozen=True)
class Penalties:
    traits_down: int = 0
    loses_ties: bool = False
    loses_challenges: bool = False


def helpless(state: State) -> bool:
    return doers.is_down(state)


def hindrance(state: State) -> str:
    if state.torpor and not state.dead:
        return "in torpor"
    stopping = (held.name for held in state.conditions if held.stops)
    return doers.hindrance(state, state.asked(Ask.DEATH), *STOPPING, *stopping)


def penalties(state: State, house: House) -> Penalties:
    is_helpless = helpless(state)
    if not is_helpless and state.severity < Severity.BRUISED:
        return Penalties()
    numbing = [gift for gift in state.in_effect if gift.painless]
    wholly = any(not gift.bruised_stays for gift in numbing)
    painless = wholly or state.has(WILLPOWER) or state.has(PAINLESS)
    raging = house.frenzy_lifts_penalties and any(map(state.has, FRENZIES))
    if not is_helpless and (painless or (raging and not state.incapacitated)):
        return Penalties()
    return Penalties(
        traits_down=int(state.severity >= Severity.BRUISED),
        loses_ties=state.severity >= Severity.WOUNDED and (is_helpless or not numbing),
        loses_challenges=is_helpless or state.incapacitated,
    )


def ignore_pain(work: Work, command: IgnorePain) -> None:
    work.require(
        not work.state.unconscious,
        "Willpower cannot wake an unconscious character.",
        code="cannot_act",
    )
    work.require(
        not work.state.has(OUT_OF_ACTION),
        "Willpower cannot help a character who is out of action.",
        code="not_applicable",
    )
    hurting = penalties(work.state, work.house) != Penalties()
    work.require(hurting, "There is no wound penalty to ignore.", code="not_applicable")
    pools.pay(work, "willpower")
    add(work, Condition(WILLPOWER, rounds=1))
    work.note("ignores_pain")


def ignore_penalties(work: Work, command: IgnorePenalties) -> None:
    work.require(
        not work.state.has(PAINLESS),
        "Wound penalties are already ignored for this scene.",
        code="no_change",
    )
    add(work, Condition(PAINLESS))
    work.note("ignores_penalties", source=command.source)


def frenzy(work: Work, command: Frenzy) -> None:
    fleeing = ROTSCHRECK if work.state.vampire else FOX_FRENZY
    name = fleeing if command.fox else FRENZY
    if work.state.has(name):
        raise Refusal("This character is already in that frenzy.", code="no_change")
    add(work, Condition(name))
    work.note({FRENZY: "frenzy", FOX_FRENZY: "fox_frenzy", ROTSCHRECK: "rotschreck"}[name])


def warn_if_frenzied(work: Work) -> None:
    """As she uses a Gift."""
    if any(map(work.state.has, FRENZIES)):
        work.note("gift_in_frenzy")


def add(work: Work, condition: Condition) -> None:
    """One frenzy takes the place of the other."""
    for name in FRENZIES if condition.name in FRENZIES else [condition.name]:
        remove(work, name)
    work.set(conditions=(*work.state.conditions, condition))


def remove(work: Work, name: str) -> None:
    work.set(conditions=tuple(held for held in work.state.conditions if held.name != name))


def expire(work: Work) -> None:
    for held in work.state.conditions:
        if held.rounds == 1:
            work.note("condition_ends", name=held.name)
    work.set(
        conditions=tuple(
            replace(held, rounds=held.rounds and held.rounds - 1)
            for held in work.state.conditions
            if held.rounds != 1
        )
    )


def end_with_scene(work: Work) -> None:
    for held in work.state.conditions:
        if not held.lasting:
            remove(work, held.name)
            work.note("condition_ends", name=held.name)
