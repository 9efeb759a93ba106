"""Her totals in a challenge, and the weapon in hand that adds to one."""

from dataclasses import dataclass

from rules.commands import Command
from rules.core import codec
from rules.core.outcome import check_range
from rules.minds_eye import conditions, trait_lists
from rules.minds_eye.house import House
from rules.minds_eye.state import Category, State, Weapon, Work

MOST_ADDED = 30
BRAWL, DODGE = "Brawl", "Dodge"


@dataclass(frozen=True)
class Wield(Command):
    verb = "wield"
    source: str
    traits: int = 0
    retest: str = ""


codec.upgrade(Wield, 3, lambda data: {**data, "source": data["name"]})


def as_held(source: str, traits: int, retest: str) -> Weapon | None:
    """None for what is no different from empty hands."""
    return Weapon(source, traits, retest) if traits or retest not in ("", BRAWL) else None


def wield(work: Work, command: Wield) -> None:
    check_range("A weapon’s traits", command.traits, 0, MOST_ADDED)
    work.set(in_hand=as_held(command.source, command.traits, command.retest))
    work.note("wields", name=command.source, traits=command.traits)


def parts(
    state: State, house: House, category: Category = "physical", defending: bool = False
) -> list[tuple[str, int]]:
    """Before wound penalties. There are none for a category with no traits listed."""
    if state.sheet.listed(category) is None:
        return []
    added = []
    if category == "physical":
        weapon = state.in_hand
        added += [(state.form.title(), len(trait_lists.unspent_of_form(state, house)))]
        added += [(weapon.name, weapon.traits)] if weapon else []
        if house.ability_adds:
            ability = DODGE if defending else weapon.retest if weapon else BRAWL
            added += [(ability, trait_lists.level_of(state, ability))]
    added += _from_gifts(state, category)
    left = len(trait_lists.unspent(state, category))
    return [("Traits left", left), *(part for part in added if part[1])]


def _from_gifts(state: State, category: Category) -> list[tuple[str, int]]:
    return [
        (g.name, g.traits) for g in state.in_effect if g.counts_in(category) and not g.only_when
    ]


def unarmed(state: State, house: House, category: Category) -> int | None:
    """Her total before a weapon and its Ability, so it may be below zero."""
    if state.sheet.listed(category) is None:
        return None
    lent = trait_lists.unspent_of_form(state, house) if category == "physical" else ()
    added = sum(count for _, count in _from_gifts(state, category))
    down = conditions.penalties(state, house).traits_down
    return len(trait_lists.unspent(state, category)) + len(lent) + added - down


def declared(
    state: State, house: House, category: Category = "physical", defending: bool = False
) -> tuple[int, tuple[str, ...]] | None:
    """The total, and its working."""
    if not (found := parts(state, house, category, defending)):
        return None
    if down := conditions.penalties(state, house).traits_down:
        found.append((state.level, -down))
    (first, left), *rest = found
    working = (f"{name} {signed(count)}" for name, count in rest)
    return max(sum(count for _, count in found), 0), (f"{first} {left}", *working)


def signed(count: int) -> str:
    return f"{'−' if count < 0 else '+'}{abs(count)}"
