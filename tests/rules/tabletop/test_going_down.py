import pytest

from rules import Refusal
from rules.commands import HOUR, EditSheet, JoinScene, LeaveScene, PassTime, StartFight
from rules.parts.fate import RejectDeath
from rules.parts.pools import Spend
from rules.tabletop import TABLETOP
from rules.tabletop.recovery import Heal
from rules.tabletop.remaining_active import GoDown
from rules.tabletop.rulings import RuleOnVampire
from rules.tabletop.spending import SetBlood
from tests.rules.tabletop.table import TURN, Someone, human, rolls, takes, vampire


def test_worse_marks_push_lesser_ones_down():
    garou = Someone("L").does(takes(1, "A"), takes(1, "B"))

    assert (garou.marks, garou.shown.headline, garou.shown.penalty) == ("ALB", "Injured", "−1 die")
    assert "half speed" in garou.shown.meaning


def test_each_level_has_its_dice_penalty():
    penalties = [Someone("L" * count).shown.penalty for count in range(7)]

    assert penalties == ["", "", "−1 die", "−1 die", "−2 dice", "−2 dice", "−5 dice"]


def test_remaining_active_heals_frenzies_scars_and_works_once_a_scene():
    garou = Someone(rage=5).does(JoinScene("a"), takes(7, "A"))
    assert "5 dice at difficulty 8" in garou.shown.prompts[0].text

    garou.does(rolls("rage", 3))
    assert (garou.marks, garou.shown.headline, len(garou.scars)) == ("AAAA", "Wounded", 1)
    assert [held.name for held in garou.conditions] == ["frenzy"]

    garou.does(LeaveScene(), JoinScene("b", moved=True), takes(3, "A"))
    assert (garou.offer, garou.death) == (None, "wounds")

    garou.does(Heal(1), LeaveScene(scene_ended=True), JoinScene("c"), takes(1, "A"))
    assert (bool(garou.offer), garou.conditions) == (True, ())


@pytest.mark.parametrize("ending", [[GoDown()], [rolls("rage", 0)], [TURN, TURN]])
def test_an_aggravated_last_box_kills_unless_she_remains_active(ending):
    garou = Someone().does(takes(7, "A"), *ending[:-1])
    assert not garou.death

    garou.does(ending[-1])
    assert (garou.death, garou.scars, garou.conditions) == ("wounds", [], ())


def test_bashing_knocks_her_out_in_her_form():
    garou = Someone("BBBBBB").does(takes(1, "B"))

    assert (garou.unconscious, garou.form, garou.offer) == (True, "crinos", None)
    assert "Waking roll: 3 dice at difficulty 11." in garou.shown.reminders


def test_each_turn_after_the_first_she_heals_or_tries_to_wake():
    garou = Someone().does(StartFight(), takes(7, "B"))
    with pytest.raises(Refusal, match="at least one turn"):
        garou.does(rolls("waking", 1))

    garou.does(TURN, rolls("waking", 0), TURN)
    assert (garou.marks, garou.unconscious) == ("BBBBBB", True)
    assert "difficulty 9" in garou.does(TURN).shown.prompts[0].text
    assert not garou.does(rolls("waking", 1)).unconscious
    assert not Someone().does(takes(7, "B"), *[TURN] * 7).unconscious


def test_bashing_upgrades_to_lethal_and_she_reverts_for_eight_hours():
    garou = Someone().does(takes(7, "B"), takes(7, "B"))
    assert (garou.marks, bool(garou.offer), garou.form) == ("LLLLLLL", True, "crinos")

    shown = TABLETOP.describe(garou.does(GoDown()).state, TABLETOP.house_type(), staff=False)
    assert "With rest, these clear: Incapacitated in 8 hours." in shown.reminders

    garou.does(PassTime(8 * HOUR - 1))
    assert (garou.marks, garou.form, garou.death) == ("LLLLLLL", "homid", "")
    assert (garou.does(PassTime(1)).marks, garou.unconscious) == ("LLLLLL", False)


@pytest.mark.parametrize(
    ("sheet", "before", "blow", "after", "death"),
    [
        ({}, "BBBBBBB", (1, "B"), "LBBBBBB", ""),
        ({}, "BBBBBBB", (1, "L"), "BBBBBBB", "wounds"),
        ({"house": {"replaces_bashing": True}}, "BBBBBBB", (1, "A"), "ABBBBBB", ""),
        ({}, "LLLLLLL", (1, "B"), "LLLLLLL", "wounds"),
        ({"house": {"only_heavy_bashing_kills": True}}, "LLLLLLL", (1, "B"), "LLLLLLL", ""),
        ({"house": {"only_heavy_bashing_kills": True}}, "LLLLLLL", (2, "B"), "LLLLLLL", "wounds"),
        ({}, "LLLLLL", (1, "A"), "ALLLLLL", ""),
        ({"house": {"aggravated_fills": True}}, "LLLLLL", (1, "A"), "ALLLLLL", "wounds"),
        ({"kind": "human"}, "BBBBBBB", (2, "A"), "LLBBBBB", ""),
        ({"kind": "human"}, "LLLLLLL", (1, "B"), "LLLLLLL", "wounds"),
        ({"kind": "human"}, "AAAAAA", (1, "A"), "AAAAAAA", ""),
        ({"kind": "vampire"}, "BBBBBBB", (1, "B"), "LBBBBBB", ""),
        ({"kind": "vampire"}, "BBBBBBB", (1, "A"), "BBBBBBB", "final_death"),
        ({"kind": "vampire"}, "AAAAAA", (1, "A"), "AAAAAAA", ""),
    ],
)
def test_one_more_blow_at_incapacitated_with_no_rage(sheet, before, blow, after, death):
    someone = Someone(before, rage=0, **sheet).does(takes(*blow))

    assert (someone.marks, someone.death) == (after, death)


def test_a_rage_success_cancels_the_death_that_the_blow_would_bring():
    garou = Someone().does(takes(9, "L"))
    assert "2 past the track" in garou.working

    garou.does(rolls("rage", 1), TURN, TURN)
    assert (garou.death, garou.unconscious) == ("", False)


def test_healing_withdraws_a_death_and_a_rejected_one_holds():
    assert not human().does(takes(8, "L"), Heal(1)).death
    assert not human().does(takes(8, "L"), RejectDeath(), PassTime(999 * HOUR)).death
    assert vampire().does(takes(8, "A"), Heal(1)).death == "final_death"


def test_the_storyteller_says_whether_lethal_damage_destroys_a_vampire():
    kindred = vampire().does(takes(8, "L"))

    assert (kindred.death, len(kindred.shown.prompts)) == ("", 1)
    assert kindred.does(RuleOnVampire("destroyed")).death == "final_death"


def test_with_no_blood_she_enters_torpor_and_one_aggravated_level_is_final():
    kindred = vampire().does(SetBlood(1), takes(7, "L"))
    assert not kindred.torpor

    assert kindred.does(Spend("blood"), Heal(3), PassTime(999 * HOUR)).shown.headline == "Torpor"
    assert (kindred.marks, kindred.does(takes(1, "A")).death) == ("LLLL", "final_death")


def test_a_merit_adds_a_bruised_level_and_losing_it_slides_the_marks():
    garou = Someone(extra_levels=1).does(takes(2, "B"))
    assert garou.shown.headline == "Bruised"

    assert garou.does(takes(6, "B"), EditSheet({"extra_levels": 0})).marks == "LBBBBBB"
