"""The order of a round, read from everyone's Turn and stored nowhere.

Whoever the turn was passed to is marked `up`, and has it. With nobody marked, the first who is
still to act has it. The players' order is read in the same way from those whom they see, so
whatever is done with a hidden character's turn changes nothing that they are shown.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from itertools import groupby
from typing import NamedTuple

from rules.parts.turns import Key, Turn

TOO_LATE = "too late to act"

# By the entrant's id.
Turns = dict[str, Turn]


class Entrant(NamedTuple):
    id: str
    turn: Turn
    npc: bool = False
    # Her position in the order of joining the scene.
    joined: int = 0
    # Copies who act together share it.
    group: str = ""
    hidden: bool = False
    # Taps name her by it, since `id` may change with a disguise while they wait.
    lasting_id: str = ""


class Share(NamedTuple):
    """One action of one entrant."""

    key: Key
    entrant: Entrant
    # Zero, or which extra it is.
    number: int
    # Why she is passed over.
    passed: str = ""

    @property
    def id(self) -> str:
        return f"{self.entrant.lasting_id or self.entrant.id}.{self.number}"

    @property
    def taken(self) -> bool:
        turn = self.entrant.turn
        return self.number < turn.taken and self.number not in turn.reopened

    @property
    def due(self) -> bool:
        return not (self.taken or self.passed)


class Slot(NamedTuple):
    """One turn: an action of one character, or of copies together."""

    key: Key
    shares: tuple[Share, ...]
    # Those of them who are still to act.
    acting: tuple[Entrant, ...]

    @property
    def first(self) -> Entrant:
        return self.shares[0].entrant

    @property
    def extra(self) -> int:
        return self.shares[0].number

    @property
    def id(self) -> str:
        return self.shares[0].id

    @property
    def members(self) -> tuple[Entrant, ...]:
        return tuple(share.entrant for share in self.shares)

    @property
    def named(self) -> tuple[Entrant, ...]:
        """Those who are still to act, or else all of them."""
        return self.acting or self.members

    @property
    def passed(self) -> str:
        reasons = [share.passed for share in self.shares]
        return reasons[0] if all(reasons) else ""

    def has(self, id: str) -> bool:
        return any(entrant.id == id for entrant in self.acting)

    @property
    def due(self) -> list[Share]:
        return [share for share in self.shares if share.due]

    @property
    def marked(self) -> bool:
        return any(map(_is_marked, self.due))

    def goes_on_in(self, other: "Slot | None") -> bool:
        """Whether that slot, of another order, holds one of the actions still to come here."""
        return bool(other and {each.id for each in self.due} & {each.id for each in other.due})


class Order:
    """Each change returns the turns that it alters."""

    def __init__(self, entrants: Iterable[Entrant]) -> None:
        self.entrants = _grouped(sorted(entrants, key=lambda entrant: entrant.joined))
        shares = sorted(_judged(list(_shares(self.entrants))), key=lambda share: share.key)
        self.slots = [_slot(key, tuple(alike)) for key, alike in groupby(shares, lambda s: s.key)]
        self._due = [slot for slot in self.slots if slot.acting]
        self.up = _up(self._due)
        self._up_for_players = _up([slot for slot in self._due if not slot.first.hidden])
        self.to_come = [slot for slot in self._due if slot is not self.up]

    @property
    def turns(self) -> Turns:
        return {entrant.id: entrant.turn for entrant in self.entrants}

    @cached_property
    def turns_until(self) -> dict[str, int]:
        """By id, for those still to come: 1 if her next action follows the one that is up."""
        latest_first = reversed(list(enumerate(self.to_come, 1)))
        return {each.id: count for count, slot in latest_first for each in slot.acting}

    @property
    def firsts(self) -> list[Slot]:
        """Without the extra actions."""
        return [slot for slot in self.slots if not slot.extra]

    def find(self, slot_id: str) -> Slot | None:
        """By the action of any of its members."""
        return next((s for s in self.slots for share in s.shares if share.id == slot_id), None)

    def acting_with(self, entrant: Entrant) -> list[Entrant]:
        """Herself, or her whole group."""
        return [each for each in self.entrants if _group(each) == _group(entrant)]

    def after(self, slot: Slot) -> list[Slot]:
        """Those that it can wait for. Only her next action can wait."""
        earlier = (each for each in self.slots if each.key < slot.key)
        if not slot.acting or any(each.has(e.id) for each in earlier for e in slot.acting):
            return []
        return [each for each in self.slots if each.acting and each.key > slot.key]

    def end(self, slot: Slot) -> Turns:
        """Whether or not it is up. If it is not, the turn stays where it is."""
        turns = self._caught_up(slot)
        for share in slot.due:
            turns[share.entrant.id] = turns[share.entrant.id].after(share.number)
        return self._handed_on(slot, turns)

    def used(self, id: str, *others: str) -> Turns:
        """Her next action is used, and the others' with it. Copies of hers keep their own."""
        slot, up = next((each for each in self._due if each.has(id)), None), self._up_for_players
        slot = up if up and any(map(up.has, others)) else slot
        turns = self._caught_up(slot) if slot else self.turns
        turns |= {each: turns[each].after_next() for each in (id, *others) if each in turns}
        return self._handed_on(slot, turns) if slot else self._altered(turns)

    def passing_over(self, id: str, why: str) -> "Order":
        """As it will be once she cannot act."""
        turns = self.turns
        if id in turns:
            turns[id] = replace(turns[id], hindrance=why, late="hindered")
        return self._with(turns)

    def wait(self, slot: Slot, after: Slot) -> Turns:
        turns, moved = self._caught_up(slot), (*after.key, slot.first.joined)
        for entrant in slot.acting:
            turns[entrant.id] = replace(turns[entrant.id], up=False, moved=moved)
        return self._handed_on(slot, turns)

    def give(self, slot: Slot) -> Turns:
        """Even to one who cannot act, or whose actions are used up."""
        turns = self._caught_up(slot)
        for entrant in _able(slot.members):
            turns[entrant.id] = replace(_put_up(turns[entrant.id]), moved=self._ahead_of_all)
        return self._altered(turns)

    def back(self, last: "Pass") -> Turns:
        """Whoever had the turn has it again. What else has happened since then stands."""
        before, after = last.before.turns, last.after.turns
        turns = {id: _taken_back(t, before.get(id), after.get(id)) for id, t in self.turns.items()}
        hers = {each.id for each in last.slot.acting}
        for entrant in _able([each for each in self.entrants if each.id in hers]):
            turn = turns[entrant.id]
            moved = self._ahead_of_all if turn.hindrance else turn.moved
            turns[entrant.id] = replace(_put_up(turn), moved=moved, late="")
        for slot in self._with(turns)._due:
            if any(map(slot.has, hers)):
                break
            turns |= {each.id: replace(turns[each.id], up=False) for each in slot.acting}
        return self._altered(turns)

    @property
    def _ahead_of_all(self) -> Key:
        return (min(self.slots[0].key[0], 0) - 1,)

    def _caught_up(self, slot: Slot) -> Turns:
        """Latecomers lose their action for good if its place has passed, and otherwise keep it."""
        turns = self.turns
        lost = {s.entrant.id for each in self.slots for s in each.shares if s.passed == TOO_LATE}
        for entrant in self.entrants:
            id, turn = entrant.id, entrant.turn
            if turn.late and not turn.hindrance and (entrant.hidden or not slot.first.hidden):
                turn = turn.after(0) if id in lost else turn
                turns[id] = replace(turn, late="", up=turn.up and turn.late != "joined")
        return turns

    def _handed_on(self, slot: Slot, turns: Turns) -> Turns:
        """The next whom the players see is marked, and so is any hidden one who comes first."""
        if slot is self.up or slot is self._up_for_players:
            order = self._with(turns)
            last = order._up_for_players or order.up
            marked = {
                entrant.id
                for each in order._due
                if each.marked
                or each is last
                or (last and each.first.hidden and each.key < last.key)
                for entrant in each.acting
            }
            for entrant in self.entrants:
                id, turn = entrant.id, turns[entrant.id]
                if turn.up != (id in marked) and (entrant.hidden or not slot.first.hidden):
                    turns[id] = replace(turn, up=id in marked)
        return self._altered(turns)

    def _with(self, turns: Turns) -> "Order":
        return Order(each._replace(turn=turns[each.id]) for each in self.entrants)

    def _altered(self, turns: Turns) -> Turns:
        return {each.id: turns[each.id] for each in self.entrants if turns[each.id] != each.turn}


