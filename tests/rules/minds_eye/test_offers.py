import pytest

from rules.minds_eye import MINDS_EYE, ConfirmDeath, Deathblow, RageHeal
from tests.rules.minds_eye.table import garou


def on_both_screens(fighter, round=None):
    shown = (
        MINDS_EYE.describe(fighter.state, fighter.house, staff=staff, round=round)
        for staff in (True, False)
    )
    return [each.prompts[0].text for each in shown]


def test_a_rage_heal_offer_says_what_falling_means_and_when_it_expires():
    ash = garou("L" * 8)
    for text in on_both_screens(ash, round=3):
        assert "expires at the end of round 4" in text
        assert "unconscious, in Homid" in text
        assert "death" not in text
    assert all("end of this round" in text for text in on_both_screens(ash.rounds(1)))


@pytest.mark.parametrize(("marks", "healed"), [(8, 6), (9, 7)])
def test_a_rage_heal_offer_leads_with_what_it_heals(marks, healed):
    ash = garou("L" * marks)
    to_staff, to_player = on_both_screens(ash)
    assert to_player.startswith(f"Heal {healed} wounds and keep fighting. It costs 1 Rage")
    assert f"can Rage-Heal {healed} wounds." in to_staff
    assert len(ash.do(RageHeal()).marks) == marks - healed


def test_an_offer_to_the_dying_says_that_death_follows():
    for text in on_both_screens(garou("L" * 9)):
        assert "death unless healed" in text


def test_a_last_act_says_that_it_waits_and_that_declining_is_free():
    ash = garou("L" * 9).do(Deathblow(), ConfirmDeath())
    for text in on_both_screens(ash):
        assert "does not expire" in text
        assert "Declining costs nothing" in text
