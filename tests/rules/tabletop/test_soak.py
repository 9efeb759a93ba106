import pytest

from rules import Refusal
from rules.commands import DAY, PassTime
from rules.tabletop import Hit
from rules.tabletop.silver import CarrySilver, PackSilver, TouchSilver
from tests.rules.tabletop.table import KINDS, TURN, Someone, rolls, takes


@pytest.mark.parametrize(
    ("sheet", "pools"),
    [
        ({}, [3, 3, 3]),
        ({"form": "homid"}, [3, 0, 0]),
        ({"breed": "lupus", "form": "lupus"}, [3, 0, 0]),
        ({"breed": "metis"}, [3, 3, 3]),
        ({"kind": "human"}, [3, 0, 0]),
        ({"kind": "human", "armor": 2}, [5, 2, 2]),
        ({"kind": "vampire"}, [3, 3, 0]),
        ({"kind": "other", "soaks": "aggravated"}, [3, 3, 3]),
        ({"marks": "LLLLLL"}, [3, 3, 3]),
        ({"house": {"forms_add_stamina": True}}, [6, 6, 6]),
    ],
)
def test_who_soaks_what(sheet, pools):
    hit = (Someone(stamina=3, **sheet).does(Hit(1, kind, ask=True)) for kind in KINDS.values())

    assert [sum(check.pool for check in each.owed) for each in hit] == pools


def test_a_soak_left_owing_holds_the_damage_back():
    garou = Someone().does(Hit(3, "lethal", ask=True))
    assert garou.marks == ""
    assert "to soak 3 lethal: 2 dice at difficulty 6" in garou.shown.prompts[0].text
    assert garou.does(rolls("soak", 2)).marks == "L"


def test_a_soak_that_she_cannot_make_is_refused_unless_overruled():
    with pytest.raises(Refusal, match="without a Gift or fetish"):
        Someone().does(Hit(2, "lethal", silver=True, soaked=1))
    assert Someone().does(Hit(2, "lethal", silver=True, soaked=1, anyway=True)).marks == "A"


@pytest.mark.parametrize(
    ("sheet", "amount", "marks"),
    [
        ({"armor": 5}, 0, "A"),
        ({"form": "homid"}, 2, "LL"),
        ({"form": "homid"}, 0, ""),
        ({"breed": "metis", "form": "homid"}, 2, "AA"),
        ({"breed": "metis"}, 2, "AA"),
        ({"kind": "human"}, 2, "LL"),
    ],
)
def test_a_silver_knife(sheet, amount, marks):
    assert Someone(**sheet).does(takes(amount, "L", silver=True)).marks == marks


def test_touching_silver_burns_each_turn_except_in_breed_form():
    assert Someone().does(TouchSilver(), TURN, TURN).marks == "AA"
    assert Someone(form="homid").does(TouchSilver(), TURN, TURN).marks == ""


def gnosis(garou):
    return next(pool.left for pool in garou.shown.pools if pool.key == "gnosis")


def test_silver_carried_costs_gnosis_until_a_day_after_it_is_put_away():
    garou = Someone(gnosis=6).does(CarrySilver(bullets=12, klaives=1))
    assert (gnosis(garou), garou.modifiers) == (3, ["−3 Gnosis (silver carried)"])

    assert gnosis(garou.does(CarrySilver(), PassTime(DAY - 1))) == 3
    assert gnosis(garou.does(CarrySilver(grand_klaives=1))) == 3
    assert gnosis(garou.does(PassTime(1))) == 4
    assert gnosis(garou.does(PackSilver(1))) == 3
