"""What a player's dock offers her to declare, to challenge with and to wait for."""

import re
from urllib.parse import parse_qs

import pytest

from tests import challenges
from tests.live.screens import Screens
from tests.play.order import HELD_UP
from tests.sept import text, words

OPENERS = ('href="#plan"', 'href="#act"', 'href="#later"')


def part(person, id, until):
    return person.sheet.partition(f'id="{id}"')[2].partition(">")[2].partition(until)[0]


def declared(person):
    return words(part(person, "declared", "<section"))


def card(person):
    """As it stands before she touches it: whom it is against, and with what."""
    form = part(person, "act", "</form>")
    (name,) = re.findall(r"selected>([^<]+)", form)
    (use,) = re.findall(r'name="do" value="([^"]+)"[^>]* checked', form)
    return name, {key: value.partition("\t")[0] for key, (value,) in parse_qs(use).items()}


def is_up(person):
    return "data-card" in person.sheet


def waits(person):
    return words(part(person, "waits", "</section>"))


def declares(sept, who, at, **plan):
    return who.does("declare", at=sept.find(at).seat, **plan)


@pytest.fixture
def screens(fight, django_capture_on_commit_callbacks):
    return lambda: Screens(fight, django_capture_on_commit_callbacks)


def test_she_is_asked_each_round_and_offered_the_same_again(fight):
    assert declared(fight.rival) == "Say what you will do"
    declares(fight, fight.rival, "Marta", attack="Klaive")
    assert declared(fight.rival) == "You declared Klaive → Marta Change"
    assert "Klaive → Marta" not in fight.player.sheet
    fight.done()
    fight.done()
    assert declared(fight.rival) == ""
    fight.next_round()
    assert declared(fight.rival) == "Same again Klaive → Marta Say what you will do"


@pytest.mark.parametrize(
    ("plan", "use"),
    [
        ({}, {"category": "physical", "attacking_attack": "Fist"}),
        ({"attack": "Klaive"}, {"category": "physical", "attacking_attack": "Klaive"}),
        ({"category": "mental"}, {"category": "mental"}),
        ({"gift": "Paralyzing Stare"}, {"category": "social", "gift": "Paralyzing Stare"}),
    ],
)
def test_her_turn_and_her_extra_action_bring_up_the_card_filled_in(fight, plan, use):
    challenges.equip(fight, "Brenna")
    fight.rival.does("buy_action")
    declares(fight, fight.rival, "Marta", **plan)
    for hers in (False, True, False, True):
        assert (is_up(fight.rival), card(fight.rival)) == (hers, ("Marta", use))
        fight.done()


def test_whoever_is_up_first_is_asked_too_so_that_she_can_lead_a_mob(fight):
    assert (fight.up, is_up(fight.player)) == ("Ash", False)
    assert declared(fight.player) == "Say what you will do"
    declares(fight, fight.player, "Marta")
    assert is_up(fight.player)


def test_it_asks_again_in_the_same_words_whatever_became_of_her_target(fight):
    teller, asked = fight.storyteller, set()
    for action, values in (
        ("hit", {"lethal": 8}),
        ("remove", {}),
        ("show", {"reveal": "hidden"}),
        ("show", {"alias": "a shape"}),
    ):
        declares(fight, fight.player, "Marta")
        entry = teller.does(action, "Marta", **values)
        asked.add((declared(fight.player), card(fight.player)[0], is_up(fight.player)))
        teller.does("undo", entry=entry.uuid)
    assert asked == {("Choose again what you will do", "Choose a target", False)}


@pytest.mark.parametrize(
    ("plan", "shown"), [({"defends": "on"}, "Defend"), ({"words": "Run & hide"}, "Run & hide")]
)
def test_what_is_no_challenge_shows_with_pass(fight, plan, shown):
    fight.player.does("declare", **plan)
    assert (declared(fight.player), is_up(fight.player)) == (f"You declared {shown} Change", False)
    assert "action=end_own_turn" in fight.player.sheet


