import pytest

from rules import Refusal
from rules.commands import EndFight, JoinScene, LeaveScene
from rules.minds_eye import ConfirmDeath, Deathblow, Heal, RageHeal, RejectDeath, Shift
from rules.minds_eye.death import DecideLastBox, LastAct
from rules.minds_eye.rulings import ProposeDeath, Revive
from rules.wod.marks import SetTrack
from tests.rules.minds_eye.table import garou, other

GIFT = Heal(1, "Mother’s Touch")


def test_with_the_offer_open_she_keeps_her_form_and_does_not_regenerate():
    ash = garou("L" * 8).rounds(1)
    assert (ash.marks, ash.state.form, ash.asked) == ("L" * 8, "crinos", ["rage_heal"])


def test_the_offer_lapses_at_the_end_of_the_next_round():
    ash = garou("L" * 8).rounds(2)
    assert (ash.marks, ash.state.form, ash.asked) == ("L" * 8, "homid", [])
    assert ash.state.unconscious


def test_a_metis_regenerates_out_of_the_offer_at_no_cost():
    cinder = garou("L" * 8, breed="metis").rounds(1)
    assert (cinder.marks, cinder.asked, cinder.state.rage) == ("L" * 7, [], 4)


def test_marking_mortally_wounded_renews_the_one_offer():
    ash = garou("L" * 8).rounds(1).hit("L").rounds(1)
    assert ash.asked == ["rage_heal"]


def test_she_is_offered_again_on_marking_mortally_wounded():
    ash = garou("L" * 8).declines().hit("L")
    assert ash.asked == ["rage_heal"]
    assert not ash.do(RageHeal()).state.unconscious


def test_she_wakes_after_ten_minutes_and_still_loses_every_challenge():
    ash = garou("L" * 8).declines().wait(599)
    assert ash.state.unconscious
    assert (ash.wait(1).state.unconscious, ash.board.penalty) == (False, "loses all")


def test_the_unconscious_cannot_shift():
    with pytest.raises(Refusal, match="unconscious character stays in breed form"):
        garou("L" * 8).declines().do(Shift("crinos"))


def test_death_is_proposed_at_the_end_of_the_next_round():
    ash = garou("L" * 9).declines().rounds(1)
    assert (ash.state.form, ash.asked) == ("homid", [])
    assert (ash.rounds(1).asked, ash.state.dead) == (["death"], False)


def test_an_unanswered_offer_lapses_and_death_is_proposed_in_the_same_round():
    assert garou("L" * 9).rounds(2).asked == ["death"]


@pytest.mark.parametrize("change", [EndFight(), JoinScene("caern", moved=True)])
def test_the_dying_clock_outlasts_the_fight_and_a_move(change):
    assert garou("L" * 9).declines().rounds(1).do(change).rounds(1).asked == ["death"]


def test_open_questions_outlast_the_scene():
    assert garou("L" * 9).do(LeaveScene(scene_ended=True)).asked == ["rage_heal"]


def test_healing_out_of_the_box_stops_the_dying():
    ash = garou("L" * 9).declines().rounds(1).do(GIFT).rounds(5)
    assert (ash.asked, ash.state.unconscious) == ([], True)


def test_a_proposed_death_stops_her_clocks():
    cinder = garou("L" * 9, breed="metis").do(Deathblow())
    assert cinder.state == cinder.wait(5 * 86400).state
    assert cinder.marks == "L" * 9


def test_healing_withdraws_a_death_from_wounds_but_not_from_a_deathblow():
    assert garou("L" * 9).rounds(2).do(GIFT).asked == []
    assert garou("L" * 9).do(Deathblow(), Heal(9, "Gift")).asked == ["death"]


def test_her_player_is_only_told_to_speak_to_a_storyteller():
    phone = garou("L" * 9).rounds(2).phone
    assert (phone.headline, phone.meaning) == ("Speak to a storyteller", "")
    assert (phone.prompts, phone.tags) == ((), ())


def test_a_rejected_death_leaves_her_stable_until_she_is_hurt_again():
    ash = garou("L" * 9).rounds(2).do(RejectDeath()).wait(3600)
    assert (ash.asked, ash.state.unconscious) == ([], True)
    assert ash.hit("B").rounds(2).asked == ["death"]


def test_after_ten_minutes_she_wakes_as_soon_as_mortally_wounded_clears():
    ash = garou("L" * 9).rounds(2).do(RejectDeath()).wait(3600).do(GIFT)
    assert not ash.state.unconscious


