import pytest

from rules import SYSTEMS
from rules.commands import StartFight
from rules.parts import dice
from rules.parts.turn_order import Entrant, Order
from rules.parts.turns import Turn, TypePlace
from rules.wod.marks import SetTrack


def turn(*commands, key="tabletop", die=4, **sheet):
    system = SYSTEMS[key]
    luck = next(str(n) for n in range(999) if dice.faces(f"{n}/initiative", 1) == [die])
    state = system.new_state(sheet)
    for command in (StartFight(luck=luck), *commands, system.commands["line_up"](luck=luck)):
        state = system.apply(state, command, system.house_type(turns=True)).state
    return state.turn


def order(*entrants):
    return [slot.first.id for slot in Order(entrants).slots]


@pytest.mark.parametrize(("marked", "penalty"), list(enumerate([0, 0, 1, 1, 2, 2, 5])))
def test_the_wound_penalty_comes_off_her_initiative(marked, penalty):
    assert turn(SetTrack("A" * marked), initiative=6).acts_at == 6 + 4 - penalty


def test_a_typed_place_stands_as_typed_and_classic_has_no_penalty():
    assert turn(SetTrack("AAAAAA"), TypePlace(9), initiative=6).acts_at == 9
    assert turn(SetTrack("AAAAAA"), key="classic", initiative=6).acts_at == 10


@pytest.mark.parametrize(("key", "first"), [("tabletop", "Vex"), ("classic", "Ash")])
def test_of_equals_the_higher_rating_goes_first_in_20th_anniversary(key, first):
    ash = Entrant("Ash", turn(key=key, initiative=5, die=5), joined=1)
    vex = Entrant("Vex", turn(key=key, initiative=6, die=4), npc=True, joined=2)
    assert order(ash, vex)[0] == first


def test_of_equal_ratings_a_players_character_goes_first():
    vex = Entrant("Vex", turn(initiative=6), npc=True, joined=1)
    assert order(vex, Entrant("Ash", turn(initiative=6), joined=2)) == ["Ash", "Vex"]


def test_someone_stored_as_waiting_keeps_her_place_between_two_equals():
    ash = Entrant("Ash", Turn(12, moved=(0, 1, -9, 0, 2, 1)), joined=1)
    others = Entrant("Bren", Turn(9), joined=2), Entrant("Cy", Turn(9), joined=3)
    assert order(ash, *others) == ["Bren", "Ash", "Cy"]
