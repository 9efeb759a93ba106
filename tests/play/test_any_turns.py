"""Whatever is done in a round, no paid action is lost, Back goes back, and no tap vanishes.

A plain tally of the actions that each has left is kept beside the real write path.
"""

from collections import Counter
from dataclasses import replace

import pytest
from django.db import transaction
from hypothesis import seed, settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    invariant,
    precondition,
    rule,
    run_state_machine_as_test,
)

from larp.history import verify
from larp.models import Character
from rules.parts.pools import left
from tests import challenges
from tests.conftest import everything
from tests.play.order import HELD_UP, back, type_places

GAROU = ("Ash", "Brenna")
NAMES = (*GAROU, "Marta")
RAGE = 10
picks = st.integers(0, 59)
done = Counter()


class Fight(RuleBasedStateMachine):
    def __init__(self, sept, elsewhere):
        super().__init__()
        self.sept, self.teller, self.elsewhere = sept, sept.storyteller, elsewhere
        self.savepoint = transaction.savepoint()
        self.paid = Counter()
        self.start_round()

    def teardown(self):
        transaction.savepoint_rollback(self.savepoint)

    def start_round(self):
        self.left = Counter(NAMES)
        # Each purchase that may still be undone, and who had the turn before each pass, with
        # the actions that it used. What came before the oldest of them is not known.
        self.bought, self.passes = [], []

    @property
    def cast(self):
        return Character.objects.filter(scene=self.sept.scene).prefetch_related("chronicle")

    def names(self, slot):
        named = {str(seat): name for seat, name in self.cast.values_list("seat", "name")}
        return [named[each.id] for each in slot.named] if slot else []

    def passing(self, act, uses=()):
        """Do it, and note who had the turn if it has left her."""
        had, uses = self.sept.order.up, Counter(uses)
        names = self.names(had)
        act()
        self.left -= uses
        now = self.sept.order.up
        if had and (self.names(now), now and now.extra) != (names, had.extra):
            self.passes.append((names, uses))

    @initialize(name=st.sampled_from(GAROU))
    def start_with_an_extra_action(self, name):
        self.buy(name)

    @rule(name=st.sampled_from(GAROU))
    def buy(self, name):
        if self.paid[name] < RAGE:
            self.passing(lambda: self.bought.append((name, self.teller.does("buy_action", name))))
            self.left[name] += 1
            self.paid[name] += 1

    @precondition(lambda self: self.bought)
    @rule()
    def refund(self):
        name, entry = self.bought.pop()
        self.teller.corrects("void", entry=entry.uuid)
        self.left -= Counter([name])
        self.paid[name] -= 1
        self.passes = []
        done["refund"] += 1

    @rule(times=st.integers(1, 4))
    def press_done(self, times):
        for _ in range(times):
            if up := self.sept.order.up:
                self.passing(self.sept.done, self.names(up))

    @precondition(lambda self: self.sept.chronicle.system_key == "minds_eye")
    @rule(name=st.sampled_from(GAROU))
    def shift(self, name):
        if self.left[name]:
            into = "hispo" if self.sept.find(name).state.form == "lupus" else "lupus"
            self.passing(lambda: self.teller.does("shift", name, into=into), [name])
            # A refund would drop a shift that needed the action.
            self.bought = []
            done["shift"] += 1

    @precondition(lambda self: self.sept.chronicle.plays_challenges)
    @rule(sides=st.permutations(NAMES), in_turn=st.booleans(), strikes=st.booleans())
    def challenge(self, sides, in_turn, strikes):
        """It is drawn, so that nobody falls. About one in four is a mob."""
        up = self.names(self.sept.order.up) * in_turn
        by, on, second, *_ = sorted(sides, key=lambda name: name not in up)
        tap = challenges.card(self.sept, "drawn", by) | {"defending_attack": "Fist" * strikes}
        if strikes and not self.left[on]:
            assert self.teller.is_refused("challenge", on, **tap) == "no_action_left"
            return
        acting = [by, on][: 1 + strikes]
        if not strikes and on < second:
            tap |= {"attacker_2": self.sept.find(second).uuid, "result_2": "draw"}
            acting.append(second)
        uses = [name for name in acting if self.left[name]]
        self.passing(lambda: self.teller.does("challenge", on, **tap), uses)
        # A refund would take away an action that it used.
        self.bought = []
        done["challenge"] += 1

    @rule(one=picks, other=picks, waits=st.booleans())
    def wait_or_give(self, one, other, waits):
        order = self.sept.order
        due = [slot for slot in order.slots if slot.acting]
        slot = due[one % len(due)] if due else None
        if slot and waits and (later := order.after(slot)):
            after = later[other % len(later)].id
            self.passing(lambda: self.teller.does("move_turn", slot=slot.id, after=after))
        elif slot and self.names(slot) != self.names(order.up):
            self.passing(lambda: self.teller.does("move_turn", slot=slot.id))

    @precondition(lambda self: self.passes)
    @rule(times=st.integers(1, 3))
    def go_back(self, times):
        for _ in range(min(times, len(self.passes))):
            (names, used), was = self.passes.pop(), self.apart_from_turns()
            if not all(self.left[name] + used[name] for name in names if name in NAMES):
                # She has used it out of turn since, and gets it again.
                used = Counter(names)
            back(self.sept)
            self.left += used
            assert self.names(self.sept.order.up) == names
            assert self.apart_from_turns() == was
            done["back"] += 1

    def apart_from_turns(self):
        return {each.name: replace(each.state, turn=None) for each in self.cast}

    @rule(how=st.sampled_from(["switch", "move", "hide"]), name=st.sampled_from(NAMES))
    def there_and_back(self, how, name):
        up, does = self.sept.up, self.teller.does
        if how == "switch":
            does("turns_off")
            does("turns_on")
        elif how == "hide":
            does("show", name, reveal="hidden")
            does("show", name, reveal="name", alias=f"Stranger {done.total()}")
        else:
            does("move", name, to=self.elsewhere)
            does("move", name, to=self.sept.scene.uuid, scene=self.elsewhere)
        assert self.sept.up == up
        done[how] += 1

    @rule(meanwhile=st.sampled_from(["newcomer", "disguise", "done"]), name=st.sampled_from(NAMES))
    def press_done_with_no_signal(self, meanwhile, name):
        order = self.sept.order
        seen = [(slot.id, self.names(slot)) for slot in [order.up, *order.to_come][:3] if slot]
        if meanwhile == "newcomer":
            self.teller.does("walk_in", name=(new := f"Lurker {done.total()}"), kind="homid")
            type_places(self.sept, {new: 99})
        elif meanwhile == "disguise":
            self.teller.does("show", name, alias=f"Stranger {done.total()}")
        elif seen:
            self.sept.done()
        for number, (slot, _) in enumerate(seen):
            entries = self.sept.entries
            reply = self.teller.send("end_turn", slot=slot, age=HELD_UP)
            # It is in the journal, or else the page is told to list it.
            fate = self.sept.entries - entries, reply.get("Scarbook-Saved")
            assert fate == ((0, "unneeded") if (meanwhile, number) == ("done", 0) else (1, "yes"))
        self.left -= Counter(name for _, names in seen for name in names)
        if seen or meanwhile == "newcomer":
            self.passes = [(names, Counter(names)) for _, names in seen]
        done["offline"] += 1

    @precondition(lambda self: not self.sept.order.up)
    @rule()
    def next_round(self):
        self.sept.next_round()
        self.start_round()

    @invariant()
    def each_has_the_actions_that_she_has_not_used_and_has_paid_for_the_rest(self):
        to_come = Counter(e.id for slot in self.sept.order.slots for e in slot.acting)
        for each in self.cast.filter(name__in=NAMES):
            assert to_come[str(each.seat)] == self.left[each.name], each
            if each.name in GAROU and self.sept.chronicle.system_key != "classic":
                assert left(each.state, "rage") == RAGE - self.paid[each.name], each


@pytest.mark.parametrize("game", ["sept", "table", "classic"])
def test_any_round_keeps_its_actions_and_its_taps(db, request, game):
    sept = request.getfixturevalue(game)
    if game == "sept":
        sept.configure({"extras_limit": "none", "lost_bids": "none"})
    for name in GAROU if game != "classic" else ():
        sept.edit_sheet(name, rage=RAGE)
    sept.storyteller.does("turns_on")
    type_places(sept, {"Ash": 15, "Brenna": 12, "Marta": 9})
    elsewhere = sept.start_scene("The caern").uuid
    done.clear()
    quickly = settings(
        max_examples=40 if everything() else 6, stateful_step_count=25, phases=["generate"]
    )
    run_state_machine_as_test(seed(1)(lambda: Fight(sept, elsewhere)), settings=quickly)
    assert all(done[move] for move in ("back", "refund", "offline", "switch", "move")), done
    assert done["challenge"] or game != "sept", done
    assert list(verify.faults()) == []
