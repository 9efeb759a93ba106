"""The five drugs."""

from dataclasses import dataclass
from typing import Literal

from rules.commands import HOUR, MINUTE, Command
from rules.core.outcome import check_range
from rules.parts import pools
from rules.tabletop import modifiers
from rules.tabletop.modifiers import ALL, FRENZY, MEDITATION, RAGE_ROLLS
from rules.tabletop.state import Modifier, Work

ALCOHOL, STIMULANT = "alcohol", "stimulants"
DRUGS = {
    ALCOHOL: "Alcohol",
    STIMULANT: "Cocaine, meth or speed",
    "hallucinogens": "Hallucinogens",
    "opiates": "Heroin, morphine or barbiturates",
    "marijuana": "Marijuana",
}
MOST_DRINKS = 40
DRUNK = "dexterity_intelligence"


@dataclass(frozen=True)
class TakeDrug(Command):
    verb = "take_drug"
    drug: Literal["alcohol", "stimulants", "hallucinogens", "opiates", "marijuana"]
    drinks: int = 2
    dice: int = 1
    # By the Rite of Spirit Awakening.
    awakened: bool = False


def take(work: Work, command: TakeDrug) -> None:
    state, drug = work.state, command.drug
    check_range("Drinks", command.drinks, 1, MOST_DRINKS)
    check_range("Dice lost", command.dice, 1, 3)
    work.require(
        command.awakened or not state.regenerates,
        "In a form that regenerates, a drug does nothing unless it is awakened.",
        code="not_applicable",
    )
    work.note("takes", source=DRUGS[drug])
    others = tuple(each for each in state.mundane if each != drug)
    work.set(mundane=others if command.awakened or state.regenerates else (*others, drug))
    if drug == ALCOHOL:
        work.set(drinks=state.drinks + command.drinks)
        _drunk_for_an_hour(work)
        return
    if drug == STIMULANT and state.garou:
        pools.gain(work, "rage", 1)
    stamina = modifiers.stamina(state, work.house)
    effects: dict[str, list[tuple[str, int, int | None]]] = {
        STIMULANT: [(FRENZY, 0, None)],
        "hallucinogens": [
            (ALL, -command.dice, (8 - stamina) * HOUR),
            (MEDITATION, 0, (8 - stamina) * HOUR),
        ],
        "opiates": [
            ("dexterity_abilities", -2, (10 - stamina) * MINUTE),
            (RAGE_ROLLS, 1, (12 - stamina) * HOUR),
        ],
        "marijuana": [("perception", -1, 30 * MINUTE), (RAGE_ROLLS, 1, 30 * MINUTE)],
    }
    for target, amount, seconds in effects[drug]:
        if state.garou or target not in (FRENZY, MEDITATION, RAGE_ROLLS):
            modifiers.put(work, Modifier(drug, target, amount, seconds))


def _drunk_for_an_hour(work: Work) -> None:
    modifiers.put(work, Modifier(ALCOHOL, DRUNK, -(work.state.drinks // 2), HOUR))


def sober_up(work: Work) -> None:
    """Each hour without a drink takes two off."""
    state = work.state
    if state.drinks and not any(each.cause == ALCOHOL for each in state.modifiers):
        work.set(drinks=state.drinks - 2 if state.drinks >= 4 else 0)
        if work.state.drinks:
            _drunk_for_an_hour(work)
