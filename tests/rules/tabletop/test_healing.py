import pytest

from rules.commands import DAY, HOUR, EndFight, PassTime, StartFight
from rules.tabletop.clock import Downtime
from rules.tabletop.recovery import GiveCare, Sleep
from rules.tabletop.regeneration import Rest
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