def test_a_declared_gift_that_is_no_challenge_has_its_button(fight):
    declares(fight, fight.player, "Marta", gift="Mother’s Touch")
    assert declared(fight.player) == "You declared Mother’s Touch → Marta Use it 1 Gnosis Change"
    assert not is_up(fight.player)


def test_with_challenges_off_she_declares_and_has_no_card(fight):
    fight.storyteller.does("challenges_off")
    declares(fight, fight.player, "Marta", attack="Fist")
    assert "Fist → Marta" in declared(fight.player)
    for absent in ("data-card", "own_challenge", 'href="#act"'):
        assert absent not in fight.player.sheet


def test_another_system_has_declarations_and_no_card(table):
    table.storyteller.does("turns_on")
    declares(table, table.player, "Marta")
    assert declared(table.player) == "You declared Attack → Marta Change"
    assert 'id="act"' not in table.player.sheet


def test_the_card_has_her_total_and_only_the_retests_that_she_has_left(fight):
    challenges.equip(fight, "Ash")
    fight.player.does("shift", into="crinos")
    for _ in range(2):
        fight.player.does("lose_abilities:Dodge")
    shown = words(part(fight.player, "act", "</form>"))
    assert "Retests Brawl 2 Overbid Claws. On a tie, say 15" in shown


def test_out_of_a_fight_she_can_challenge_whomever_she_sees(sept):
    sept.storyteller.does("end_fight")
    sept.storyteller.does("show", "Marta", reveal="hidden")
    sept.storyteller.does("show", "Brenna", alias="a shape")
    assert [each in sept.player.sheet for each in OPENERS] == [False, True, False]
    assert words(part(sept.player, "act_targets", "</select>")) == "Choose a target a shape"


def test_none_of_it_shows_to_staff_or_where_players_make_no_entries(fight):
    assert all(each in fight.player.sheet for each in OPENERS)
    for_staff = fight.storyteller.reads("character", fight.find("Ash").uuid)
    fight.configure(player_entries="off")
    for page in (for_staff, fight.player.sheet):
        for absent in (*OPENERS, "data-card", "own_challenge", "wait_own_turn", "declare_again"):
            assert absent not in page


def test_what_others_declare_or_suffer_leaves_her_dock_alone(fight, screens):
    declares(fight, fight.player, "Marta")
    after = screens().after
    heard = after(lambda: declares(fight, fight.rival, "Ash"))
    assert (heard["Ash"], "You declared" in heard["Brenna"]) == ("", True)
    assert after(lambda: fight.storyteller.does("hit", "Marta", bashing=1))["Ash"] == ""
    assert "Choose again" in after(lambda: fight.storyteller.does("hit", "Marta", lethal=8))["Ash"]


def test_she_waits_until_after_someone_even_where_entries_need_approval(fight):
    fight.configure(player_entries="wait")
    assert (waits(fight.player), waits(fight.rival)) == ("Brenna Marta", "")
    tap = {"slot": fight.slot("Ash"), "after": f"{fight.find('Brenna').seat}.0"}
    fight.player.does("wait_own_turn", **tap)
    assert "no longer your turn" in text(fight.player.send("wait_own_turn", **tap))
    assert "no longer your turn" in text(fight.rival.send("wait_own_turn", **tap))
    played = []
    while fight.up:
        played.append(fight.up)
        fight.done()
    assert played == ["Brenna", "Ash", "Marta"]


def test_waiting_tells_her_nothing_of_the_hidden_or_the_fallen(fight):
    teller, player = fight.storyteller, fight.player
    teller.does("show", "Brenna", reveal="hidden")
    teller.does("hit", "Marta", lethal=8)
    assert waits(player) == "Marta"
    brenna, slot = fight.find("Brenna"), fight.slot("Ash")
    replies = {
        text(player.send("wait_own_turn", slot=slot, after=f"{each}.0", age=age))
        for each in (brenna.seat, brenna.uuid, "nobody")
        for age in (0, HELD_UP)
    }
    assert [words(each) for each in replies] == ["That turn has already passed. Choose another."]
    player.does("wait_own_turn", slot=slot, after=f"{fight.find('Marta').seat}.0")
    assert (fight.up, "Brenna" in player.sheet) == ("Brenna", False)
