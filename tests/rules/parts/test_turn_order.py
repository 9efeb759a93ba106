"""The order of a round. Ash has place 15, Bren 12 and Cy 9."""

from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rules.commands import EndRound, JoinScene
from rules.core import codec
from rules.parts.turn_order import TOO_LATE, Entrant, Order
from rules.parts.turns import BuyAction, Turn, TypePlace
from rules.systems import SYSTEMS


class Round:
    def __init__(self, **extras):
        self.entrants = {}
        for name, place in (("Ash", 15), ("Bren", 12), ("Cy", 9)):
            self.add(name, Turn(place, extras=extras.get(name, 0)))

    def add(self, name, turn, **more):
        self.entrants[name] = Entrant(name, turn, joined=len(self.entrants), **more)
        return self

    def change(self, name, **changes):
        return self.keep({name: replace(self.entrants[name].turn, **changes)})

    def keep(self, turns):
        self.entrants |= {id: self.entrants[id]._replace(turn=turn) for id, turn in turns.items()}
        return self

    @property
    def order(self):
        return Order(self.entrants.values())

    def falls(self, name):
        return self.change(name, hindrance="unconscious", late="hindered")

    def gets_up(self, name):
        return self.change(name, hindrance="")

    def done(self, times=1):
        for _ in range(times):
            order = self.order
            self.keep(order.end(order.up))
        return self

    def waits(self, slot, after):
        order = self.order
        assert order.find(after) in order.after(order.find(slot))
        return self.keep(order.wait(order.find(slot), order.find(after)))

    def gives(self, slot):
        order = self.order
        return self.keep(order.give(order.find(slot)))

    def rest(self):
        """Who acts, in order, as it is played out."""
        played = []
        while up := self.order.up:
            played.append("+".join(each.id for each in up.acting))
            assert len(played) < 99
            self.done()
        return " ".join(played)


def test_whoever_falls_before_her_turn_is_passed_over_with_the_reason():
    round = Round(Ash=2, Bren=1).falls("Bren")
    assert round.order.find("Bren.0").passed == "unconscious"


def test_equal_places_go_to_players_characters_and_then_as_they_joined():
    round = Round().add("Npc", Turn(12), npc=True).add("Dag", Turn(12))
    assert Order(reversed(round.entrants.values())).slots == round.order.slots
    assert round.rest() == "Ash Bren Dag Npc Cy"


def test_copies_act_together_without_their_fallen():
    round = Round()
    for name in ("F1", "F2", "F3"):
        round.add(name, Turn(13), npc=True, group="Fomor")
    assert round.falls("F1").change("F3", extras=1).rest() == "Ash F2+F3 Bren Cy F3"


def test_a_typed_place_counts_and_acting_first_beats_any_place():
    assert Round().change("Cy", typed=13).rest() == "Ash Cy Bren"
    assert (
        Round(Ash=1).change("Bren", typed=99).change("Cy", first=True).rest() == "Cy Bren Ash Ash"
    )


def test_the_turn_stays_hers_whatever_comes_in_ahead_of_it():
    assert Round().done().change("Cy", typed=99).rest() == "Bren Cy"
    assert Round(Bren=1).done(3).change("Ash", extras=1).rest() == "Bren Ash"


@pytest.mark.parametrize(
    ("done", "place", "rest"),
    [(0, 20, "Dag Ash Bren Cy"), (1, 10, "Bren Dag Cy"), (2, 13, "Cy"), (3, 1, "Dag"), (3, 10, "")],
)
def test_someone_who_joins_acts_if_her_place_has_not_passed(done, place, rest):
    assert Round().done(done).add("Dag", Turn(place, late="joined")).rest() == rest


def test_someone_who_gets_up_acts_if_her_place_has_not_passed():
    assert Round().falls("Cy").done().gets_up("Cy").rest() == "Bren Cy"
    round = Round(Bren=1).falls("Bren").done().gets_up("Bren")
    assert round.order.find("Bren.0").passed == TOO_LATE
    assert round.rest() == "Cy Bren"


def test_an_extra_action_that_a_latecomer_buys_is_not_lost_with_her_place():
    round = Round(Cy=1).done(3).add("Dag", Turn(20, late="joined"))
    assert round.change("Dag", extras=1).rest() == "Cy Dag"


def test_she_can_wait_and_act_after_anyone_later():
    assert Round().waits("Ash.0", "Bren.0").rest() == "Bren Ash Cy"
    assert Round().waits("Ash.0", "Bren.0").done().waits("Ash.0", "Cy.0").rest() == "Cy Ash"
    assert Round(Cy=1).waits("Bren.0", "Cy.1").rest() == "Ash Cy Cy Bren"
    assert Round(Ash=1).waits("Ash.0", "Cy.0").rest() == "Bren Cy Ash Ash"


