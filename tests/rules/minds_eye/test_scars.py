import pytest

from rules import Refusal
from rules.commands import EndFight, JoinScene, LeaveScene, StartFight
from rules.minds_eye import MINDS_EYE, Fall, Heal, RageHeal, ScarChop
from rules.minds_eye.paper import FromPaper
from rules.minds_eye.rulings import EndCondition
from rules.parts.fate import ProposeDeath, RejectDeath
from tests.rules.minds_eye.table import garou, kinfolk

GIFT = Heal(1, "Mother’s Touch")


def fallen(**options):
    return garou("LLLLLLLL", **options).declines()


def test_a_gift_in_the_third_round_of_the_aftermath_averts_the_scar():
    ash = fallen().do(EndFight()).rounds(2).do(GIFT).rounds(5)
    assert (ash.marks, ash.state.unconscious, ash.scars) == ("LLLLLLL", False, [])


def test_one_round_later_it_is_too_late():
    assert fallen().do(EndFight()).rounds(3).do(GIFT).scars == [("incapacitated", "owed")]


def test_mundane_healing_does_not_avert_it():
    ash = fallen().do(Heal(1, "Bandage", supernatural=False), EndFight()).rounds(3)
    assert ash.scars == [("incapacitated", "owed")]


def test_no_scar_falls_due_while_the_fight_goes_on():
    assert fallen().rounds(20).scars == []


def test_a_metis_regenerates_out_of_dying_and_owes_one_scar():
    cinder = garou("LLLLLLLLL", breed="metis").declines().rounds(1)
    assert (cinder.state.dying, cinder.state.unconscious) == (None, True)
    assert (cinder.rounds(1).marks, cinder.state.unconscious) == ("LLLLLLL", False)
    assert cinder.do(EndFight()).rounds(3).scars == [("mortally_wounded", "owed")]


def test_house_rule_regeneration_neither_saves_nor_averts():
    house = {"regeneration_saves": False}
    assert garou("L" * 9, breed="metis", house=house).declines().rounds(2).asked == ["death"]
    cinder = fallen(breed="metis", house=house).rounds(1).do(EndFight()).rounds(3)
    assert cinder.scars == [("incapacitated", "owed")]


def test_the_scar_for_surviving_waits_until_she_stops_dying():
    ash = garou("L" * 9).declines().do(EndFight())
    assert ash.scars == []
    assert ash.do(GIFT).rounds(4).scars == [("mortally_wounded", "owed")]


def test_at_most_one_a_fight_and_one_in_each_fight():
    ash = garou("L" * 9).declines().do(Heal(3, "Gift")).hit("LLL").declines().do(Heal(3, "Gift"))
    assert len(ash.do(EndFight()).rounds(3).scars) == 1
    assert len(ash.do(StartFight()).hit("LL").declines().do(EndFight()).rounds(3).scars) == 2


def test_falling_outside_a_fight_is_a_fight_that_has_just_ended():
    ash = fallen(in_fight=False).rounds(2)
    assert ash.scars == []
    assert ash.rounds(1).scars == [("incapacitated", "owed")]


def test_a_new_fight_does_not_put_off_the_last_one_s_scar():
    assert fallen().do(EndFight(), StartFight()).rounds(3).scars == [("incapacitated", "owed")]


def test_ending_the_scene_plays_out_the_aftermath():
    assert fallen().do(LeaveScene(scene_ended=True)).scars == [("incapacitated", "owed")]
    assert fallen(breed="metis").do(LeaveScene(scene_ended=True)).scars == []


def test_humans_scar_too():
    assert kinfolk().hit("B" * 8).do(EndFight()).rounds(3).scars == [("incapacitated", "owed")]


@pytest.mark.parametrize(
    ("chop", "grade"), [("won", "superficial"), ("tied", "minor"), ("lost", "major")]
)
def test_the_chop_grades_it(chop, grade):
    ash = fallen().do(EndFight()).rounds(3).do(ScarChop(chop, "fight"))
    assert ash.scars == [("incapacitated", grade)]


def test_a_storyteller_can_waive_it_and_that_goes_on_record():
    ash = fallen().do(EndCondition("scar pending", anyway=True), EndFight()).rounds(3)
    assert (ash.scars, ash.asked) == ([("incapacitated", "waived")], [])


def test_sinking_to_mortally_wounded_again_in_the_aftermath_is_the_same_fight():
    ash = garou("L" * 9).declines().do(EndFight(), GIFT).hit("L").declines().do(GIFT)
    assert ash.rounds(4).scars == [("mortally_wounded", "owed")]


def test_a_fight_on_paper_leaves_its_marks_and_scars_and_asks_nothing():
    ash = garou("L" * 8).do(FromPaper("AAAAAAAAA", rage_spent=3, traits_spent=("robust",), minor=2))
    assert (ash.marks, ash.state.rage, ash.state.traits_spent) == ("A" * 9, 1, ("Robust",))
    assert (ash.rounds(3).asked, ash.scars) == ([], [("paper", "minor")] * 2)
    assert garou("LL").do(FromPaper(willpower_spent=1)).marks == "LL"
    assert garou("LL").do(FromPaper("Unhurt")).marks == ""


def test_paper_that_spends_a_trait_too_often_is_refused_with_a_rule_to_read():
    """She has two, and Glabro one."""
    with pytest.raises(Refusal, match="No Robust trait left") as refused:
        garou("").do(FromPaper(traits_spent=("Robust",) * 4))
    topics = MINDS_EYE.topics(MINDS_EYE.house_type())
    assert [each.title for each in topics if refused.value.subject in each.subjects] == [
        "Rage, Gnosis and Willpower"
    ]


@pytest.mark.parametrize(
    ("answer", "scars"),
    [
        (Fall(), [("incapacitated", "owed")]),
        (Heal(1, "Bandages", supernatural=False), [("incapacitated", "owed")]),
        (GIFT, []),
        (RageHeal(), [("rage_heal", "owed")]),
    ],
)
def test_an_aftermath_that_an_offer_held_past_its_scene_ends_with_that_offer(answer, scars):
    ash = garou("L" * 8).do(LeaveScene(scene_ended=True), answer)
    assert (ash.scars, ash.state.close_calls) == (scars, ())


def test_so_does_one_that_a_proposed_death_held():
    ash = fallen().do(ProposeDeath(), LeaveScene(scene_ended=True), RejectDeath())
    assert ash.scars == [("incapacitated", "owed")]


def test_in_a_new_scene_that_aftermath_runs_by_rounds_again():
    ash = garou("L" * 8).do(LeaveScene(scene_ended=True), JoinScene("caern"), Fall())
    assert ash.rounds(2).do(GIFT).rounds(5).scars == []
