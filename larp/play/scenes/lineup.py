"""A scene's cast as the order of turns sees it. Each goes by her seat, which players may know."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import takewhile
from string import digits
from typing import NamedTuple
from uuid import UUID

from larp.models import Character, Reveal, Scene
from rules import Refusal
from rules.core import codec
from rules.parts.turn_order import Entrant, Order, Slot
from rules.parts.turns import Turn


class Seated(NamedTuple):
    """The columns that the order needs. A turn changes two of the cast, so no more is read."""

    uuid: UUID
    name: str
    seat: UUID
    npc: bool
    position: int
    copy_of: str
    alias: str
    reveal: str


def by_seat(cast: Iterable[Character]) -> dict[str, Character]:
    return {str(each.seat): each for each in cast}


def of_scene(scene: Scene) -> tuple[Order, dict[str, Seated]]:
    """With turns on: its order, and those in it by seat."""
    rows = scene.cast.values_list("stored_state__data__turn", *Seated._fields)
    cast = {Seated(*columns): codec.build(Turn, turn) for turn, *columns in rows if turn}
    return Order(map(_entering, cast, cast.values())), {str(each.seat): each for each in cast}


def entrant(character: Character, ahead: Turn | None = None) -> Entrant | None:
    """None outside a fight, and with turns off. `ahead` is her turn in a round still to come."""
    turn = ahead or character.turn
    return _entering(character, turn) if turn else None


def _entering(character: Character | Seated, turn: Turn) -> Entrant:
    # A copy who is shown under another name must not be given away by acting with the rest.
    group = character.copy_of and f"{character.copy_of}/{character.alias.rstrip(digits).strip()}"
    seat, uuid, hidden = str(character.seat), str(character.uuid), character.reveal == Reveal.HIDDEN
    return Entrant(seat, turn, character.npc, character.position, group, hidden, uuid)


def order_of(cast: Iterable[Character]) -> Order:
    return Order(filter(None, map(entrant, cast)))


def known_to(order: Order, seat: str = "") -> Order:
    """The order of those whom the players see, and of herself."""
    known = [each for each in order.entrants if not each.hidden or each.id == seat]
    return order if len(known) == len(order.entrants) else Order(known)


def seen_after(known: Order, slot: Slot) -> dict[str, Slot]:
    """The turns that a player can wait for, by seat and number.

    Those who will be passed over are among them, or she could tell who has fallen.
    """
    later = (each for each in known.slots if each.key > slot.key and (each.acting or each.passed))
    return {f"{each.first.id}.{each.extra}": each for each in later if each.first != slot.first}


def need_slot(order: Order, slot_id: str) -> Slot:
    if slot := order.find(slot_id):
        return slot
    raise Refusal("That turn is no longer in the order.", code="not_found")


def staff_name(entrants: Iterable[Entrant], cast: Mapping[str, Character]) -> str:
    return called([cast[each.id].name for each in entrants])


def called(names: Sequence[str]) -> str:
    """One name for copies who act together."""
    if len(names) == 1:
        return names[0]
    shared = takewhile(
        lambda words: len(set(words)) == 1, zip(*map(str.split, names), strict=False)
    )
    return f"{' '.join(words[0] for words in shared) or names[0]} ×{len(names)}"