def test_only_her_next_action_can_wait():
    order = Round(Ash=1, Bren=1).order
    assert order.after(order.find("Ash.1")) == []
    assert Round(Ash=1, Bren=1).done().waits("Ash.1", "Bren.1").rest() == "Bren Cy Bren Ash"
    order = Round().done().order
    assert order.after(order.find("Ash.0")) == []


def test_the_turn_can_be_given_to_anyone_and_then_comes_back():
    assert Round().gives("Cy.0").rest() == "Cy Ash Bren"
    assert Round().done().gives("Ash.0").rest() == "Ash Bren Cy"
    assert Round().falls("Cy").gives("Cy.0").rest() == "Cy Ash Bren"
    assert Round().gives("Cy.0").gives("Bren.0").rest() == "Bren Cy Ash"


def with_a_lurker():
    return Round().add("Lurker", Turn(13), npc=True, hidden=True)


def test_the_hidden_slot_into_the_order():
    assert with_a_lurker().rest() == "Ash Lurker Bren Cy"


def test_she_can_wait_while_a_hidden_character_is_up_ahead_of_her():
    assert with_a_lurker().done().waits("Bren.0", "Cy.0").rest() == "Lurker Cy Bren"


def test_whoever_hides_on_her_turn_does_not_jump_the_order_when_seen_again():
    round = Round(Bren=1).done()
    round.entrants["Bren"] = round.entrants["Bren"]._replace(hidden=True)
    round.done()
    round.entrants["Bren"] = round.entrants["Bren"]._replace(hidden=False)
    assert round.rest() == "Cy Bren"


picks = st.integers(0, 59)
moves = st.sampled_from(["done", "done", "done", "wait", "give", "buy", "fall", "get up", "join"])


@settings(max_examples=120)
@given(st.lists(st.tuples(moves, picks, picks), min_size=4, max_size=14))
def test_any_round_ends_and_a_hidden_turn_changes_nobody_else(played):
    round = with_a_lurker().add("F1", Turn(11), group="F").add("F2", Turn(11), group="F")
    for move, one, other in played:
        order = round.order
        slot = order.up if move == "done" else order.slots[one % len(order.slots)]
        later, turns = order.after(slot) if slot else [], {}
        if move == "done" and slot:
            turns = order.end(slot)
        elif move == "wait" and later:
            turns = order.wait(slot, later[other % len(later)])
        elif move == "give":
            turns = order.give(slot)
        elif move == "buy":
            round.change(slot.first.id, extras=slot.first.turn.extras + 1)
        elif move in ("fall", "get up"):
            (round.falls if move == "fall" else round.gets_up)(slot.first.id)
        elif move == "join":
            round.add(f"New{len(round.entrants)}", Turn(one % 20, late="joined"), hidden=other < 9)
        round.keep(turns)

        assert all(codec.load(codec.dump(turn), Turn) == turn for turn in turns.values())
        now = round.order
        assert len({each.id for each in now.slots}) == len(now.slots)
        assert all(round.entrants[id].hidden for id in turns) or not slot.first.hidden
        if move == "give" and not slot.first.hidden:
            assert any(now.up.has(each.id) for each in slot.members)
        if now.up and not now.up.first.hidden:
            seen = Order(each for each in round.entrants.values() if not each.hidden)
            assert seen.up.id == now.up.id
    due = sum(len(each.acting) for each in round.order.slots)
    assert len(round.rest().replace("+", " ").split()) == due


@pytest.mark.parametrize("key", ["tabletop", "classic"])
def test_at_the_table_a_place_is_a_rating_plus_one_die_or_is_typed(key):
    system = SYSTEMS[key]
    house = system.house_type(turns=True)

    def after(*commands, **sheet):
        state = system.new_state(sheet)
        for command in (JoinScene("quarry", True), *commands):
            state = system.apply(state, command, house).state
        return state.turn

    places = {after(EndRound(luck=str(luck)), initiative=6).place for luck in range(60)}
    assert places == set(range(7, 17))
    unrated = after(TypePlace(12), EndRound(), BuyAction())
    assert (unrated.place, unrated.typed, unrated.actions_left) == (0, 12, 2)


def test_at_the_20th_anniversary_table_an_extra_action_costs_a_garou_one_rage():
    system = SYSTEMS["tabletop"]
    state, house = system.new_state({"rage": 3}), system.house_type(turns=True)
    for command in (JoinScene("quarry", True), BuyAction()):
        state = system.apply(state, command, house).state
    assert state.left("rage") == 2
