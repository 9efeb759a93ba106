"""Grapple scores, alone or in a joint attack."""

from collections.abc import Sequence
from typing import Literal

from rules.actions import Button, Helper, Side, Verdict
from rules.hit_points.state import State

TYPE_BONUS = {"physical": 2, "composite": 1}
MOST_AT_ONCE = 12

Result = Literal["held", "tied", "thrown_off", "thrown_off_and_hurt"]


def can_grapple(state: State) -> bool:
    return not (state.lost or state.unconscious or state.dead)


def score(state: State) -> int:
    """Zero for anyone who cannot grapple, so that she adds nothing and cannot resist."""
    sheet = state.sheet
    rating = sheet.level + TYPE_BONUS.get(sheet.type, 0) + 2 * sheet.grapple_points
    return rating if can_grapple(state) else 0


def grapple(attackers: Sequence[State], defender: State) -> Result:
    attack, defence = sum(map(score, attackers)), score(defender)
    if defence >= 2 * attack:
        return "thrown_off_and_hurt"
    return "thrown_off" if defence > attack else "tied" if defence == attack else "held"


def _answer(sides: Sequence[Side]) -> Verdict:
    (name, defender, _), *others = sides
    unable = "".join(
        f" {who} is hurt or down, and cannot grapple."
        for who, state, _ in sides
        if not can_grapple(state)
    )
    able = [place for place, side in enumerate(others, 1) if can_grapple(side[1])]
    if not able:
        return Verdict(f"There is no attack.{unable}")
    attackers = [sides[place][1] for place in able]
    scores = f"{' + '.join(str(score(each)) for each in attackers)} against {score(defender)}"
    hold = ((0, Button(f"Hold {name}…", "hold", opens=True, primary=True)),)
    hurt = tuple((place, Button(f"Hurt {sides[place][0]}…", "hit", opens=True)) for place in able)
    text, buttons = {
        "held": (f"{name} is held, for as long as you rule", hold),
        "tied": ("a tie, which is your call", hold),
        "thrown_off": ("thrown off", ()),
        "thrown_off_and_hurt": ("thrown off, and may be hurt", hurt),
    }[grapple(attackers, defender)]
    return Verdict(f"{scores}: {text}.{unable}", buttons)


HELPER = Helper("grapple", "Grapple", range(2, MOST_AT_ONCE + 1), (), _answer, "Who defends?")
