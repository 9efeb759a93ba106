import pytest

from rules import Refusal
from rules.commands import EditSheet, EndFight, LeaveScene
from rules.minds_eye import break_tie
from rules.minds_eye.conditions import IgnorePain, IgnorePenalties, Penalties, penalties
from rules.minds_eye.traits import Refresh, RegainTrait, SpendTrait
from rules.parts.pools import Regain, Spend
from tests.rules.minds_eye.table import garou

WOUNDED = "AAAAAA"


def suffered(someone):
    return penalties(someone.state, someone.house)


def test_bruised_is_one_trait_in_all_and_still_holds_when_wounded():
    assert suffered(garou("AAAAA")) == Penalties(traits_down=1)
    assert suffered(garou(WOUNDED)) == Penalties(traits_down=1, loses_ties=True)


def test_willpower_lifts_both_until_the_round_ends():
    ash = garou(WOUNDED).do(IgnorePain())
    assert (suffered(ash), ash.state.willpower) == (Penalties(), 2)
    assert suffered(ash.rounds(1)).loses_ties


def test_willpower_lifts_the_automatic_loss_only_once_she_is_awake():
    ash = garou("A" * 8).declines()
    with pytest.raises(Refusal, match="cannot wake"):
        ash.do(IgnorePain())
    assert not suffered(ash.wait(600).do(IgnorePain())).loses_challenges


def test_willpower_does_not_stop_dying():
    assert garou("A" * 9).do(IgnorePain()).rounds(2).asked == ["death"]


def test_penalties_can_be_ignored_for_the_scene():
    ash = garou(WOUNDED).do(IgnorePenalties(), EndFight()).rounds(9)
    assert suffered(ash) == Penalties()
    assert suffered(ash.do(LeaveScene(scene_ended=True))).loses_ties


@pytest.mark.parametrize(
    ("first", "second", "winner", "declared"),
    [
        ((WOUNDED, 12), ("", 3), 1, (11, 3)),
        ((WOUNDED, 9), (WOUNDED, 8), 0, (8, 7)),
        (("AAA", 6), ("", 5), None, (5, 5)),
        (("A" * 8, 20), (WOUNDED, 2), 1, (19, 1)),
    ],
)
def test_ties(first, second, winner, declared):
    tie = break_tie(garou(first[0]).state, first[1], garou(second[0]).state, second[1])
    assert (tie.winner, tie.declared) == (winner, declared)


def test_pools_are_spent_regained_and_refreshed():
    ash = garou().do(Spend("rage", 3), Regain("rage"), Spend("willpower"), SpendTrait("Robust"))
    assert (ash.state.rage, ash.state.willpower, ash.state.traits_spent) == (2, 2, ("Robust",))
    assert ash.do(RegainTrait("Robust")).state.traits_spent == ()
    assert (ash.do(Refresh()).state.rage, ash.state.willpower) == (4, 3)


@pytest.mark.parametrize(
    ("command", "reason"),
    [
        (Spend("rage", 5), "Only 4 Rage left"),
        (Regain("willpower"), "Willpower is at 3 of 3"),
        (SpendTrait("Quick"), "No Quick trait left"),
        (IgnorePain(), "no wound penalty"),
    ],
)
def test_pools_refuse_with_the_reason(command, reason):
    with pytest.raises(Refusal, match=reason):
        garou().do(command)


def test_a_pool_raised_past_its_rating_by_ruling_survives_a_refresh():
    assert garou().do(Regain("rage", anyway=True), Refresh()).state.rage == 5


def test_editing_a_rating_keeps_what_was_spent():
    assert garou().do(Spend("rage", 2), EditSheet({"rage": 6})).state.rage == 4
    assert garou().do(Spend("rage", 2), EditSheet({"rage": 1})).state.rage == 0


@pytest.mark.parametrize(
    ("marks", "told"),
    [
        ("B", "1 bashing wound, no penalty"),
        ("AA", "2 aggravated wounds, no penalty"),
        ("LA", "1 lethal and 1 aggravated wounds, no penalty"),
    ],
)
def test_wounds_that_bring_no_penalty_are_still_told(marks, told):
    shown = garou(marks).phone
    assert (shown.headline, shown.summary, shown.meaning) == ("Healthy", told, f"{told}.")