def test_a_deathblow_needs_a_mortally_wounded_target():
    for marks in ("L" * 6, "L" * 8):
        with pytest.raises(Refusal, match="Not Mortally Wounded"):
            garou(marks).do(Deathblow())


def test_house_rule_a_deathblow_on_the_incapacitated():
    ash = garou("L" * 8, house={"deathblow_needs": "incapacitated"}).do(Deathblow())
    assert ash.asked == ["death"]
    assert ash.hit("L").asked == ["death"]


def test_a_deathblow_closes_the_offer_unless_interfered_with():
    assert garou("L" * 9).do(Deathblow(interfered=True)).asked == ["rage_heal"]
    assert garou("L" * 9).do(Deathblow()).asked == ["death"]


def test_one_willpower_buys_a_last_act():
    ash = garou("L" * 9).do(Deathblow(), ConfirmDeath(), LastAct("Holds the bridge"))
    assert (ash.state.dead, ash.state.willpower, ash.asked) == (True, 2, [])
    assert "Holds the bridge" in ash.working
    assert garou("L" * 9, willpower=0).do(Deathblow(), ConfirmDeath()).asked == []


def test_the_dead_gain_no_scar_until_revived():
    ash = garou("L" * 9).do(Deathblow(), ConfirmDeath(), EndFight())
    assert ash.scars == []
    with pytest.raises(Refusal, match="This character is already dead"):
        ash.hit("L")
    assert ash.do(Revive()).scars == [("mortally_wounded", "owed")]


def test_a_storyteller_can_kill_and_set_the_track():
    assert garou().do(ProposeDeath()).asked == ["death"]
    assert garou("L" * 9).do(SetTrack("b l a")).marks == "BLA"
    with pytest.raises(Refusal, match="“X” is not a mark"):
        garou().do(SetTrack("LX"))


def test_the_storyteller_decides_what_the_last_box_of_another_creature_means():
    spirit = other("LL", track=["Whole", "Frayed", "Dissipated"]).hit("LL")
    assert (spirit.marks, spirit.asked, spirit.board.penalty) == ("LLL", ["last_box"], "")
    assert spirit.do(DecideLastBox("out")).state.has("out of action")
    assert not spirit.do(GIFT).state.has("out of action")


def test_standard_level_names_carry_their_penalties_on_any_track():
    vampire = other(track=["Healthy", "Wounded", "Incapacitated", "Torpor"]).hit("LL")
    assert vampire.board.penalty == "loses ties"
    assert (vampire.hit("LL").rounds(3).asked, vampire.state.unconscious) == (["last_box"], True)


def test_a_minor_npc_asks_nothing_gains_no_scar_and_dies_unconfirmed():
    assert other(minor=True).hit("L" * 9).state.dead
    dancer = garou("L" * 9, minor=True)
    assert (dancer.asked, dancer.state.dead) == ([], False)
    assert dancer.rounds(2).state.dead
    survivor = garou("L" * 8, minor=True).do(EndFight()).rounds(4)
    assert (survivor.asked, survivor.scars) == ([], [])


def test_the_end_of_a_round_warns_of_the_dying():
    assert "must be healed this round" in garou("L" * 9).declines().rounds(1).working


def test_a_second_fall_does_not_restart_the_ten_minutes():
    ash = garou("L" * 8).declines().wait(540).hit("L").declines().do(GIFT)
    assert not ash.wait(60).state.unconscious


def test_another_creature_with_a_full_track_is_asked_about_again_when_hurt():
    assert other("L" * 9).do(DecideLastBox("dies"), RejectDeath()).hit("A").asked == ["last_box"]


def test_it_does_not_regenerate_away_from_the_storytellers_decision():
    fomor = other("L" * 9, regenerates=True).rounds(2)
    assert fomor.asked == ["last_box"]
    assert fomor.do(DecideLastBox("out")).rounds(2).marks == "L" * 9
    assert (
        other("L" * 9, regenerates=True).do(DecideLastBox("fights_on")).rounds(1).marks == "L" * 8
    )


def test_healed_off_the_last_box_into_mortally_wounded_it_is_dying():
    mummy = other("LLL", track=["Incapacitated", "Mortally Wounded", "Dead"]).do(GIFT)
    assert mummy.rounds(2).asked == ["death"]
