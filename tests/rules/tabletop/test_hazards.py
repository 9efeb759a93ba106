import pytest

from rules import Refusal
from rules.commands import HOUR, MINUTE, JoinScene, LeaveScene, PassTime, StartFight
from rules.parts.dice import RollAll
from rules.tabletop.hazards import EndHazard
from rules.tabletop.hazards.breath import HoldOn, Submerge
from rules.tabletop.hazards.burning import Expose, RuleOnBurns
from rules.tabletop.hazards.cold import Chill
from rules.tabletop.hazards.disease import Infect
from rules.tabletop.hazards.drugs import TakeDrug
from rules.tabletop.hazards.falling import Fall
from rules.tabletop.hazards.poison import Envenom
from rules.tabletop.recovery import Heal
from rules.wod.garou import Shift
from tests.rules.tabletop.table import TURN, Someone, days, human, rolls, takes

BONFIRE, UNSOAKED = Expose("fire", "chemical", "bonfire"), rolls("soak", 0)


@pytest.mark.parametrize(
    ("fall", "dice", "mark", "soak"),
    [
        (Fall(40), 4, "B", 5),
        (Fall(100), 10, "B", 5),
        (Fall(101), 10, "L", 3),
        (Fall(14, "metres", sharp=True), 4, "L", 5),
        (Fall(31, "metres"), 10, "L", 3),
    ],
)
def test_falling(fall, dice, mark, soak):
    garou = Someone(stamina=2, armor=3).does(fall)
    assert garou.owed[0].pool == dice

    assert garou.does(rolls("falling", 3)).owed[0].pool == soak
    assert garou.does(rolls("soak", 1)).marks == mark * 2


def test_two_turns_in_a_bonfire():
    garou = Someone(armor=3).does(BONFIRE, TURN)
    assert str(garou.owed[0]) == "2 dice at difficulty 9"

    assert garou.does(UNSOAKED, TURN, UNSOAKED).marks == "AAAA"
    assert garou.does(EndHazard("fire"), TURN).owed == ()
    assert human(armor=3).does(BONFIRE, TURN, TURN).marks == "AAAA"


def test_hazards_hurt_before_regeneration_heals_and_one_tap_rolls_both():
    garou = Someone("L").does(BONFIRE, TURN)

    assert [check.kind for check in garou.owed] == ["soak", "regeneration"]
    assert garou.does(RollAll(luck="any")).owed == ()


def test_a_fire_left_burning_waits_for_its_rolls():
    assert len(Someone().does(BONFIRE, days(365)).owed) == 20


def test_burns_cost_appearance_until_she_is_back_to_bruised():
    mortal = human().does(Expose(size="torch"), *[TURN] * 5)
    assert mortal.modifiers == ["−1 Appearance (burns)"]
    assert mortal.does(TURN, EndHazard("fire"), Heal(4)).modifiers == ["−2 Appearance (burns)"]
    assert mortal.does(Heal(1)).modifiers == []


def test_burns_can_last_if_she_remained_active():
    garou = Someone("AAAAA").does(BONFIRE, TURN, UNSOAKED, EndHazard("fire"), rolls("rage", 2))

    assert garou.does(RuleOnBurns(True), days(9)).modifiers == ["−2 Appearance (burn scars)"]


def test_radiation_takes_twice_as_long_to_heal():
    garou = Someone().does(Expose("radiation"), TURN, UNSOAKED, EndHazard("radiation"))

    assert [garou.does(days(1)).marks for _ in range(2)] == ["A", ""]


def test_only_a_supernatural_disease_harms_a_werewolf():
    carrier = Someone().does(Infect("severe", 3))
    assert (carrier.marks, carrier.conditions[0].name) == ("", "carrier")
    assert Someone().does(Infect("supernatural", 2)).marks == "AA"

    patient = human().does(Infect("minor", 2, days=3), days(3))
    assert (patient.marks, patient.does(PassTime(2 * HOUR)).marks) == ("BB", "")


def test_weak_poison_hurts_each_scene_up_to_its_most():
    mortal = human().does(JoinScene("a"), Envenom("weak", 2, 3), TURN)
    assert (mortal.marks, mortal.shown.penalty) == ("LL", "−2 dice")

    assert mortal.does(JoinScene("b"), JoinScene("c")).marks == "LLL"
    assert mortal.does(days(11)).modifiers == []
    assert Someone().does(Envenom("weak", 2)).marks == ""
    assert Someone(form="homid").does(Envenom("weak"), Shift("crinos")).modifiers == []


def test_strong_poison_hurts_each_turn_and_costs_a_die_until_it_is_all_healed():
    garou = Someone().does(Envenom("strong", 3, 5))

    assert [garou.does(TURN).marks for _ in range(4)] == ["LL", "LLL", "LL", "L"]
    assert garou.modifiers == ["−1 to all dice pools (poison)"]
    assert garou.does(TURN).modifiers == []


