"""Celerity. One payment switches on all her levels, for the round."""

from dataclasses import dataclass

from rules.core.actions import Button
from rules.core.outcome import Refusal
from rules.core.presets import Item
from rules.minds_eye import conditions, known_powers, own_lists, running_gifts
from rules.minds_eye.house import House
from rules.minds_eye.known_powers import BASIC_LEVELS, CELERITY
from rules.minds_eye.power_lists import DISCIPLINES
from rules.minds_eye.state import RunningGift, State, Work
from rules.minds_eye.vampire import blood
from rules.parts import turns

BUTTON = Button(CELERITY, "celerity")


@dataclass(frozen=True)
class UseCelerity(turns.BuyAction):
    verb = "celerity"


def is_a_level(power: Item) -> bool:
    return power.get("discipline") == CELERITY


def level(state: State, house: House) -> int:
    """A vampire whose sheet lists no Disciplines is taken to have the basic ones."""
    if state.vampire and not state.sheet.known_gifts:
        return BASIC_LEVELS
    hers = filter(is_a_level, known_powers.items(state, house))
    return max((each["level"] for each in hers), default=0)


def use(work: Work, command: UseCelerity) -> None:
    state, house = work.state, work.house
    highest, hindrance = level(state, house), conditions.hindrance(state)
    work.require(highest, "Celerity is not on the sheet.", code="not_applicable")
    work.require(not hindrance, f"This character cannot act: {hindrance}.", code="cannot_act")
    if running_gifts.is_running(state, CELERITY):
        raise Refusal("Celerity is on already, for this round.", code="already_used")
    work.note("uses_gift", source=CELERITY)
    conditions.warn_if_frenzied(work)
    blood.pay(work, house.celerity_blood)
    listed = own_lists.index(house.lists, DISCIPLINES)
    names = known_powers.levels_of(CELERITY, highest or BASIC_LEVELS)
    levels = [listed[DISCIPLINES.match(name)] for name in names]
    extras = max(each.get("extra_actions", 0) for each in levels)
    winning = [each.get("only_when", "") for each in levels if each.get("wins_ties")]
    gift = RunningGift(
        CELERITY,
        "rounds",
        1,
        extra_actions=extras,
        wins_ties=bool(winning),
        only_when=" or ".join(winning) if all(winning) else "",
        reminder=" ".join(filter(None, (each.get("reminder") for each in levels))),
    )
    running_gifts.start(work, gift)
    turns.grant_actions(work, extras)
    if extras:
        work.note("extra_actions", count=extras)


def buy_one_action(work: Work) -> None:
    """As Celerity was played before format 3. It is only ever replayed."""
    turns.add_action(work, lambda: blood.pay(work, work.house.celerity_blood))
