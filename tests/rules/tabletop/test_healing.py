import pytest

from rules.commands import DAY, HOUR, EndFight, PassTime, StartFight
from rules.parts.stress import Strain
from rules.tabletop.clock import Downtime
from rules.tabletop.hazards.breath import Submerge
from rules.tabletop.hazards.disease import Infect
from rules.tabletop.hazards.drugs import TakeDrug
from rules.tabletop.recovery import GiveCare, Sleep
from rules.tabletop.regeneration import Rest
from rules.wod.garou import Shift
from tests.rules.tabletop.table import TURN, Someone, days, human, rolls, takes


def test_a_level_each_turn_and_an_aggravated_one_each_day():
    garou = Someone("ALB")

    assert [garou.does(step).marks for step in (TURN, TURN, TURN, days(1))] == ["AL", "A", "A", ""]
    assert Someone("A").does(Downtime(DAY, rest=False)).marks == "A"


@pytest.mark.parametrize(("successes", "marks"), [(2, "L"), (0, "LL")])
def test_in_a_fight_it_takes_a_stamina_roll(successes, marks):
    garou = Someone("LL").does(StartFight(), TURN)

    assert (garou.marks, str(garou.owed[0])) == ("LL", "2 dice at difficulty 8")
    assert garou.does(rolls("regeneration", successes)).marks == marks


@pytest.mark.parametrize("rest", [Rest(), PassTime(600 - 3)])
def test_a_botch_stops_regeneration_until_she_rests(rest):
    garou = Someone("LL").does(StartFight(), TURN, rolls("regeneration", "botch"), TURN)

    assert (garou.does(EndFight(), TURN).marks, garou.owed) == ("LL", ())
    assert garou.does(rest, TURN).marks == "L"


def test_a_metis_regenerates_in_every_form_even_when_down():
    assert Someone("LL", "homid", breed="metis").does(TURN).marks == "L"
    assert not Someone(breed="metis", rage=0).does(takes(7, "L"), TURN).unconscious


def test_breed_form_heals_as_a_human_but_never_worsens_and_sleep_heals_a_level_a_day():
    assert Someone("LLL", "homid").does(days(7)).marks == "LL"
    assert Someone("LLLLL", "homid").does(days(30)).marks == "LLLLL"
    assert Someone("LLLLL", "homid").does(Sleep(), days(2)).marks == "LLL"


def test_a_human_heals_one_level_at_a_time_and_the_forecast_says_when():
    mortal = human().does(takes(3, "L"))
    assert mortal.shown.reminders[0].endswith(
        "Injured in 7 days; Hurt in 10 days; Bruised in 11 days."
    )

    assert [mortal.does(days(n)).marks for n in (6, 1, 3, 1)] == ["LLL", "LL", "L", ""]


def test_bashing_needs_treatment_from_mauled_on():
    assert human("BBBB").does(PassTime(4 * HOUR)).marks == ""
    assert human("BBBBB").does(days(9)).marks == "BBBBB"

    beaten = human().does(takes(7, "B"), GiveCare("treated"))
    assert beaten.does(PassTime(25 * HOUR - 1)).marks == "B"
    assert beaten.does(PassTime(1)).marks == ""


def test_an_untreated_wound_worsens_each_day():
    mortal = human().does(takes(4, "L"), days(3))

    assert (mortal.marks, mortal.death) == ("LLLLLLL", "")
    assert mortal.does(days(1)).death == "wounds"


def test_crippled_needs_constant_care():
    mortal = human().does(takes(7, "A"), GiveCare("treated"), days(400))
    assert mortal.marks == "AAAAAAA"

    assert mortal.does(GiveCare("constant")).shown.whole_in == (150 + 90 + 60 + 30 + 11) * DAY


def test_a_new_lethal_wound_needs_treating_again():
    assert human().does(takes(4, "L"), GiveCare("treated"), takes(1, "L"), days(1)).marks == "L" * 6


def test_a_passing_bruise_does_not_undo_the_weeks_that_a_wound_has_healed():
    patient = human("LLLL").does(GiveCare("treated"), days(29), takes(1, "B"))
    assert patient.does(days(1)).marks == "LLLL"
    assert patient.does(PassTime(3 * HOUR)).marks == "LLL"
    crinos = Someone("A").does(PassTime(23 * HOUR), takes(1, "B"), TURN)
    assert crinos.does(PassTime(HOUR)).marks == ""


def test_bashing_turned_lethal_needs_treating_again():
    patient = human("LLLBBBB").does(GiveCare("treated"), takes(1, "B"))
    assert (patient.marks, patient.care) == ("LLLLBBB", "untreated")


def test_a_disease_holds_back_only_its_own_levels():
    patient = human().does(Infect("severe", 1, days=14), takes(2, "B"))
    assert patient.does(PassTime(2 * HOUR)).marks == "L"
    assert patient.does(days(13)).marks == "L"
    assert patient.does(days(2)).marks == ""


@pytest.mark.parametrize("cause", [Strain(), Submerge(exerting=True)])
def test_stress_outside_a_fight_makes_regeneration_a_roll(cause):
    crinos = Someone("LLL").does(cause, TURN)
    assert crinos.marks == "LLL"
    assert crinos.does(rolls("regeneration", 1)).marks == "LL"


@pytest.mark.parametrize(("awakened", "felt"), [(False, 0), (True, 2)])
def test_only_an_awakened_drug_follows_her_into_crinos(awakened, felt):
    user = Someone(form="homid").does(TakeDrug("marijuana", awakened=awakened))
    assert len(user.does(Shift("crinos")).modifiers) == felt
    assert len(user.does(Shift("homid")).modifiers) == 2
