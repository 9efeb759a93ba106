"""A hit: a weapon, an amount within its range, and one of the four kinds of wound."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Literal

from rules.core.outcome import Refusal, check_range
from rules.hit_points import health
from rules.hit_points.state import IMPAIRED, Work, Wound, WoundKind
from rules.parts import conditions, fate
from rules.parts.doers import Attack

HEAVIEST_HIT = 99
MOST_WOUNDS = 60


@dataclass(frozen=True)
class Hit(Attack):
    verb = "hit"
    # Both follow from the weapon unless they are given.
    amount: int | None = None
    kind: WoundKind | Literal["usual"] = "usual"
    close_range: bool = False
    # The weapon, from the chronicle's table. With no `most` there is no upper end.
    source: str = ""
    least: int | None = None
    most: int | None = None
    blunt: bool = False
    attacker: str = ""


def hit(work: Work, command: Hit) -> None:
    usual: WoundKind = "non_lethal" if command.blunt else "lethal"
    kind = usual if command.kind == "usual" else command.kind
    amount = _suggested(command) if command.amount is None else command.amount
    check_range("HP lost", amount, 1, HEAVIEST_HIT)
    if command.least:
        within = command.least <= amount <= (command.most or amount)
        name, reach = command.source or "That weapon", hp_range(vars(command))
        work.require(within, f"{name} does {reach}, not {amount}.", code="limit")
    deal(work, kind, amount, command.source, command.attacker)


def deal(work: Work, kind: WoundKind, amount: int, source: str, attacker: str = "") -> None:
    state = work.state
    if len(state.wounds) >= MOST_WOUNDS:
        raise Refusal(
            f"A character holds at most {MOST_WOUNDS} wounds. Set the HP instead.", code="limit"
        )
    id = work.command.origin or "wound"
    while any(wound.id == id for wound in state.wounds):
        id += "+"
    work.set(wounds=(*state.wounds, Wound(id, kind, amount, source)))
    work.note(
        "hit", source=source, amount=amount, kind=kind, attacker=attacker, hp=state.hp - amount
    )
    health.lose(work, amount)
    if 2 * amount > state.sheet.max_hp and not state.has(IMPAIRED):
        conditions.add(work, IMPAIRED)
    if kind == "critical":
        health.knock_out(work)
        fate.propose(work, health.CRITICAL)


def hp_range(weapon: Mapping[str, Any]) -> str:
    least, most = weapon["least"], weapon.get("most")
    if not most:
        return f"{least}+ HP"
    return f"{least}–{most} HP" if most > least else f"{least} HP"


def _suggested(command: Hit) -> int:
    if not command.least:
        raise Refusal("Choose a weapon, or say how many HP are lost.", code="invalid")
    at_its_worst = command.close_range and command.kind in ("vital", "critical")
    return command.most if at_its_worst and command.most else command.least
