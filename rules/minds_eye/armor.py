"""Barrier and Clothing armor. Skin armor is extra Healthy levels: see extra_levels.py."""

from dataclasses import dataclass, replace
from typing import get_args

from rules.commands import Command
from rules.core.outcome import Refusal, check_range
from rules.minds_eye.house import House
from rules.minds_eye.state import Armor, Layer, State, Work

BEST_RATING = 20
MOST_ITEMS = 10
# Stands for the last item that was put on with no name.
UNNAMED = "armor"


@dataclass(frozen=True)
class WearArmor(Command):
    """An item with the same name is replaced."""

    verb = "wear_armor"
    layer: Layer
    rating: int
    name: str = ""


@dataclass(frozen=True)
class RemoveArmor(Command):
    verb = "remove_armor"
    name: str


@dataclass(frozen=True)
class RefillArmor(Command):
    verb = "refill_armor"


def counting(state: State, house: House) -> list[Armor]:
    """The items that take damage, outermost first. Full rating decides, not what is left."""
    layers = ([item for item in state.armor if item.layer == layer] for layer in get_args(Layer))
    best = [_best(items) for items in layers if items]
    return [_best(best)] if best and house.armor == "single" else best


def absorb(work: Work, levels: str) -> str:
    """Return the levels that get through."""
    for item in counting(work.state, work.house):
        if stopped := min(item.left, len(levels)):
            levels = levels[stopped:]
            dented = replace(item, left=item.left - stopped)
            work.set(armor=tuple(dented if each == item else each for each in work.state.armor))
            work.note("armor_stops", name=item.name, levels=stopped)
    return levels


def wear(work: Work, command: WearArmor) -> None:
    check_range("An armor rating", command.rating, 1, BEST_RATING)
    name = command.name or command.layer.title()
    clashes = any(each.name == name and each.rating != command.rating for each in work.state.armor)
    if clashes and not command.name:
        name += f" {command.rating}"
    item = Armor(name, command.layer, command.rating, left=command.rating)
    others = [each for each in work.state.armor if each.name != item.name]
    check_range("The number of armor items", len(others) + 1, 1, MOST_ITEMS)
    work.set(armor=(*others, item))
    work.note("wears", name=item.name, layer=item.layer.title(), rating=item.rating)
    if item not in counting(work.state, work.house):
        work.note("does_not_stack")


def remove(work: Work, command: RemoveArmor) -> None:
    name = _meant(work.state, command.name)
    others = tuple(each for each in work.state.armor if each.name != name)
    if others == work.state.armor:
        raise Refusal(f"Not wearing {command.name}.", code="not_applicable")
    work.set(armor=others)
    work.note("takes_off", name=name)


def _meant(state: State, name: str) -> str:
    for item in reversed(state.armor if name == UNNAMED else ()):
        layer = item.layer.title()
        if item.name in (UNNAMED, layer, f"{layer} {item.rating}"):
            return item.name
    return name


def refill(work: Work, command: RefillArmor) -> None:
    work.require(work.state.armor, "There is no armor to refill.", code="not_applicable")
    work.set(armor=tuple(replace(item, left=item.rating) for item in work.state.armor))
    work.note("armor_refilled")


def _best(items: list[Armor]) -> Armor:
    return max(items, key=lambda item: item.rating)
