"""Turns: switching them on, and passing them round a fight."""

from collections.abc import Mapping
from uuid import UUID

from larp.models import EntryKind, Moment, Phase, Scene
from larp.play.admin import chronicles
from larp.play.corrections import undo
from larp.play.scenes import lineup
from larp.play.transaction import lateness
from larp.play.transaction.draft import Draft
from larp.play.transaction.lateness import AlreadyDone
from larp.security import rights
from larp.security.rights import Right
from rules import Refusal
from rules.core import codec
from rules.parts.turn_order import Slot, Turns
from rules.parts.turns import LineUp, MoveTurn, TypePlace


def switch(draft: Draft, on: bool) -> None:
    """For the whole chronicle. A fight under way starts its round's order afresh."""
    chronicle, word = draft.chronicle, "on" if on else "off"
    if not draft.system.turns:
        raise Refusal("This system is played in real time, with no turns.", code="unsupported")
    if chronicle.keeps_turns == on:
        raise Refusal(f"Turns are already {word}.", code="no_change")
    chronicles.save_settings(draft, {}, {"turns": on})
    scene = draft.scene(draft.envelope.scene) if draft.envelope.scene else None
    draft.record(EntryKind.RECORD, f"Turns are {word}.", scene)
    # In every running scene, since an undo may yet take one back into its fight.
    for running in list(draft.unit.scenes.values()):
        for character in draft.cast(running):
            draft.send(character, LineUp())
    draft.new_epoch()


def end(draft: Draft, slot_id: str) -> None:
    """It names the turn that the sender saw, so that two who press together pass it once."""
    table = _Table(draft)
    slot = table.order.up
    if slot is None or slot.id != slot_id:
        to_come = any(each.id == slot_id for each in table.order.to_come)
        raise AlreadyDone(
            f"That turn has {'yet to come' if to_come else 'already been passed on'}."
        )
    table.move(table.order.end(slot), f"Acted: {table.names(slot)}.")


@rights.needs(Right.PLAY)
def end_own(draft: Draft, uuid: UUID, slot_id: str) -> None:
    """It needs no approval, since it changes nothing but the order."""
    (character,) = draft.characters([uuid])
    rights.check_enters_for(draft.member, character)
    table, seat = _Table(draft), str(character.seat)
    seen, slot = lineup.known_to(table.order, seat).up, table.order.find(slot_id)
    if not (seen and slot and seen.id == slot_id and seen.has(seat)):
        raise AlreadyDone("It is no longer your turn.")
    table.move(table.order.end(slot), f"Acted: {table.names(slot)}.")


def give(draft: Draft, slot_id: str) -> None:
    table = _Table(draft)
    slot = lineup.need_slot(table.order, slot_id)
    if slot is table.order.up:
        raise Refusal(f"It is already the turn of {table.names(slot)}.", code="no_change")
    table.move(table.order.give(slot), f"Given the turn: {table.names(slot)}.")


def wait(draft: Draft, slot_id: str, after_id: str) -> None:
    table = _Table(draft)
    slot, after = lineup.need_slot(table.order, slot_id), lineup.need_slot(table.order, after_id)
    if after not in table.order.after(slot):
        raise Refusal(
            "Only someone’s next action can wait, and only for a later turn.", code="invalid"
        )
    told = f"Waits until after {table.names(after)}: {table.names(slot)}."
    table.move(table.order.wait(slot, after), told)


def go_back(draft: Draft, from_id: str) -> None:
    """`from_id` is the turn that the sender saw, or "" if all had acted."""
    table = _Table(draft)
    if (table.order.up.id if table.order.up else "") != from_id:
        raise Refusal("The turn has moved since. Look again.", code="stale")
    last = undo.standing_turns(table.scene).order_by("number").last()
    now = table.scene.moment.fight_and_round
    if last is None or codec.load(last.moment_before, Moment).fight_and_round != now:
        raise Refusal(
            f"No turn has been passed in this {draft.system.words.round}.", code="no_turn_passed"
        )
    undo.undo(draft, last.uuid)


def type_places(draft: Draft, places: Mapping[UUID, int | None]) -> None:
    scene = _fight(draft)
    now = {each: each.turn.typed for each in draft.cast(scene) if each.uuid in places and each.turn}
    typed = {each: places[each.uuid] for each in now if places[each.uuid] != now[each]}
    if not typed:
        raise Refusal("Nothing was changed.", code="no_change")
    told = (f"{each} {'as usual' if place is None else place}" for each, place in typed.items())
    draft.record(EntryKind.SCENE, f"Places: {', '.join(told)}.", scene)
    for character, place in typed.items():
        draft.send(character, TypePlace(place))


def _fight(draft: Draft) -> Scene:
    """The one that the sender is looking at, in the round that she saw."""
    scene, seen = lateness.scene_in_play(draft), draft.envelope
    if not (draft.chronicle.keeps_turns and scene.moment.phase is Phase.FIGHT):
        raise AlreadyDone("Turns are kept in a fight, with turns on.")
    if seen.fight not in (None, scene.moment.fight) or seen.round not in (None, scene.moment.round):
        raise AlreadyDone(f"That {draft.system.words.round} has already ended.")
    return scene


class _Table:
    def __init__(self, draft: Draft) -> None:
        self.draft, self.scene = draft, _fight(draft)
        self.order, self.cast = lineup.of_scene(self.scene)

    def names(self, slot: Slot) -> str:
        return ", ".join(self.cast[each.id].name for each in slot.named)

    def move(self, turns: Turns, summary: str) -> None:
        self.draft.record(EntryKind.TURN, summary, self.scene)
        for character in self.draft.characters(self.cast[seat].uuid for seat in turns):
            self.draft.send(character, MoveTurn.to(turns[str(character.seat)]))
