import pytest

from rules import Refusal
from rules.minds_eye import Hit, Shift
from tests.rules.minds_eye.table import garou, kinfolk, other


@pytest.mark.parametrize(
    ("before", "hits", "after", "headline", "penalty"),
    [
        ("", ["LL"], "LL", "Healthy", ""),
        ("LL", ["B"], "LLB", "Bruised", "1 trait down"),
        ("LLB", ["AA", "L"], "LLBAAL", "Wounded", "loses ties"),
    ],
)
def test_marks_fill_boxes_in_the_order_received(before, hits, after, headline, penalty):
    ash = garou(before)
    for levels in hits:
        ash.hit(levels)
    assert (ash.marks, ash.board.headline, ash.board.penalty) == (after, headline, penalty)


def test_a_mixed_hit_lands_worst_first():
    assert garou("B").hit("BLA").marks == "BALB"


def test_damage_past_incapacitated_upgrades_bashing_first():
    ash = garou("BBBBBBBB").declines().hit("LL")
    assert (ash.marks, ash.board.headline, ash.state.dying) == ("LLBBBBBB", "Incapacitated", None)
    assert ash.asked == []


def test_with_no_bashing_left_it_marks_mortally_wounded():
    ash = garou("BLLLLLL").hit("LLL")
    assert (ash.marks, ash.state.level) == ("LLLLLLLLL", "Mortally Wounded")


def test_damage_alone_never_kills():
    ash = garou("LLLLLLL").hit("AAAAA")
    assert (ash.marks, ash.state.dead, ash.asked) == ("LLLLLLLAA", False, ["rage_heal"])
    assert "2 marked, 3 past the track" in ash.working


def test_nothing_upgrades_once_mortally_wounded():
    assert garou("LLLLLLLLB").hit("L").marks == "LLLLLLLLB"


def test_house_rule_no_bashing_upgrade():
    assert garou("BBBBBBBB", house={"bashing_upgrades": False}).hit("L").marks == "BBBBBBBBL"


def test_house_rule_worst_type_on_top():
    assert garou("BL", house={"mark_order": "worst"}).hit("A").marks == "ALB"


@pytest.mark.parametrize(
    ("breed", "form", "marks"),
    [
        ("homid", "homid", "LB"),
        ("lupus", "lupus", "LB"),
        ("homid", "lupus", "AA"),
        ("homid", "crinos", "AA"),
        ("lupus", "homid", "AA"),
        ("metis", "crinos", "AA"),
        ("metis", "homid", "AA"),
    ],
)
def test_silver_aggravates_except_for_homid_and_lupus_in_breed_form(breed, form, marks):
    assert garou(breed=breed, form=form).hit("LB", silver=True).marks == marks


def test_silver_goes_by_her_form_as_the_hit_starts():
    ash = garou("LLLLLLL", rage=0).hit("LL", silver=True)
    assert (ash.marks, ash.state.form) == ("LLLLLLLAA", "homid")


def test_silver_is_nothing_special_to_others():
    assert kinfolk().hit("B", silver=True).marks == "B"
    assert other().hit("L", silver=True).marks == "L"


def test_shifting_never_changes_marks():
    assert garou("BLA").do(Shift("lupus")).marks == "BLA"


@pytest.mark.parametrize(
    ("hit", "reason"),
    [
        (Hit(lethal=-1), "Lethal damage must be from 0 to 50, not -1"),
        (Hit(bashing=10**9), "Bashing damage must be from 0 to 50"),
        (Hit(), "at least one level"),
    ],
)
def test_an_impossible_hit_is_refused(hit, reason):
    with pytest.raises(Refusal, match=reason):
        garou().do(hit)
