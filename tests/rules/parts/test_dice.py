from collections import Counter

import pytest

from rules import Refusal
from rules.commands import StartFight
from rules.parts import dice
from rules.tabletop import Hit, Roll
from tests.rules.tabletop.table import TURN, Someone


@pytest.mark.parametrize(
    ("faces", "successes"),
    [([6, 5, 10], 2), ([6, 1, 7], 1), ([6, 1, 1], 0), ([2, 5], 0), ([1, 5], dice.BOTCH), ([], 0)],
)
def test_ones_cancel_and_a_botch_has_no_success_at_all(faces, successes):
    assert dice.count_successes(faces, 6) == successes


def test_the_dice_are_fair():
    counts = Counter(dice.faces("any luck", 20_000))

    assert sorted(counts) == list(range(1, 11))
    assert all(1850 < count < 2150 for count in counts.values())


def test_what_the_app_rolled_is_stored_and_a_larger_pool_keeps_it():
    def rolled(stamina):
        garou = Someone(stamina=stamina).does(Hit(5, "lethal", luck="kept"))
        (note,) = (note for note in garou.notes if note.rule == "rolled")
        faces = [int(face) for face in note.values["faces"].split()]
        assert len(garou.marks) == 5 - max(dice.count_successes(faces, 6), 0)
        return faces

    assert (len(rolled(3)), rolled(4)[:3]) == (3, rolled(3))


def test_an_impossible_roll_is_refused_and_can_be_overruled():
    garou = Someone("LL", stamina=2).does(StartFight(), TURN)

    with pytest.raises(Refusal, match="2 dice at difficulty 8 cannot give 3 successes") as refused:
        garou.does(Roll("regeneration", 3))

    assert refused.value.can_overrule
    assert garou.does(Roll("regeneration", 3, pool=3)).marks == "L"
