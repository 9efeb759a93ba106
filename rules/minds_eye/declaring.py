"""What she declares in a tie, and the weapon in hand that adds to it."""

from dataclasses import dataclass

from rules.commands import Command
from rules.core.actions import PresetList
from rules.core.fields import Number, Text
from rules.core.outcome import check_range
from rules.minds_eye import conditions, traits
from rules.minds_eye.house import House
from rules.minds_eye.state import State, Weapon, Work

MOST_ADDED = 30


@dataclass(frozen=True)
class Wield(Command):
    verb = "wield"
    name: str
    traits: int = 0


def wield(work: Work, command: Wield) -> None:
    check_range("A weapon’s traits", command.traits, 0, MOST_ADDED)
    work.set(in_hand=Weapon(command.name, command.traits) if command.traits else None)
    work.note("wields", name=command.name, traits=command.traits)


def from_form(state: State, house: House) -> int:
    return house.traits_of(state.form) if state.shifter else 0


def parts(state: State, house: House) -> list[tuple[str, int]]:
    """Before wound penalties. There are none for a sheet with no traits."""
    if state.sheet.traits is None:
        return []
    added = [(state.form.title(), from_form(state, house))]
    added += [(each.name, each.traits) for each in (state.in_hand, *state.running) if each]
    return [("Traits left", len(traits.unspent(state))), *(part for part in added if part[1])]


def before_wounds(state: State, house: House) -> int | None:
    found = parts(state, house)
    return sum(count for _, count in found) if found else None


def declared(state: State, house: House) -> tuple[int, tuple[str, ...]] | None:
    """The total, and its working."""
    if not (found := parts(state, house)):
        return None
    if down := conditions.penalties(state, house).traits_down:
        found.append((state.level, -down))
    (first, left), *rest = found
    working = (f"{name} {'+' if count > 0 else '−'}{abs(count)}" for name, count in rest)
    return max(sum(count for _, count in found), 0), (f"{first} {left}", *working)


_ADDED = {"Empty hands": 0, "Knife": 2, "Club": 2, "Pistol": 2, "Sword": 3, "Axe": 3, "Rifle": 3}
IN_HAND = PresetList(
    "in_hand",
    "Weapons in hand",
    (
        Text("name", "Name", required=True, longest=24),
        Number("traits", "Traits added", 0, MOST_ADDED, blank=0),
    ),
    tuple({"name": name, "traits": added} for name, added in _ADDED.items()),
    lambda weapon: f"+{weapon.get('traits', 0)} traits",
)
