"""Someone who is down or held does nothing to anyone else."""

import pytest

from rules.hit_points import HIT_POINTS, Hit, grapple, knockout
from rules.hit_points.rulings import SetHP
from rules.parts.conditions import AddCondition
from rules.parts.fate import ConfirmDeath, ProposeDeath, RejectDeath
from tests.rules.hit_points.table import USUAL, after, someone

BRUTE, WEAKLING = someone(level=5, type="physical"), someone()
HELPLESS = {
    "unconscious": after(BRUTE, knockout.Knockout("out")),
    "grappled": after(BRUTE, AddCondition("grappled")),
    "down": after(BRUTE, ProposeDeath()),
}


def verdict(helper, target, *others):
    return helper.answer([("Marta", target, {}), *(("Ash", each, {}) for each in others)], None)


@pytest.mark.parametrize("helper", [grapple.HELPER, knockout.HELPER])
@pytest.mark.parametrize("why", HELPLESS)
def test_she_neither_grapples_nor_knocks_out(helper, why):
    assert verdict(helper, WEAKLING, BRUTE).buttons
    refused = verdict(helper, WEAKLING, HELPLESS[why])
    assert (refused.buttons, f"Ash is {why}, and cannot" in refused.text) == ((), True)


@pytest.mark.parametrize("why", HELPLESS)
def test_she_is_not_told_that_she_may_try_a_knockout(why):
    def told(state):
        return "knockout" in " ".join(HIT_POINTS.describe(state, USUAL, staff=True).reminders)

    assert (told(BRUTE), told(HELPLESS[why])) == (True, False)


def test_held_she_adds_nothing_to_an_attack_but_still_resists_one():
    assert verdict(grapple.HELPER, BRUTE, WEAKLING, HELPLESS["grappled"]).text.startswith(
        "2 against 7: thrown off"
    )
    assert verdict(grapple.HELPER, HELPLESS["grappled"], WEAKLING).text.startswith("2 against 7")


def test_nobody_knocks_out_the_dead():
    assert not verdict(knockout.HELPER, after(HELPLESS["down"], ConfirmDeath()), BRUTE).buttons


def test_a_survivor_whose_hp_is_set_lower_is_hurt_again():
    healed = after(someone(), Hit(10, "non_lethal"), RejectDeath(), SetHP(5))
    assert after(healed, SetHP(-5)).fate.proposed == "wounds"
