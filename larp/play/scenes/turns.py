"""Turns: switching them on, and passing them round a fight."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple
from uuid import UUID

from larp.models import Character, EntryKind, Phase, Scene
from larp.play.admin import chronicles
from larp.play.scenes import lineup, passes
from larp.play.transaction import lateness
from larp.play.transaction.draft import Draft
from larp.play.transaction.edits import EditConflict
from larp.play.transaction.entry_builder import EntryBuilder
from larp.play.transaction.envelope import Envelope
from larp.play.transaction.lateness import AlreadyDone
from larp.security import rights
from larp.security.rights import Right
from rules import Refusal
from rules.parts.turn_order import Order, Slot, Turns
from rules.parts.turns import PassTurn, SwitchTurns, TypePlace


class Retyped(NamedTuple):
    """One box of the dialog: what it showed, and what is to stand. None is the rules' own place."""

    shown: int | None
    place: int | None


def switch(draft: Draft, on: bool) -> None:
    """For the whole chronicle. Switching back within a round finds its order as it was."""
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
            draft.send(character, SwitchTurns())
    draft.new_epoch()


def line_up_later(draft: Draft, scene: Scene, characters: Sequence[Character]) -> None:
    """In an entry of its own at the journal's end, since the draft's stands in the past."""
    if characters and scene.moment.phase is Phase.FIGHT:
        draft.save()
        builder = EntryBuilder(draft.unit, None, Envelope(draft.chronicle.pk, None))
        builder.record(EntryKind.TURN, "Newcomers join the order.", scene)
        for character in characters:
            builder.send(character, SwitchTurns())
        builder.save()


def end(draft: Draft, slot_id: str) -> None:
    """It ends the turn that it names, whoever is up. Two who press together pass it once."""
    table = _Table(draft)
    table.end(lineup.need_slot(table.order, slot_id))


@rights.needs(Right.PLAY)
def end_own(draft: Draft, uuid: UUID, slot_id: str) -> None:
    """It needs no approval, since it changes nothing but the order."""
    table, _, slot = _own_turn(draft, uuid, slot_id)
    table.end(slot)


@rights.needs(Right.PLAY)
def wait_own(draft: Draft, uuid: UUID, slot_id: str, after_id: str) -> None:
    """She is told the same of a hidden character's turn as of one that has gone."""
    table, known, slot = _own_turn(draft, uuid, slot_id)
    if (after := lineup.seen_after(known, slot).get(after_id)) is None:
        raise Refusal("That turn has already passed. Choose another.", code="stale")
    table.wait(slot, after)


def _own_turn(draft: Draft, uuid: UUID, slot_id: str) -> tuple["_Table", Order, Slot]:
    """With the order as she knows it."""
    (character,) = draft.characters([uuid])
    rights.check_enters_for(draft.member, character)
    table, seat = _Table(draft), str(character.seat)
    known, slot = lineup.known_to(table.order, seat), table.order.find(slot_id)
    # One that waited for a signal was pressed in her turn, whoever has come in ahead of her since.
    if not (slot and slot.has(seat) and (slot.goes_on_in(known.up) or draft.envelope.delayed)):
        raise AlreadyDone("It is no longer your turn.")
    return table, known, slot


def use_next_action(draft: Draft, character: Character) -> None:
    """In the draft's own entry. It passes the turn if she is up."""
    if not (character.scene and character.turn):
        return
    order, seated = lineup.of_scene(character.scene)
    _pass(draft, seated, order.turns, order.used(str(character.seat)))


def _pass(
    draft: Draft,
    seated: Mapping[str, lineup.Seated],
    were: Turns,
    turns: Turns,
    back_from: str = "",
) -> None:
    for character in draft.characters(seated[seat].uuid for seat in turns):
        seat = str(character.seat)
        draft.send(character, PassTurn.between(were[seat], turns[seat], back_from))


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
    table.wait(slot, after)


