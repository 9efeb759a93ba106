"""Spending Blood, which a stake and her generation limit."""

from rules.minds_eye import conditions
from rules.minds_eye.state import Work
from rules.parts import pools


def pay(work: Work, points: int) -> None:
    state = work.state
    work.require(not state.torpor, "A vampire in torpor cannot spend Blood.", code="cannot_act")
    work.require(
        not state.has(conditions.STAKED), "A staked vampire cannot spend Blood.", code="cannot_act"
    )
    most = state.sheet.most_blood_a_round
    if state.in_fight and most is not None:
        spent = state.blood_this_round + points
        work.require(
            spent <= most,
            f"This character can spend at most {most} Blood in one round.",
            code="limit",
        )
        work.set(blood_this_round=spent)
    pools.pay(work, "blood", points)
