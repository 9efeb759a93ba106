"""Spending Blood, which a stake and her generation limit, and Celerity."""

from rules.minds_eye import conditions
from rules.minds_eye.state import State, Work
from rules.parts import pools, turns

# Grapevine lists the levels, each under its own name.
CELERITY = ("celerity", "alacrity", "swiftness", "rapidity", "legerity", "fleetness")


def pay(work: Work, points: int) -> None:
    state = work.state
    work.require(not state.torpor, "In torpor, and cannot spend Blood.", code="cannot_act")
    work.require(
        not state.has(conditions.STAKED), "Staked, and cannot spend Blood.", code="cannot_act"
    )
    most = state.sheet.most_blood_a_round
    if state.in_fight and most is not None:
        spent = state.blood_this_round + points
        work.require(spent <= most, f"The most Blood in one round is {most}.", code="limit")
        work.set(blood_this_round=spent)
    pools.pay(work, "blood", points)


def is_celerity(name: str) -> bool:
    return any(word in name.casefold() for word in CELERITY)


def has_celerity(state: State) -> bool:
    """A sheet that lists no Disciplines may have any."""
    known = state.sheet.known_gifts
    return not known or any(map(is_celerity, known))


def use_celerity(work: Work) -> None:
    def pay_for_it() -> None:
        work.require(
            has_celerity(work.state), "Celerity is not on the sheet.", code="not_applicable"
        )
        pay(work, work.house.celerity_blood)

    turns.add_action(work, pay_for_it)