def go_back(draft: Draft, from_id: str, to_id: str = "") -> None:
    """It returns the turn to whoever last had it, and undoes nothing that she did with it.

    The sender names the turn that it should return, or else the one that she saw: "" for none.
    """
    table = _Table(draft)
    order = table.order
    earlier = passes.latest_first(table.scene, order)
    elsewhere = ((by.uuid, each) for by, each in earlier if not each.slot.goes_on_in(order.up))
    entry, last = next(elsewhere, (None, None))
    if to_id:
        as_seen = last is not None and last.before.find(to_id) is last.slot
    else:
        as_seen = order.find(from_id) is order.up
    if not as_seen:
        raise Refusal("The turn has moved since. Look again.", code="stale")
    if last is None:
        raise Refusal(
            f"No turn has been passed in this {draft.system.words.round}.", code="no_turn_passed"
        )
    table.move(order.back(last), f"Back to: {table.names(last.slot)}.", back_from=str(entry))


def type_places(draft: Draft, boxes: Mapping[str, Retyped]) -> None:
    """By slot. A place lasts for the fight, so the round in which it was typed does not matter."""
    table = _Table(draft, in_any_round=True)
    slots = {lineup.need_slot(table.order, id): box for id, box in boxes.items()}
    changing = {slot: box for slot, box in slots.items() if slot.first.turn.typed != box.place}
    if not changing:
        raise Refusal("Nothing was changed.", code="no_change")
    if clashes := [slot for slot, box in changing.items() if slot.first.turn.typed != box.shown]:
        theirs = (f"{table.group(s)} to {_in_words(s.first.turn.typed)}" for s in clashes)
        raise Refusal(
            f"Someone else changed {' and '.join(theirs)}. Save again to use yours.",
            code=EditConflict.code,
        )
    told = (f"{table.group(slot)} {_in_words(box.place)}" for slot, box in changing.items())
    draft.record(EntryKind.SCENE, f"Initiative: {', '.join(told)}.", table.scene)
    for slot, box in changing.items():
        mates = table.order.acting_with(slot.first)
        for character in draft.characters(table.cast[each.id].uuid for each in mates):
            draft.send(character, TypePlace(box.place))


def reinforce(draft: Draft, scene: Scene, newcomers: Sequence[Character]) -> None:
    """A typed place belongs to the group, so new copies start with it and keep it when alone."""
    made = (each for each in newcomers if each.minor and each.pk is None)
    copies = [(each, entrant) for each in made if (entrant := lineup.entrant(each))]
    here = lineup.of_scene(scene)[0].entrants if copies else []
    for copy, entrant in copies:
        # A hidden group's place must not show in the order that the players see.
        known = (each for each in here if entrant.hidden or not each.hidden)
        places = (each.turn.typed for each in known if each.group == entrant.group)
        if (typed := next((each for each in places if each is not None), None)) is not None:
            outcome = draft.system.apply(copy.state, TypePlace(typed), draft.chronicle.house)
            draft.start_as(copy, outcome.state)


def _in_words(place: int | None) -> str:
    return "as usual" if place is None else str(place)


class _Table:
    """The fight that the sender is looking at, in the round that she saw."""

    def __init__(self, draft: Draft, *, in_any_round: bool = False) -> None:
        find = lateness.fight_with_turns if in_any_round else lateness.round_of_turns
        self.draft, self.scene = draft, find(draft)
        self.order, self.cast = lineup.of_scene(self.scene)

    def names(self, slot: Slot) -> str:
        return ", ".join(self.cast[each.id].name for each in slot.named)

    def group(self, slot: Slot) -> str:
        mates = self.order.acting_with(slot.first)
        return lineup.called([self.cast[each.id].name for each in mates])

    def end(self, slot: Slot) -> None:
        if slot.passed:
            raise AlreadyDone(f"That turn was passed over: {slot.passed}.")
        if not slot.acting:
            raise AlreadyDone("That turn has already been passed on.")
        self.move(self.order.end(slot), f"Acted: {self.names(slot)}.")

    def wait(self, slot: Slot, after: Slot) -> None:
        told = f"Waits until after {self.names(after)}: {self.names(slot)}."
        self.move(self.order.wait(slot, after), told)

    def move(self, turns: Turns, summary: str, back_from: str = "") -> None:
        self.draft.record(EntryKind.TURN, summary, self.scene)
        _pass(self.draft, self.cast, self.order.turns, turns, back_from)
