import pytest

from rules import Refusal
from rules.classic import CLASSIC, Hit, Roll
from rules.classic.clock import Downtime
from rules.classic.healing import GiveCare, Heal
from rules.classic.state import House
from rules.classic.wounds import BleedOut, LosePoint, TakeScar
from rules.commands import DAY, HOUR, EndRound, PassTime, StartFight
from rules.parts.stress import Strain
from rules.wod.garou import Shift

TURN = EndRound()
HUMAN = CLASSIC.new_state({"kind": "human"})
HOMID = CLASSIC.new_state({})


def after(state, *commands):
    for command in commands:
        state = CLASSIC.apply(state, command, House()).state
    return state


CRINOS = after(HOMID, Shift("crinos"))


def normal(amount):
    return Hit(amount, "normal", soaked=0)


def test_past_incapacitated_a_werewolf_is_critical_for_an_hour_and_owes_a_scar():
    outcome = CLASSIC.apply(after(CRINOS, normal(6)), normal(3), House())
    garou = outcome.state
    assert (garou.critical, garou.form, garou.fate.proposed) == (True, "crinos", "")
    assert [scar.grade for scar in outcome.scars] == [""]
    assert CLASSIC.apply(garou, TakeScar(), House()).scars[0].grade == "battle"
    assert CLASSIC.apply(garou, normal(1), House()).scars == ()

    assert after(garou, PassTime(HOUR - 1)).marks == "N" * 7
    assert after(garou, PassTime(HOUR)).marks == "N" * 6
    assert after(garou, PassTime(HOUR), TURN).marks == "N" * 5


def test_she_stays_out_for_the_hour_even_if_healed():
    healed = after(CRINOS, normal(8), Heal(7))

    assert (healed.unconscious, after(healed, PassTime(HOUR)).unconscious) == (True, False)


def test_a_level_a_turn_with_a_stamina_roll_in_a_fight_and_no_botch():
    assert after(CRINOS, normal(2), TURN).marks == "N"

    fighting = after(CRINOS, StartFight(), normal(2), TURN)
    assert (fighting.marks, str(fighting.owed[0])) == ("NN", "2 dice at difficulty 8")
    assert (
        after(fighting, Roll("regeneration", botch=True), TURN, Roll("regeneration", 1)).marks
        == "N"
    )


def test_breed_form_heals_at_the_human_rate_except_for_a_metis():
    assert [after(HOMID, normal(2), PassTime(n * DAY)).marks for n in (2, 3)] == ["NN", "N"]
    assert after(CLASSIC.new_state({"breed": "metis"}), normal(2), TURN).marks == "N"


def test_aggravated_wounds_are_soaked_unless_silver_and_heal_one_a_day():
    clawed = after(CRINOS, Hit(3, "aggravated", soaked=1))
    assert (clawed.marks, after(clawed, PassTime(DAY)).marks) == ("AA", "A")

    assert after(HOMID, Hit(2, "normal", silver=True)).marks == "AA"
    with pytest.raises(Refusal, match="Silver cannot be soaked"):
        after(CRINOS, Hit(2, "normal", silver=True, soaked=1))


def test_a_mauled_human_is_whole_after_131_days_of_care():
    mauled = after(HUMAN, normal(5))

    assert after(mauled, PassTime(200 * DAY)).marks == "NNNNN"
    assert [after(mauled, GiveCare(), PassTime(n * DAY)).marks for n in (130, 131)] == ["N", ""]


def test_crippled_costs_a_human_an_attribute_point():
    assert not after(HUMAN, normal(5)).points_owed
    assert after(HUMAN, normal(6), LosePoint("stamina")).stamina == 1


def test_an_incapacitated_human_heals_by_ruling_and_dies_of_one_more_level_or_of_bleeding():
    down = after(HUMAN, normal(7), GiveCare(), PassTime(999 * DAY))

    assert (down.marks, after(down, Heal(1)).unconscious) == ("N" * 7, False)
    assert after(down, normal(1)).fate.proposed == "wounds"
    assert after(down, BleedOut()).fate.proposed == "bled"


def test_no_dice_penalty_is_shown():
    shown = CLASSIC.describe(after(CRINOS, normal(6)), House(), staff=True)

    assert (shown.headline, shown.penalty, {level.penalty for level in shown.levels}) == (
        "Crippled", "", {""},
    )  # fmt: skip


def test_in_breed_form_a_lighter_blow_keeps_her_down_no_longer_than_a_critical_one():
    assert after(HOMID, normal(7), PassTime(HOUR)).marks == "N" * 6


def test_under_stress_regeneration_waits_for_a_roll():
    assert after(CRINOS, normal(2), Strain(), TURN).marks == "NN"
    assert after(CRINOS, normal(2), Strain(), Strain(False), TURN).marks == "N"


def test_one_downtimes_medical_attention_does_not_reach_the_next():
    # Crippled takes 90 days, of which the first downtime gives 40.
    tended = after(HUMAN, normal(6), Downtime(40 * DAY, care=True))
    assert after(tended, Downtime(60 * DAY, care=False)).marks == "N" * 6
    assert after(tended, PassTime(60 * DAY)).marks == "N" * 6
    assert after(tended, Downtime(50 * DAY, care=True)).marks == "N" * 5


def test_care_given_in_play_lasts_until_a_downtime_goes_without():
    tended = after(HUMAN, normal(2), GiveCare())
    assert after(tended, Downtime(DAY, care=True), PassTime(2 * DAY)).marks == "N"
    assert after(tended, Downtime(60 * DAY, care=False)).marks == "NN"
