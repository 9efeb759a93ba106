"""The order of turns, as the board shows it and as the players may know it."""

from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from typing import Any, NamedTuple, cast

from larp.live.fragments import Rows, row
from larp.live.snapshot import Snapshot
from larp.models import Character, Phase, Reveal
from larp.play.scenes import lineup
from larp.text.data import as_data
from rules import Refusal
from rules.commands import Command, EndRound, StartFight
from rules.parts.turn_order import Entrant, Order, Slot
from rules.parts.turns import TakesTurns


class Lineup(NamedTuple):
    order: Order
    # By seat. Only their names are read, and a name stays the same for an epoch.
    cast: dict[str, Character]
    seen: Order


def lineup_of(snapshot: Snapshot, scene_id: int | None) -> Lineup | None:
    """The same object for as long as no turn changes. None if no order is being kept."""
    if not (scene_id and snapshot.chronicle.keeps_turns):
        return None
    entrants = tuple(filter(None, snapshot.draw_cast("entrant", scene_id, None, lineup.entrant)))

    def build() -> Lineup:
        order, cast = Order(entrants), snapshot.characters.values()
        return Lineup(order, lineup.by_seat(cast), lineup.known_to(order))

    return snapshot.remember(("lineup", scene_id), entrants, build) if entrants else None


def strip(snapshot: Snapshot, scene_id: int, now: Lineup | None) -> dict[str, Rows]:
    """The board's sections."""
    names = snapshot.short_names(scene_id)
    sections = snapshot.remember(("strip", scene_id), now and now.order, _strip, now, names)
    return sections | {"turning": sections["turning"] | _next_order(snapshot, scene_id)}


def _strip(now: Lineup | None, names: Mapping[str, str]) -> dict[str, Rows]:
    order, cast = (now.order, now.cast) if now else (Order(()), {})
    up = order.up
    acting = tuple((cast[e.id].uuid, names[cast[e.id].name]) for e in up.acting) if up else ()
    return {
        "order": _chips(order, cast, names),
        "turning": row("turning", "turn-buttons", kept=bool(now), up=up and up.id),
        "credit": row("credit", f"credit-{up.first.id if up else ''}", acting=acting),
    }


def _chips(order: Order, cast: Mapping[str, Character], names: Mapping[str, str]) -> Rows:
    chips = Rows()
    for slot, turn in zip(order.slots, _turns(order, cast, names), strict=True):
        shown = {
            name: turn[name] for name in ("slot", "name", "standing", "note", "hidden", "side")
        }
        chips |= row("turn", _chip_id(slot), data=as_data(turn), **shown)
    return chips


def _turns(
    order: Order, cast: Mapping[str, Character], names: Mapping[str, str]
) -> Iterator[dict[str, Any]]:
    """`Turn` in static/js/board/turn-prediction.js."""
    for slot in order.slots:
        members = [cast[each.id] for each in slot.named]
        yield {
            "slot": slot.id,
            "name": lineup.called([names[each.name] for each in members]),
            "extra": slot.extra,
            "rows": [str(each.uuid) for each in members],
            "standing": _standing(slot, order.up),
            "note": slot.passed or _place(slot),
            "typed": slot.first.turn.typed,
            "rank": slot.key,
            "copyOf": members[0].copy_of,
            "hidden": slot.first.hidden,
            "side": members[0].on_side.value,
        }


def _chip_id(slot: Slot) -> str:
    return f"turn-{slot.first.id}-{slot.extra}"


def _next_order(snapshot: Snapshot, scene_id: int) -> Rows:
    """So that the board can play on with no signal."""
    if not snapshot.chronicle.keeps_turns:
        return {}
    fighting = snapshot.scenes[scene_id].moment.phase is Phase.FIGHT
    draw = partial(_next_entrant, EndRound() if fighting else StartFight())
    entrants = tuple(snapshot.draw_cast("next entrant", scene_id, fighting, draw))
    return snapshot.remember(
        ("next order", scene_id), entrants, _order_of, snapshot, scene_id, entrants
    )


def _next_entrant(command: Command, character: Character) -> Entrant | None:
    """Her part in the round that the command starts. None if it cannot be known, as with dice."""
    system, house = character.chronicle.system, character.chronicle.house
    try:
        state = system.apply(character.state, command, house).state
    except Refusal:
        # The board must still be drawn. The tap itself will give the reason.
        return None
    known = system.turns and not system.turns.rolls_place(state)
    return lineup.entrant(character, cast(TakesTurns, state).turn) if known else None


def _order_of(snapshot: Snapshot, scene_id: int, entrants: Sequence[Entrant | None]) -> Rows:
    cast, known = lineup.by_seat(snapshot.characters.values()), all(entrants)
    names = snapshot.short_names(scene_id)
    turns = list(_turns(Order(filter(None, entrants)), cast, names)) if known else None
    return row("next_order", "next-order", data=as_data(turns))


def _standing(slot: Slot, up: Slot | None) -> str:
    return "up" if slot is up else "due" if slot.acting else "passed" if slot.passed else "acted"


def _place(slot: Slot) -> str:
    turn = slot.first.turn
    if slot.extra:
        return f"extra {slot.extra}"
    return f"first · {turn.acts_at}" if turn.first else str(turn.acts_at)


def as_seen(now: Lineup | None) -> Rows:
    """No places, and no reasons for being passed over."""
    if now is None:
        return {}
    up, chips = now.seen.up, Rows()
    for slot in now.seen.slots:
        chips |= row(
            "sheet_order",
            _chip_id(slot),
            name=_shown_name(now, slot),
            seat=slot.first.id,
            extra=bool(slot.extra),
            standing="up" if slot is up else "due" if up and _is_ahead(slot, up) else "acted",
        )
    return chips


def _is_ahead(slot: Slot, up: Slot) -> bool:
    return bool(slot.acting) or (slot.key > up.key and bool(slot.passed))


class Place(NamedTuple):
    # Her turn's id, if she is up.
    up: str = ""
    # How many turns that she can see come before her next.
    before: int = 0
    # While she is up, the turns that she can wait for: what her page calls each, and its name.
    waits: tuple[tuple[str, str], ...] = ()


def hers(now: Lineup | None, character: Character) -> Place:
    if now is None:
        return Place()
    seat = str(character.seat)
    order = now.seen if character.reveal != Reveal.HIDDEN else lineup.known_to(now.order, seat)
    before = order.turns_until.get(seat, 0)
    if not (order.up and order.up.has(seat)):
        return Place(before=before)
    waits = (
        (id, _shown_name(now, slot) + ", extra" * bool(slot.extra))
        for id, slot in lineup.seen_after(order, order.up).items()
    )
    return Place(order.up.id, before, tuple(waits))


def _shown_name(now: Lineup, slot: Slot) -> str:
    return lineup.called([now.cast[each.id].shown_name for each in slot.members])
