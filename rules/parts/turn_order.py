"""The order of a round, read from everyone's Turn and stored nowhere.

The seen have an order of their own, into which the hidden only slot. So whatever is done with a
hidden character's turn changes no state but hers, and nothing that a player is shown.
"""

from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import groupby
from typing import NamedTuple

from rules.parts.turns import Key, Turn

TOO_LATE = "place had passed"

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


class Share(NamedTuple):
    """One action of one entrant."""

    key: Key
    entrant: Entrant
    # Zero, or which extra it is.
    number: int
    # Why she is passed over.
    passed: str = ""

    @property
    def taken(self) -> bool:
        return self.number < self.entrant.turn.taken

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
        return f"{self.first.id}.{self.extra}"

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


class Order:
    """Each change returns the turns that it alters."""

    def __init__(self, entrants: Iterable[Entrant]) -> None:
        self.entrants = sorted(entrants, key=lambda entrant: entrant.joined)
        shares = sorted(_judged(list(_shares(self.entrants))), key=lambda share: share.key)
        self.slots = [_slot(key, tuple(alike)) for key, alike in groupby(shares, lambda s: s.key)]
        due = [slot for slot in self.slots if slot.acting]
        seen = [slot for slot in due if not slot.first.hidden]
        pinned = next((slot for slot in seen if any(map(_is_pinned, slot.shares))), None)
        self._up_for_players = pinned or next(iter(seen), None)
        self.up = next((s for s in due if s.first.hidden or s is self._up_for_players), None)
        self.to_come = [slot for slot in due if slot is not self.up]

    @property
    def firsts(self) -> list[Slot]:
        """Without the extra actions."""
        return [slot for slot in self.slots if not slot.extra]

    def find(self, slot_id: str) -> Slot | None:
        return next((slot for slot in self.slots if slot.id == slot_id), None)

    def after(self, slot: Slot) -> list[Slot]:
        """Those that it can wait for. Only her next action can wait."""
        earlier = (each for each in self.slots if each.key < slot.key)
        if not slot.acting or any(each.has(e.id) for each in earlier for e in slot.acting):
            return []
        return [each for each in self.slots if each.acting and each.key > slot.key]

    def end(self, slot: Slot) -> Turns:
        turns = self._caught_up(slot)
        for entrant in slot.acting:
            turn = turns[entrant.id]
            moved = () if turn.moved == slot.key else turn.moved
            turns[entrant.id] = replace(turn, taken=turn.taken + 1, up=False, moved=moved)
        return self._handed_on(slot, turns)

    def wait(self, slot: Slot, after: Slot) -> Turns:
        turns, moved = self._caught_up(slot), (*after.key, slot.first.joined)
        for entrant in slot.acting:
            turns[entrant.id] = replace(turns[entrant.id], up=False, moved=moved)
        return self._handed_on(slot, turns, keep_up=slot is not self._up_for_players)

    def give(self, slot: Slot) -> Turns:
        """Even to one who cannot act, or whose actions are used up."""
        turns, members = self._caught_up(slot), slot.members
        ahead_of_all = (min(self.slots[0].key[0], 0) - 1,)
        for entrant in [each for each in members if not each.turn.hindrance] or members:
            turn = turns[entrant.id]
            turns[entrant.id] = replace(
                turn, taken=min(turn.taken, turn.extras), moved=ahead_of_all
            )
        return self._handed_on(slot, turns)

    def keep_with(self, ids: Collection[str]) -> Turns:
        """Revealed in their turn, they keep it, though the players had seen it pass on."""
        moving = (each for each in self.entrants if each.turn.up != (each.id in ids))
        return {each.id: replace(each.turn, up=each.id in ids) for each in moving}

    def _caught_up(self, slot: Slot) -> Turns:
        """Latecomers lose for good the actions whose places have passed, and keep the rest."""
        turns = {entrant.id: entrant.turn for entrant in self.entrants}
        lost = [s.entrant.id for each in self.slots for s in each.shares if s.passed == TOO_LATE]
        for entrant in self.entrants:
            id, turn = entrant.id, entrant.turn
            if turn.late and not turn.hindrance and (entrant.hidden or not slot.first.hidden):
                turns[id] = replace(turn, late="", taken=turn.taken + lost.count(id))
        return turns

    def _handed_on(self, slot: Slot, turns: Turns, keep_up: bool = False) -> Turns:
        if not (slot.first.hidden or keep_up):
            seen = [each for each in self.entrants if not each.hidden]
            turns |= {e.id: replace(turns[e.id], up=False) for e in seen if turns[e.id].up}
            up = Order(each._replace(turn=turns[each.id]) for each in seen).up
            turns |= {e.id: replace(turns[e.id], up=True) for e in (up.acting if up else ())}
        return {each.id: turns[each.id] for each in self.entrants if turns[each.id] != each.turn}


def _slot(key: Key, shares: tuple[Share, ...]) -> Slot:
    return Slot(key, shares, tuple(share.entrant for share in shares if share.due))


def _shares(entrants: Sequence[Entrant]) -> Iterator[Share]:
    ranks: dict[object, Key] = {}
    for entrant in entrants:
        turn = entrant.turn
        # A key is stored when someone waits, so it keeps its length and holds only ints.
        among_equals = entrant.npc - 2 * turn.tie_break
        own = (int(not turn.first), -turn.acts_at, among_equals, entrant.joined)
        together = entrant.group or entrant.id, entrant.hidden, turn.typed, turn.first
        rank = ranks.setdefault(together, own)
        keys = [(number, *rank) for number in range(1 + turn.extras)]
        if turn.moved and turn.actions_left:
            keys[turn.taken :] = sorted([turn.moved, *keys[turn.taken + 1 :]])
        yield from (Share(key, entrant, number) for number, key in enumerate(keys))


def _judged(shares: Sequence[Share]) -> Iterator[Share]:
    seen = [share for share in shares if not share.entrant.hidden]
    last_taken = max((share.key for share in seen if share.taken), default=())
    waiting = (s.key for s in seen if not s.taken and (_is_pinned(s) or not s.entrant.turn.late))
    reached = min(waiting, default=last_taken)
    for share in shares:
        turn, was_given = share.entrant.turn, share.key[0] < 0
        # Whoever joins before anyone has acted has missed nothing.
        late = turn.late == "hindered" or (turn.late and last_taken)
        why = turn.hindrance or (TOO_LATE if late and share.key < reached else "")
        yield share._replace(passed=why) if why and not (share.taken or was_given) else share


def _is_pinned(share: Share) -> bool:
    return share.entrant.turn.up and share.number == share.entrant.turn.taken