class Pass(NamedTuple):
    """The turn leaving a slot, with the order on each side of that."""

    slot: Slot
    before: Order
    after: Order


def pass_between(before: Order, after: Order, *, by_hand: bool) -> Pass | None:
    """Done passes whichever turn it ends. Anything else passes one only by moving who is up."""
    turns = after.turns
    ended = (s for s in before.slots for h in s.due if h.number in turns[h.entrant.id].ended)
    if by_hand and (slot := next(ended, None)):
        return Pass(slot, before, after)
    if before.up and not before.up.goes_on_in(after.up):
        return Pass(before.up, before, after)
    return None


def _taken_back(turn: Turn, before: Turn | None, after: Turn | None) -> Turn:
    if not (before and after):
        return replace(turn, up=False)
    ended = turn.ended - (after.ended - before.ended) | (before.ended - after.ended)
    # One who cannot act is only ever moved to be given the turn.
    moved = before.moved if before.moved != after.moved or turn.hindrance else turn.moved
    late = turn.late or ("" if after.late else before.late)
    return replace(turn.with_ended(ended), up=before.up, moved=moved, late=late)


def _put_up(turn: Turn) -> Turn:
    """With no action left, she has her last one again."""
    return replace(turn if turn.to_come else turn.with_ended(range(turn.extras)), up=True)


