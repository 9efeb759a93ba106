"""The conditions that a storyteller gives."""

import pytest

from rules import Refusal
from rules.commands import EndNight, LeaveScene
from rules.minds_eye.gifts import UseGift
from rules.minds_eye.rulings import AddCondition
from rules.parts.conditions import EndCondition
from tests.rules.minds_eye.table import seven, vampire


@pytest.mark.parametrize(
    ("lasts", "outlives"),
    [({"rounds": 2, "lasting": False}, 1), ({"lasting": False}, 2), ({"lasting": True}, 4)],
)
def test_it_lasts_some_rounds_the_scene_or_until_ended(lasts, outlives):
    ash = seven().do(AddCondition("Blinded", **lasts))
    events = [ash.rounds, ash.rounds, lambda: ash.do(LeaveScene(True)), lambda: ash.do(EndNight())]
    held = [happen().state.has("blinded") for happen in events]
    assert held == [number < outlives for number in range(4)]


def test_it_may_stop_her_acting():
    assert seven().do(AddCondition("bound")).turn.hindrance == ""
    ash = seven().do(AddCondition("bound", stops=True))
    assert (ash.turn.hindrance, "cannot act" in ash.phone.meaning) == ("bound", True)
    with pytest.raises(Refusal, match="bound"):
        ash.do(UseGift("Any"))
    assert ash.do(EndCondition("bound")).turn.hindrance == ""


def test_it_is_no_overruling_keeps_its_whole_name_and_changes_nothing_that_players_see():
    name = "pinned under the fallen roof of the old mill, and choking on its dust"
    ash = seven().do(AddCondition(name, stops=True))
    assert "Overruled" not in ash.working
    assert ([tag.text for tag in ash.board.tags], ash.board.looks) == ([name], "Healthy")


def test_unconscious_for_some_rounds():
    ash = seven().do(AddCondition("unconscious", rounds=2))
    assert [ash.rounds().state.unconscious for _ in range(2)] == [True, False]


def test_that_starts_no_count_for_one_in_torpor():
    her = vampire("L" * 9)
    before = her.state
    assert her.do(AddCondition("unconscious", rounds=2)).state == before


@pytest.mark.parametrize("rounds", [0, 100])
def test_its_rounds_are_within_bounds(rounds):
    with pytest.raises(Refusal, match="Rounds must be from 1 to 99"):
        seven().do(AddCondition("blinded", rounds))
