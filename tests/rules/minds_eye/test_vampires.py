import re

import pytest

from rules import Refusal
from rules.commands import DAY, EditSheet, EndFight, EndNight, JoinScene, LeaveScene
from rules.minds_eye import MINDS_EYE, ConfirmDeath, Deathblow, Heal, House, RejectDeath
from rules.minds_eye.armor import WearArmor
from rules.minds_eye.conditions import Frenzy
from rules.minds_eye.downtime import Downtime
from rules.minds_eye.extra_levels import AddLevels, EndLevels
from rules.minds_eye.gifts import UseGift
from rules.minds_eye.paper import FromPaper
from rules.minds_eye.rulings import AddCondition
from rules.minds_eye.track import STANDARD_TRACK
from rules.minds_eye.vampire.celerity import UseCelerity
from rules.minds_eye.vampire.healing import HealWithBlood
from rules.parts.conditions import EndCondition
from rules.parts.pools import Spend
from rules.parts.turns import LineUp
from rules.wod.marks import SetTrack
from tests.rules.minds_eye.table import garou, other, vampire

AGGRAVATED = HealWithBlood(aggravated=True)


def blood(fighter):
    return next((pool.left, pool.full) for pool in fighter.phone.pools if pool.key == "blood")


def test_she_hears_of_final_death_from_the_storyteller():
    her = vampire("L" * 9).hit("A")
    assert her.phone.headline == "Speak to a storyteller"
    assert her.do(ConfirmDeath()).phone.headline == "Final Death"


@pytest.mark.parametrize(
    ("generation", "held", "a_round"),
    [
        *[(15, 10, 1), (13, 10, 1), (12, 11, 1), (11, 12, 1), (10, 13, 1), (9, 14, 2)],
        *[(8, 15, 3), (7, 20, 5), (6, 30, 6), (5, 40, 8), (4, 50, 10)],
    ],
)
def test_a_generation_gives_blood_and_its_limit(generation, held, a_round):
    her = vampire(generation=generation).do(Spend("blood", a_round))
    assert blood(her) == (held - a_round, held)
    with pytest.raises(Refusal, match=r"at most \d+ Blood in one round"):
        her.do(Spend("blood"))


def test_a_sheets_own_figures_win_and_with_none_blood_is_untracked():
    assert blood(vampire(blood=20, blood_a_round=4).do(Spend("blood", 4))) == (16, 20)
    assert blood(vampire(generation=None).do(Spend("blood", 30))) == (None, None)


def test_the_limit_holds_only_in_a_fight():
    assert vampire("LLL", in_fight=False).do(*[HealWithBlood()] * 3).marks == ""
    assert vampire("LL").do(HealWithBlood(), EndFight(), HealWithBlood()).marks == ""


@pytest.mark.parametrize(
    ("levels", "armor", "marks"),
    [("BBBB", 0, "BB"), ("BBBBB", 1, "BB"), ("BBB", 2, "B"), ("BB", 2, ""), ("LBBB", 0, "LB")],
)
def test_bashing_is_halved_after_armor(levels, armor, marks):
    her = vampire().do(*[WearArmor("clothing", armor)] * bool(armor))
    assert her.hit(levels).marks == marks


def test_halving_can_be_switched_off():
    assert vampire(house={"vampires_halve_bashing": False}).hit("BBB").marks == "BBB"


@pytest.mark.parametrize(
    ("before", "after"), [("BBL", "BB"), ("BLB", "L"), ("LB", "L"), ("LBBBA", "LBA"), ("LA", "A")]
)
def test_one_blood_heals_whichever_kind_is_lower(before, after):
    assert vampire(before).do(HealWithBlood()).marks == after


def test_aggravated_heals_for_three_blood_and_a_willpower_once_a_day_out_of_a_fight():
    with pytest.raises(Refusal, match="in a fight"):
        vampire("A", generation=8).do(AGGRAVATED)
    her = vampire("AAA", in_fight=False).do(AGGRAVATED)
    assert (her.marks, blood(her), her.state.willpower) == ("AA", (8, 11), 2)
    with pytest.raises(Refusal, match="a day"):
        her.wait(DAY - 1).do(AGGRAVATED)
    assert her.wait(1).do(AGGRAVATED, EndNight(), AGGRAVATED).marks == ""


def test_she_heals_while_incapacitated_but_not_in_torpor():
    her = vampire("L" * 8).do(HealWithBlood())
    assert (her.state.level, her.state.unconscious) == ("Wounded", False)
    with pytest.raises(Refusal, match="in torpor cannot spend"):
        vampire("L" * 9).do(HealWithBlood())


def test_past_incapacitated_bashing_turns_lethal_and_then_does_nothing():
    her = vampire("LBLBLLLL").hit("A")
    assert (her.marks, her.asked) == ("LLLBLLLL", [])
    assert her.hit("B").hit("B").marks == "L" * 8


def test_only_a_ruling_ends_torpor():
    her = vampire("L" * 9).do(Heal(9, "Mother’s Touch")).wait(30 * DAY)
    assert (her.marks, her.phone.headline) == ("", "Torpor")
    assert her.do(EndCondition("torpor")).phone.headline == "Healthy"
    roused = vampire("L" * 9).do(EndCondition("torpor"))
    assert (roused.marks, roused.state.unconscious) == ("L" * 8, False)
    assert roused.hit("L").state.torpor
    assert not vampire("L" * 9).do(SetTrack("LL")).state.unconscious


