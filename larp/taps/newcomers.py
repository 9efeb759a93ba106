"""Whom a tap will add, so that a board can give them rows and turns while it waits."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, cast

from larp.live.challenges import contestant
from larp.live.foes import own_picks
from larp.live.scar_effects import Effect, effects_of
from larp.models import Character, Encounter, Moment, Phase, Reveal, Scene, StatBlock
from larp.models.scene import LARGEST_CAST
from larp.play.scenes import lineup
from larp.play.scenes.cast import state_on_joining
from rules import Refusal
from rules.core.system import State
from rules.parts.turn_order import Order
from rules.parts.turns import TakesTurns

# `Arrival` in static/js/board/newcomers.js. What it lacks, the page takes from the tap's fields.
Arrival = dict[str, Any]


def of_kind(scene: Scene, way_in: str, key: str, sheet: Mapping[str, Any]) -> Arrival:
    minor = way_in == "minor_npcs"
    state = scene.chronicle.system.new_state(sheet, minor)
    arrival = _arrival(scene, f"{way_in}:{key}", state, minor=minor, npc=minor)
    return arrival | ({"side": "foes"} if minor else {"count": 1})


def of_block(scene: Scene, block: StatBlock) -> Arrival:
    arrival = _arrival(
        scene, f"block:{block.uuid}", state_of(block), block.attacks, minor=block.minor
    )
    return arrival | {"name": block.name, "side": block.side, "hidden": _is_hidden(block)}


def of_encounter(scene: Scene, encounter: Encounter) -> list[Arrival]:
    arrivals = []
    for line in encounter.lines.all():
        if block := line.block:
            block.chronicle = scene.chronicle
            arrivals.append(of_block(scene, block) | {"block": block.uuid, "count": line.count})
        elif (npc := line.character) and not npc.retired:
            npc.chronicle = scene.chronicle
            own = {"uuid": npc.uuid, "name": npc.name, "side": npc.on_side.value, "count": 1}
            scars = effects_of(npc.scars.all(), from_home=())
            arrival = _arrival(scene, "", npc.state, npc.attacks, scars, minor=False)
            arrivals.append(arrival | own | {"hidden": _is_hidden(npc)})
    return [each | {"hidden": True} for each in arrivals] if encounter.hidden else arrivals


def state_of(block: StatBlock) -> State | None:
    """None if the chronicle's settings no longer allow it. The tap itself gives the reason."""
    try:
        return block.new_state()
    except Refusal:
        return None


def _is_hidden(foe: StatBlock | Character) -> bool:
    return foe.reveal == Reveal.HIDDEN


def _arrival(
    scene: Scene,
    kind: str,
    state: State | None,
    attacks: Iterable[Mapping[str, Any]] = (),
    scars: Sequence[Effect] = (),
    *,
    minor: bool,
    npc: bool = True,
) -> Arrival:
    chronicle, rank = scene.chronicle, _rank(scene, state, npc) if state else None
    picks = own_picks(chronicle, chronicle.attacks_of(state, attacks) if state else attacks)
    arrival: Arrival = {"kind": kind, "minor": minor, "rank": rank, "attacks": picks}
    if state and chronicle.plays_challenges:
        powers = chronicle.system.describe(state, chronicle.house, staff=True).powers
        arrival["contestant"] = contestant(chronicle, state, attacks, powers, scars)
    return arrival


def _rank(scene: Scene, state: State, npc: bool) -> tuple[int, ...] | None:
    """Where she would stand in the order. None if dice decide it, or turns are off."""
    rules = scene.chronicle.system.turns
    if not rules or rules.rolls_place(state):
        return None
    try:
        joined = state_on_joining(scene, state, "0", Moment(Phase.FIGHT))
    except Refusal:
        return None
    last = Character(npc=npc, position=LARGEST_CAST**2)
    turn = cast(TakesTurns, joined).turn
    entrant = turn and lineup.entrant(last, turn)
    return Order([entrant]).slots[0].key if entrant else None
