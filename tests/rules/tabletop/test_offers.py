import pytest

from rules.commands import PassTime
from rules.tabletop import TABLETOP
from rules.tabletop.hazards.breath import Submerge
from tests.rules.tabletop.table import TURN, Someone, takes


@pytest.mark.parametrize("staff", [True, False])
@pytest.mark.parametrize(
    ("commands", "declining", "lapses"),
    [
        ([takes(7, "A")], "or failing, means death.", "at the end of turn 4."),
        ([takes(7, "A"), TURN], "or failing, means death.", "at the end of turn 3."),
        ([takes(7, "L")], "or failing, means being unconscious, in Homid.", "end of turn 4."),
        ([takes(7, "B"), TURN], "means staying out, and healing.", "at the end of turn 3."),
        ([Submerge(), PassTime(60)], "a lethal level each turn, and then death.", "unconscious."),
    ],
)
def test_an_offer_says_what_declining_means_and_when_it_lapses(staff, commands, declining, lapses):
    ash = Someone().does(*commands)
    (offer,) = TABLETOP.describe(ash.state, ash.house, staff=staff, round=3).prompts
    assert f"{declining} It lapses " in offer.text
    assert offer.text.endswith(lapses)