def test_she_has_no_rage_heal_regeneration_scar_dying_clock_or_extra_damage():
    her = vampire(rage=5, regenerates=True, human_biology=True).hit("L" * 8, silver=True)
    her.rounds(3).do(EndFight()).rounds(5)
    assert (her.marks, her.asked, her.scars, her.state.dying) == ("L" * 8, [], [], None)


def test_a_stake_stops_her_acting_and_spending_blood():
    her = vampire("L", house={"turns": True}).do(LineUp(), AddCondition("stake"))
    assert her.turn.hindrance == "staked"
    for command in (HealWithBlood(), Spend("blood"), UseCelerity(), UseGift("Awe")):
        with pytest.raises(Refusal, match=r"(?i)staked"):
            her.do(command)
    assert her.do(LeaveScene(scene_ended=True)).state.has("staked")


def test_sunlight_holds_the_wall_clock_and_ends_with_the_scene():
    her = vampire(in_fight=False).do(WearArmor("barrier", 5), AddCondition("sunlight"))
    assert MINDS_EYE.time.holds_clock(her.state)
    her.rounds().do(LeaveScene(scene_ended=True), Downtime(7 * DAY))
    assert her.marks == "AAA"


def test_sunlight_leads_her_tags_since_it_will_destroy_her():
    her = vampire().do(AddCondition("frenzy"), AddCondition("staked"), AddCondition("sunlight"))
    assert her.board.tags[0].text == "in sunlight"


def test_sunlight_is_only_a_word_to_anyone_else():
    her = other().do(AddCondition("sunlight")).rounds(3)
    assert (her.marks, her.phone.meaning) == ("", "No wounds.")
    assert her.do(EndCondition("sunlight")).state.conditions == ()


def test_sunlight_burns_on_after_a_death_is_rejected():
    her = vampire("A" * 8).do(AddCondition("sunlight")).rounds().do(RejectDeath())
    assert her.rounds().asked == ["death"]


def test_a_deathblow_needs_torpor():
    with pytest.raises(Refusal, match="needs a target who is in torpor"):
        vampire("L" * 8).do(Deathblow())
    assert vampire("L" * 9).do(Deathblow()).asked == ["death"]


def test_a_minor_vampire_meets_final_death_unasked():
    assert vampire("L" * 8, minor=True).hit("A").state.dead


@pytest.mark.parametrize(
    "written",
    [STANDARD_TRACK, STANDARD_TRACK[:-2], (*STANDARD_TRACK[:-1], "torpor", "Final Death")],
)
def test_any_track_ends_in_incapacitated_and_torpor(written):
    assert vampire(track=written).state.boxes == (*STANDARD_TRACK[:-1], "Torpor")


def test_marks_that_slide_land_by_her_rules():
    her = vampire().do(AddLevels("Mettle", 1)).hit("L" * 8).hit("B").do(EndLevels("Mettle"))
    assert (her.marks, her.state.torpor) == ("L" * 8, False)


def test_becoming_a_vampire_keeps_the_marks_and_drops_what_she_cannot_have():
    dying = garou("L" * 9).do(EditSheet({"kind": "vampire"}))
    assert (dying.marks, dying.board.headline, dying.asked) == ("L" * 9, "Torpor", [])
    assert dying.do(EndFight()).rounds(4).scars == []
    assert other("LBA").do(EditSheet({"kind": "vampire"})).marks == "LBA"


def test_paper_and_downtime():
    her = vampire().do(FromPaper("L" * 9, blood_spent=4))
    assert (her.state.torpor, blood(her)) == (True, (7, 11))
    her.do(FromPaper("LL"), Downtime(DAY, pools=True))
    assert (her.state.torpor, blood(her)) == (False, (7, 11))
    assert blood(her.do(Downtime(DAY, fed=True))) == (11, 11)


def test_her_rules_in_words_and_her_controls_name_nothing_of_a_garous():
    house = House(turns=True)
    her = vampire("LL", house={"turns": True}, trait_count=5).do(JoinScene("a", True), Frenzy(True))
    topics = [each for each in MINDS_EYE.topics(house) if each.suits(her.state)]
    hers = [each for each in MINDS_EYE.actions(her.state, house) if each.group]
    words = [her.working, *(f"{each.group} {each.label}" for each in hers)]
    words += [line for each in topics for line in (each.title, *each.paragraphs)]
    words += [
        each.label for each in (*her.board.board_buttons, *her.phone.buttons, *her.phone.pools)
    ]
    assert re.findall(r"(?i)rage|gnosis|gift|garou|shift|fox|berserk|scar\b", " ".join(words)) == []
    assert all(any(each in topic.subjects for topic in topics) for each in her.phone.subjects)


def test_one_who_never_scars_still_asks_her_questions():
    boss = garou("A" * 8, never_scars=True)
    assert boss.asked == ["rage_heal"]
    boss.declines().hit("A").do(Heal(1, "Care"), EndFight()).rounds(4)
    assert (boss.scars, boss.asked) == ([], [])
