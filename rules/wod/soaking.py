"""A blow at the table: damage successes, and a soak that is rolled, typed in or left owing."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from typing import Any

from rules.commands import Rolled
from rules.core.actions import Action, Button, Who
from rules.core.fields import Choice, Flag, Number, Someone, Text
from rules.core.outcome import Refusal, check_range
from rules.core.presets import PresetList
from rules.core.working import Working
from rules.parts import dice
from rules.parts.doers import Attack

SOAK = "soak"
USUAL_DIFFICULTY = 6
HEAVIEST_HIT = 50
AMOUNTS = range(9)

# Marks the levels that got through.
Land = Callable[[dice.WorkT, str, int], None]


@dataclass(frozen=True)
class Hit(Rolled, Attack):
    verb = "hit"
    # Damage successes, before any soak.
    amount: int
    # It outranks the weapon's.
    damage: str = "usual"
    silver: bool = False
    # With neither, the app rolls the soak.
    soaked: int | None = None
    ask: bool = False
    pool: int | None = None
    source: str = ""
    weapon_damage: str = "usual"
    attacker: str = ""


def read_hit(work: Working[object, object], hit: Hit, known: tuple[str, ...]) -> str:
    """Checks and notes it, and returns its kind of damage."""
    check_range("Damage", hit.amount, 0, HEAVIEST_HIT)
    kind = hit.weapon_damage if hit.damage == "usual" else hit.damage
    if kind not in known:
        raise Refusal("Choose a weapon, or a kind of damage.", code="invalid")
    work.note("hit", source=hit.source, amount=hit.amount, damage=kind, attacker=hit.attacker)
    return kind


def soak_hit(
    work: dice.WorkT, hit: Hit, check: dice.Check, why_not: str, land: Land[dice.WorkT]
) -> None:
    """`why_not` says why she has no dice, if she has none."""
    wants_soak = bool(hit.soaked or hit.pool)
    if not check.amount or not (check.pool or wants_soak):
        land(work, check.mark, check.amount)
        return
    work.require(check.pool, why_not or "There are no dice to soak with.", code="not_applicable")
    pool = hit.pool if hit.pool is not None else check.pool or hit.soaked or 0
    check = replace(check, pool=pool)
    if hit.ask and hit.soaked is None:
        dice.owe(work, check)
        work.note("soak_owed")
    else:
        rolled = dice.make(work, check, dice.Roll(successes=hit.soaked, luck=hit.luck))
        after_soak(work, check, rolled, land)


def after_soak(work: dice.WorkT, check: dice.Check, successes: int, land: Land[dice.WorkT]) -> None:
    stopped = 0 if successes == dice.BOTCH else successes
    land(work, check.mark, max(check.amount - stopped, 0))


def hit_action(kinds: tuple[tuple[str, str], ...], help: str) -> Action:
    any_kind = (("usual", "As the weapon"), *kinds)
    fields = (
        Choice("damage", "Kind of damage", any_kind, "usual", spread=True),
        Flag("silver", "Silver"),
        Flag("ask", "Roll the soak later"),
        Number("soaked", "Soak rolled by hand", 0, dice.LARGEST_POOL),
        Number("pool", "Another soak pool", 0, dice.LARGEST_POOL, staff_only=True),
        Number("amount", "Damage", 0, HEAVIEST_HIT, required=True, quick=tuple(range(6))),
        Someone("attacker", "Attacker", staff_only=True),
        Text("source", "Weapon", from_preset=True),
        Choice("weapon_damage", "Damage", any_kind, "usual", from_preset=True),
    )
    return Action(
        "hit", "Hit", Hit, fields, (), Who.OWNER, "Wounds", True, presets="weapons", help=help
    )


AMOUNT_BUTTONS = tuple(
    Button(str(amount), "hit", (("amount", str(amount)),), shortcut=str(amount))
    for amount in AMOUNTS
)


def weapons(kinds: tuple[tuple[str, str], ...], **defaults: str) -> PresetList:
    """Of the defaults, the one called Silver is silver."""
    fields = (
        Text("source", "Name", required=True, longest=24),
        Choice("weapon_damage", "Damage", kinds, kinds[0][0]),
        Flag("silver", "Silver"),
    )
    items = ({"source": n, "weapon_damage": defaults[n], "silver": n == "Silver"} for n in defaults)
    return PresetList("weapons", "Weapons", fields, tuple(items), _summary)


def _summary(weapon: Mapping[str, Any]) -> str:
    kind: str = weapon.get("weapon_damage", "usual")
    return "" if kind == "usual" else kind + (", silver" if weapon.get("silver") else "")
