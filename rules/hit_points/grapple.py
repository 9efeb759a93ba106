"""Grapple scores, alone or in a joint attack."""

from collections.abc import Sequence
from typing import Literal

from rules.core.actions import Button, Helper, Side, Verdict
from rules.hit_points import health
from rules.hit_points.state import GRAPPLED, State

TYPE_BONUS = {"physical": 2, "composite": 1}
MOST_AT_ONCE = 12

Result = Literal["held", "tied", "thrown_off", "thrown_off_and_hurt"]


def obstacle(state: State, *, attacking: bool = False) -> str:
    """What stops her grappling. Someone who is held can still resist."""
    hindrance = health.hindrance(state)
    if hindrance and (attacking or hindrance != GRAPPLED):
        return hindrance
    return "hurt" if state.lost else ""


def can_grapple(state: State) -> bool:
    return not obstacle(state)


def score(state: State) -> int:
    """Zero for anyone who cannot grapple, so that she adds nothing and cannot resist."""
    sheet = state.sheet
    rating = sheet.level + TYPE_BONUS.get(sheet.type, 0) + 2 * sheet.grapple_points
    return rating if can_grapple(state) else 0


def grapple(attackers: Sequence[State], defender: State) -> Result:
    attack = sum(score(each) for each in attackers if not obstacle(each, attacking=True))
    defence = score(defender)
    if defence >= 2 * attack:
        return "thrown_off_and_hurt"
    return "thrown_off" if defence > attack else "tied" if defence == attack else "held"


def _answer(sides: Sequence[Side], house: object) -> Verdict:
    name, defender, _ = sides[0]
    obstacles = [obstacle(side[1], attacking=place > 0) for place, side in enumerate(sides)]
    unable = "".join(
        f" {side[0]} is {why}, and cannot grapple."
        for side, why in zip(sides, obstacles, strict=True)
        if why
    )
    able = [place for place, why in enumerate(obstacles) if place and not why]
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