@pytest.mark.parametrize(
    ("drug", "modifiers"),
    [
        (
            TakeDrug("opiates"),
            [
                "−2 to Dexterity and Ability pools (opiates) 8 minutes",
                "+1 to the difficulty of Rage rolls (opiates) 10 hours",
            ],
        ),
        (
            TakeDrug("marijuana"),
            [
                "−1 to Perception pools (marijuana) 30 minutes",
                "+1 to the difficulty of Rage rolls (marijuana) 30 minutes",
            ],
        ),
        (
            TakeDrug("hallucinogens", dice=3),
            [
                "−3 to all dice pools (hallucinogens) 6 hours",
                "Meditation regains up to 2 Gnosis an hour (hallucinogens) 6 hours",
            ],
        ),
    ],
)
def test_a_drug_in_breed_form(drug, modifiers):
    garou = Someone(form="homid", stamina=2).does(drug)

    assert (garou.modifiers, garou.does(PassTime(10 * HOUR)).modifiers) == (modifiers, [])


def test_a_drug_must_be_awakened_to_touch_a_form_that_regenerates():
    with pytest.raises(Refusal, match="unless it is awakened"):
        Someone().does(TakeDrug("marijuana"))

    garou = Someone().does(TakeDrug("marijuana", awakened=True), takes(7, "A"))
    assert "at difficulty 9" in garou.shown.prompts[0].text


def test_a_duration_that_reaches_zero_never_starts():
    assert len(Someone(form="homid", stamina=10).does(TakeDrug("opiates")).modifiers) == 1


def test_alcohol_costs_a_die_for_two_drinks_and_wears_off_by_the_hour():
    mortal = human().does(TakeDrug("alcohol", 3), PassTime(59 * MINUTE), TakeDrug("alcohol", 2))

    assert mortal.modifiers == ["−2 to Dexterity and Intelligence pools (alcohol) 1 hour"]
    assert mortal.does(PassTime(HOUR)).modifiers[0].startswith("−1 ")
    assert mortal.does(PassTime(HOUR)).modifiers == []


def test_stimulants_add_rage_and_ease_frenzy_for_the_scene():
    garou = Someone(form="homid", rage=3).does(TakeDrug("stimulants"), days(1))

    assert (garou.left("rage"), garou.modifiers[0][:25]) == (4, "Frenzy at three successes")
    assert garou.does(LeaveScene(scene_ended=True)).modifiers == []


@pytest.mark.parametrize(
    ("held", "hold_on"),
    [([Submerge(), PassTime(2 * MINUTE)], 10), ([StartFight(), Submerge(), *[TURN] * 6], 1)],
)
def test_held_breath_then_a_lethal_level_each_turn_that_does_not_regenerate(held, hold_on):
    garou = Someone(stamina=3).does(*held)
    assert (garou.marks, garou.drowning) == ("", True)

    assert garou.does(HoldOn(), *[TURN] * hold_on).marks == ""
    assert (garou.does(TURN, TURN).marks, garou.owed, garou.left("willpower")) == ("LL", (), 2)


def test_at_incapacitated_she_reverts_and_drowns_in_stamina_turns():
    garou = Someone(stamina=3).does(Submerge(exerting=True), *[TURN] * 13)
    assert (garou.marks, garou.form) == ("LLLLLLL", "homid")

    assert [garou.does(TURN).death for _ in range(3)] == ["", "", "drowned"]


def test_what_is_killing_her_now_leads_her_tags():
    garou = Someone(stamina=1).does(Submerge(exerting=True), Expose("radiation"))
    assert [tag.text for tag in garou.shown.tags][:2] == ["radiation 1 a turn", "breath for"]
    assert garou.does(TURN, TURN).shown.tags[0].text == "drowning"


def test_she_regenerates_once_she_can_breathe():
    garou = Someone(stamina=1).does(Submerge(), PassTime(36), EndHazard("under water"))

    assert (garou.marks, garou.does(TURN).marks) == ("LL", "L")


def test_a_fight_that_starts_under_water_keeps_her_share_of_air():
    garou = Someone(stamina=3).does(Submerge(), PassTime(MINUTE), StartFight())

    assert str(garou.shown.tags[0]) == "breath for 3 turns"


@pytest.mark.parametrize(("cold", "dice"), [(Chill(-40), 1), (Chill(-60), 3), (Chill(-52, "C"), 3)])
def test_cold(cold, dice):
    assert Someone().does(cold).modifiers == [f"−{dice} to Dexterity pools (cold)"]


@pytest.mark.parametrize("weather", [Chill(-39), Expose("heat", degrees=200)])
def test_a_temperature_that_she_can_stand_is_refused(weather):
    with pytest.raises(Refusal, match=r"starts at −40|above 200 °F"):
        Someone().does(weather)
