"""Barrier and Clothing armor. Skin armor is extra Healthy levels: see extra_levels.py."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import get_args

from rules.commands import Command
from rules.core.outcome import Refusal, check_range
from rules.core.presets import plain
from rules.minds_eye import armor_list, own_lists
from rules.minds_eye.armor_list import ARMOR, BEST_RATING
from rules.minds_eye.house import House
from rules.minds_eye.state import Armor, Layer, State, Work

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


@dataclass(frozen=True)
class PutBackOn(Command):
    """The armor on her sheet."""

    verb = "put_back_on"


def worn(state: State, house: House) -> tuple[Armor, ...]:
    """An item on her sheet is in her state only once it is dented, so it follows the list."""
    if not state.sheet.armor:
        return state.armor
    listed = own_lists.index(house.lists, ARMOR)
    own = filter(None, (armor_list.whole(text, listed) for text in state.sheet.armor))
    # Each keeps its place when it is dented, so that an equal one does not step in.
    in_state = {plain(item.name): item for item in state.armor}
    hers = (in_state.get(plain(i.name), i) for i in own if plain(i.name) not in state.taken_off)
    return tuple(dict.fromkeys((*hers, *state.armor)))


def counting(state: State, house: House) -> list[Armor]:
    """The items that take damage, outermost first. Full rating decides, not what is left."""
    wearing = worn(state, house)
    layers = ([item for item in wearing if item.layer == layer] for layer in get_args(Layer))
    best = [_best(items) for items in layers if items]
    return [_best(best)] if best and house.armor == "single" else best


def absorb(work: Work, levels: str) -> str:
    """Return the levels that get through."""
    for item in counting(work.state, work.house):
        if stopped := min(item.left, len(levels)):
            levels = levels[stopped:]
            dented = replace(item, left=item.left - stopped)
            held = work.state.armor if item in work.state.armor else (item, *work.state.armor)
            work.set(armor=tuple(dented if each == item else each for each in held))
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
    if all(each.name != name for each in worn(work.state, work.house)):
        raise Refusal(f"This character is not wearing {command.name}.", code="not_applicable")
    taken_off = {*work.state.taken_off, plain(name)} & _names(work.state.sheet.armor or ())
    others = tuple(each for each in work.state.armor if each.name != name)
    work.set(armor=others, taken_off=tuple(sorted(taken_off)))
    work.note("takes_off", name=name)


def _meant(state: State, name: str) -> str:
    for item in reversed(state.armor if name == UNNAMED else ()):
        layer = item.layer.title()
        if item.name in (UNNAMED, layer, f"{layer} {item.rating}"):
            return item.name
    return name


def refill(work: Work, command: RefillArmor) -> None:
    wearing = worn(work.state, work.house)
    work.require(wearing, "There is no armor to refill.", code="not_applicable")
    refill_all(work)
    work.note("armor_refilled")


def refill_all(work: Work) -> None:
    others = (item for item in work.state.armor if not item.from_sheet)
    work.set(armor=tuple(replace(item, left=item.rating) for item in others))


def put_back_on(work: Work, command: PutBackOn) -> None:
    if not work.state.taken_off:
        raise Refusal("None of the sheet’s armor is off.", code="not_applicable")
    work.set(taken_off=())
    work.note("armor_back_on")


def follow_sheet(work: Work, before: State) -> None:
    """An item whose line has changed starts afresh, and one whose line has gone comes off."""
    names = _names(set(before.sheet.armor or ()).difference(work.state.sheet.armor or ()))
    work.set(
        armor=tuple(item for item in work.state.armor if plain(item.name) not in names),
        taken_off=tuple(name for name in work.state.taken_off if name not in names),
    )


def _names(lines: Iterable[str]) -> set[str]:
    return {plain(armor_list.read(text)["name"]) for text in lines}


def _best(items: list[Armor]) -> Armor:
    return max(items, key=lambda item: item.rating)
