import pytest

from rules import Refusal
from rules.commands import EndFight, JoinScene, LeaveScene, StartFight
from rules.minds_eye import FrenzyTest, Heal, RageHeal, ScarChop, Shift
from rules.minds_eye.rulings import EndCondition
from rules.parts.pools import Regain
from tests.rules.minds_eye.table import garou, kinfolk


def twice_rage_healed(**options):
    return garou("L" * 8, **options).rage_heals().hit("L" * 6).rage_heals()


def test_rage_heal_leaves_only_healthy_boxes_marked():
    ash = garou("BBAAAAAA").do(RageHeal())
    assert (ash.marks, ash.state.rage, ash.state.form_traits_spent) == ("BB", 3, ("Rugged",))
    assert ash.board.pools[-1].left == 1
    ash.do(ScarChop("tied"), FrenzyTest(frenzied=False), EndFight()).rounds(3)
    assert (ash.scars, ash.asked) == ([("rage_heal", "minor")], [])


def test_from_mortally_wounded_a_second_scar_is_owed_when_the_fight_ends():
    ash = garou("LLLLLLLLL").rage_heals("lost")
    assert (ash.marks, ash.scars) == ("LL", [("rage_heal", "major")])
    assert ash.do(EndFight()).scars == [("rage_heal", "major"), ("mortally_wounded", "owed")]


def test_house_rule_its_scar_covers_mortally_wounded():
    ash = garou("LLLLLLLLL", house={"rage_heal_covers_mortal": True}).rage_heals().do(EndFight())
    assert ash.rounds(3).scars == [("rage_heal", "superficial")]


def test_its_scar_does_not_cover_an_earlier_mortal_wound():
    ash = garou("LLLLLLLLL", house={"rage_heal_covers_mortal": True}).do(Heal(2, "Gift"))
    ash.hit("LL").rage_heals().do(EndFight())
    assert ("mortally_wounded", "owed") in ash.scars


def test_there_is_no_third_even_in_a_new_fight_of_the_scene():
    ash = twice_rage_healed().do(EndFight(), StartFight()).hit("L" * 6)
    assert (ash.asked, ash.state.unconscious, ash.state.form) == ([], True, "homid")
    assert "limit of 2 Rage-Heals a scene" in ash.working
    assert "limit of 2 Rage-Heals a scene" in ash.phone.prompts[0].text
    with pytest.raises(Refusal, match="limit of 2"):
        ash.do(RageHeal())


def test_a_storyteller_can_allow_a_third_and_the_waiver_is_noted():
    ash = twice_rage_healed().hit("L" * 6).do(RageHeal(anyway=True))
    assert (ash.marks, ash.state.unconscious, ash.state.rage) == ("LL", False, 1)
    assert "Overruled: The limit of 2" in ash.working


def test_a_storyteller_can_waive_the_cost():
    ash = garou("L" * 8).do(RageHeal(free=True, anyway=True))
    assert (ash.state.rage, ash.state.traits_spent, ash.state.form_traits_spent) == (4, (), ())
    with pytest.raises(Refusal, match="costs one Rage"):
        garou("L" * 8).do(RageHeal(free=True))


@pytest.mark.parametrize(
    ("commands", "used"),
    [
        ([LeaveScene(scene_ended=True), JoinScene("caern")], 0),
        ([LeaveScene(), JoinScene("caern")], 0),
        ([JoinScene("caern", moved=True)], 2),
        ([LeaveScene(), JoinScene("quarry")], 2),
        ([LeaveScene(), JoinScene("caern"), JoinScene("quarry", moved=True)], 2),
        ([JoinScene("caern", moved=True), LeaveScene(scene_ended=True), JoinScene("quarry")], 2),
    ],
)
def test_the_count_resets_only_with_a_new_scene(commands, used):
    assert twice_rage_healed().do(*commands).state.rage_heals_used == used


@pytest.mark.parametrize(("limit", "asked"), [(3, ["rage_heal"]), (None, ["rage_heal"]), (2, [])])
def test_house_rule_rage_heals_a_scene(limit, asked):
    assert twice_rage_healed(house={"rage_heals": limit}).hit("L" * 6).asked == asked


@pytest.mark.parametrize(("leaves", "marks"), [("bruised", "BBAAA"), ("nothing", "")])
def test_house_rule_what_it_leaves_marked(leaves, marks):
    assert garou("BBAAAAAA", house={"rage_heal_leaves": leaves}).do(RageHeal()).marks == marks


def test_extra_healthy_boxes_stay_marked_too():
    assert garou("L" * 9, extra_healthy=1).do(RageHeal()).marks == "LLL"


def test_with_no_rage_she_gets_no_offer_and_is_told_why():
    ash = garou("L" * 7, rage=0).hit("L")
    assert (ash.asked, ash.state.unconscious) == ([], True)
    assert "No Rage left" in ash.working


def test_a_blank_pool_is_untracked_not_zero():
    assert garou("L" * 8, rage=None, physical_traits=None).do(RageHeal()).marks == "LL"


def test_the_chronicle_decides_which_traits_are_stamina():
    ash = garou("L" * 8, physical_traits=["Wiry"], house={"stamina_traits": ("wiry",)})
    assert ash.do(RageHeal()).state.traits_spent == ("Wiry",)


def test_she_chooses_the_trait():
    state = garou("L" * 8).do(RageHeal("Robust")).state
    assert (state.traits_spent, state.form_traits_spent) == (("Robust",), ())


@pytest.mark.parametrize(
    ("commands", "figures"),
    [
        ([], "Willpower 3 against Rage 4"),
        ([Regain("rage", 3, anyway=True)], "Willpower 3 against Rage 6"),
    ],
)
def test_the_frenzy_test_is_against_permanent_or_current_rage_if_higher(commands, figures):
    ash = garou().do(*commands).hit("L" * 8).do(RageHeal(), ScarChop("won"))
    assert all(figures in shown.prompts[0].text for shown in (ash.phone, ash.board))


def test_the_chop_is_put_before_the_frenzy_test():
    ash = garou("L" * 8).do(RageHeal())
    assert [prompt.buttons[0].action for prompt in ash.phone.prompts] == ["rage_heal_scar"]
    ash.do(ScarChop("won"))
    assert [prompt.buttons[0].action for prompt in ash.phone.prompts] == ["no_frenzy"]


@pytest.mark.parametrize("ending", [EndCondition("frenzy"), LeaveScene(scene_ended=True)])
def test_frenzy_lasts_until_ended_or_the_scene_ends(ending):
    ash = garou("L" * 8).do(RageHeal(), FrenzyTest(frenzied=True), EndFight()).wait(3600)
    assert ash.do(JoinScene("caern", moved=True)).state.has("frenzy")
    assert not ash.do(ending).state.has("frenzy")


@pytest.mark.parametrize(
    ("fighter", "reason"),
    [
        (lambda: garou("L" * 7), "Incapacitated or worse"),
        (lambda: garou("L" * 8).declines(), "No Rage-Heal is on offer"),
        (lambda: kinfolk().hit("B" * 8), "Only a shifter"),
    ],
)
def test_it_is_refused_with_the_reason(fighter, reason):
    with pytest.raises(Refusal, match=reason) as refusal:
        fighter().do(RageHeal())
    assert refusal.value.can_overrule


def test_she_stays_in_her_form_while_the_offer_is_open():
    with pytest.raises(Refusal, match="Answer the Rage-Heal question"):
        garou("L" * 8).do(Shift("lupus"))