def _up(due: Sequence[Slot]) -> Slot | None:
    return next((slot for slot in due if slot.marked), next(iter(due), None))


def _slot(key: Key, shares: tuple[Share, ...]) -> Slot:
    return Slot(key, shares, tuple(share.entrant for share in shares if share.due))


def _able(entrants: Sequence[Entrant]) -> Sequence[Entrant]:
    """Those who can act, or else all of them."""
    return [each for each in entrants if not each.turn.hindrance] or entrants


def _group(entrant: Entrant) -> tuple[str, bool]:
    return entrant.group or entrant.id, entrant.hidden


def _grouped(entrants: Sequence[Entrant]) -> list[Entrant]:
    """Each copy with her group's place, and not her own."""
    groups = defaultdict(list)
    for entrant in entrants:
        if entrant.group:
            groups[_group(entrant)].append(entrant)
    copies = {each.id: each for group in groups.values() for each in _together(group)}
    return [copies.get(each.id, each) for each in entrants]


def _together(group: Sequence[Entrant]) -> Iterator[Entrant]:
    able = [each.turn for each in _able(group)]
    first, place, tie_break = max((turn.first, turn.place, turn.tie_break) for turn in able)
    typed = max((e.turn.typed for e in group if e.turn.typed is not None), default=None)
    waits = {turn.to_come[:1]: turn.moved for turn in able if turn.moved}
    for entrant in group:
        turn = replace(entrant.turn, first=first, place=place, tie_break=tie_break, typed=typed)
        if turn.late and not (turn.moved or turn.hindrance):
            turn = replace(turn, moved=waits.get(turn.to_come[:1], ()))
        yield entrant._replace(turn=turn)


def _shares(entrants: Sequence[Entrant]) -> Iterator[Share]:
    ranks: dict[object, Key] = {}
    for entrant in entrants:
        turn = entrant.turn
        # A key is stored when someone waits, so it keeps its length and holds only ints.
        among_equals = entrant.npc - 2 * turn.tie_break
        own = (int(not turn.first), -turn.acts_at, among_equals, entrant.joined)
        rank = ranks.setdefault(_group(entrant), own)
        keys = {number: (number, *rank) for number in range(1 + turn.extras)}
        if turn.moved and (to_come := turn.to_come):
            keys |= zip(to_come, sorted([turn.moved, *(keys[n] for n in to_come[1:])]), strict=True)
        yield from (Share(key, entrant, number) for number, key in keys.items())


def _judged(shares: Sequence[Share]) -> Iterator[Share]:
    seen = [share for share in shares if not share.entrant.hidden]
    last_taken = max((share.key for share in seen if share.taken), default=())
    waiting = [s for s in seen if not s.taken and (_is_marked(s) or not s.entrant.turn.late)]
    reached = min((share.key for share in waiting), default=last_taken)
    stayed = [share for share in waiting if share.entrant.turn.late != "returned"]
    passed_to = min((s.key for s in stayed if _is_marked(s)), default=() if stayed else last_taken)
    # Whoever joins before anyone has acted has missed nothing, nor has one who returns before the
    # turn is passed on.
    missed = {"hindered": reached, "joined": last_taken and reached, "returned": passed_to, "": ()}
    for share in shares:
        turn, was_given = share.entrant.turn, share.key[0] < 0
        # An extra action was paid for, so only the end of the round takes it from her.
        too_late = not share.number and share.key < missed[turn.late]
        why = turn.hindrance or (TOO_LATE if too_late else "")
        yield share._replace(passed=why) if why and not (share.taken or was_given) else share


def _is_marked(share: Share) -> bool:
    """A mark that she brings from another fight does not count."""
    turn = share.entrant.turn
    return turn.up and turn.late != "joined" and (share.number,) == turn.to_come[:1]
