import pytest

from rules.commands import PassTime
from rules.tabletop import TABLETOP
from rules.tabletop.hazards.breath import Submerge
from rules.tabletop.hazards.burning import Expose
from rules.tabletop.hazards.poison import Envenom
from rules.tabletop.silver import TouchSilver
from tests.rules.tabletop.table import TURN, Someone, takes


@pytest.mark.parametrize("staff", [True, False])
@pytest.mark.parametrize(
    ("commands", "declining", "lapses"),
    [
        ([takes(7, "A")], "or failing, means death.", "at the end of turn 4."),
        ([takes(7, "A"), TURN], "or failing, means death.", "at the end of turn 3."),
        ([takes(7, "L")], "or failing, means being unconscious, in Homid form.", "end of turn 4."),
        ([takes(7, "B"), TURN], "means staying unconscious, and healing.", "at the end of turn 3."),
        ([Submerge(), PassTime(60)], "a lethal level each turn, and then death.", "unconscious."),
    ],
)
def test_an_offer_says_what_declining_means_and_when_it_lapses(staff, commands, declining, lapses):
    ash = Someone().does(*commands)
    (offer,) = TABLETOP.describe(ash.state, ash.house, staff=staff, round=3).prompts
    assert f"{declining} The offer expires " in offer.text
    assert offer.text.endswith(lapses)


def offer_to(someone, subject):
    prompts = TABLETOP.describe(someone.state, someone.house, staff=False).prompts
    return next(each.text for each in prompts if each.subject == subject)


@pytest.mark.parametrize(
    ("commands", "cause"),
    [
        ([Submerge(), PassTime(60), *[TURN] * 7], "drowning"),
        ([Submerge(), takes(7, "L")], "drowning"),
        ([Expose(), takes(7, "L")], "fire"),
        ([Envenom("strong"), takes(7, "L")], "poison"),
    ],
)
def test_the_rage_roll_says_what_would_kill_her_once_she_is_down(commands, cause):
    ash = Someone().does(*commands)
    assert f"unconscious, in Homid form, at risk of death by {cause}." in offer_to(ash, "rage")


@pytest.mark.parametrize(("breed", "at_risk"), [("metis", True), ("homid", False)])
def test_silver_threatens_only_one_whose_breed_form_it_burns(breed, at_risk):
    ash = Someone(breed=breed).does(TouchSilver(), takes(7, "L"))
    assert ("death by silver" in offer_to(ash, "rage")) == at_risk


@pytest.mark.parametrize(("marks", "form"), [("AAAAAA", "crinos"), ("BBBBBB", "homid")])
def test_the_waking_roll_promises_no_healing_that_will_not_come(marks, form):
    ash = Someone(marks, form).does(takes(1, "B"), TURN)
    offer, before = offer_to(ash, "waking"), ash.marks
    assert ("healing" in offer, "Declining means staying unconscious." in offer) == (False, True)
    assert ash.does(TURN).marks == before


def test_the_waking_roll_warns_of_drowning():
    ash = Someone().does(Submerge(), takes(7, "B"), TURN)
    assert "at risk of death by drowning" in offer_to(ash, "waking")
