"""A chronicle that starts from Laws of the Wild Revised."""

from rules.commands import EndFight
from rules.minds_eye import MINDS_EYE, Heal, House, RageHeal
from rules.minds_eye.house import BY_THE_BOOK
from tests.rules.minds_eye.table import garou


def by_the_book(marks, **sheet):
    return garou(marks, house=vars(BY_THE_BOOK), **sheet)


def test_it_sets_six_switches():
    usual = vars(House())
    assert {name: value for name, value in vars(BY_THE_BOOK).items() if value != usual[name]} == {
        "basis": "book",
        "rage_heals": 1,
        "rage_heal_costs": "test",
        "rage_heal_leaves": "wounded",
        "frenzy_after": "always",
        "scar_chops": False,
        "wounded_bid_two": True,
    }
    assert MINDS_EYE.basis_of(House(basis="book", rage_heals=5)) == BY_THE_BOOK


def test_a_rage_heal_needs_a_test_against_8_and_no_stamina_trait():
    ash = by_the_book("L" * 8, form="homid", physical_traits=("Quick",))
    assert "Rage test against 8" in ash.phone.prompts[0].text
    assert ash.do(RageHeal(test="won")).state.traits_spent == ()


def test_if_it_is_lost_she_falls_with_the_rage_and_her_one_attempt_spent():
    ash = by_the_book("A" * 8).do(RageHeal(test="lost"))
    assert (ash.marks, ash.state.unconscious, ash.state.form) == ("A" * 8, True, "homid")
    assert (ash.state.rage, ash.scars, ash.state.has("frenzy")) == (3, [], False)
    assert "limit of 1 Rage-Heal a scene" in ash.hit("A").working


def test_it_leaves_extra_healthy_boxes_marked_too():
    assert by_the_book("L" * 10, extra_healthy=1).do(RageHeal(test="won")).marks == "L" * 7


def test_a_fights_scar_has_no_chop_either():
    ash = by_the_book("A" * 9).declines().do(Heal(2, "Gift"), EndFight())
    assert (ash.scars, ash.asked) == ([("mortally_wounded", "ungraded")], [])


def test_a_wounded_challenger_is_told_to_bid_two_traits():
    assert "bid two traits" in by_the_book("A" * 6).phone.meaning
    assert "bid two traits" not in by_the_book("A" * 5).phone.meaning + garou("A" * 6).phone.meaning
