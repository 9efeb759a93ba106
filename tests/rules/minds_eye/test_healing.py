import pytest

from rules import Refusal
from rules.commands import DAY, HOUR, PassTime
from rules.minds_eye import MINDS_EYE, Heal, Shift
from tests.rules.minds_eye.table import garou, other


def test_a_shifted_garou_regenerates_by_the_round_and_heals_aggravated_by_the_day():
    ash = garou("LAL")
    assert [ash.rounds(1).marks for _ in range(3)] == ["LA", "A", "A"]
    assert ash.wait(DAY).marks == ""


def test_in_breed_form_she_heals_her_lowest_mark_each_day():
    ash = garou("LAL", form="homid")
    assert ash.rounds(3).marks == "LAL"
    assert ash.wait(DAY).marks == "LA"


@pytest.mark.parametrize(
    ("breed", "form", "marks"),
    [
        ("lupus", "lupus", "L"),
        ("lupus", "homid", ""),
        ("metis", "crinos", ""),
        ("metis", "homid", ""),
    ],
)
def test_regeneration_goes_by_breed_and_form(breed, form, marks):
    assert garou("L", breed=breed, form=form).rounds(1).marks == marks


def test_another_creature_regenerates_only_if_flagged():
    assert other("LL", regenerates=True).rounds(1).marks == "L"
    assert other("LL").wait(2 * DAY).marks == "LL"


def test_clocks_keep_their_remainders():
    assert garou("A").wait(20 * HOUR).wait(4 * HOUR - 1).marks == "A"
    assert garou("A").wait(20 * HOUR).wait(4 * HOUR).marks == ""
    assert garou("LL").wait(4).wait(4).wait(4).marks == ""


def test_the_day_starts_again_when_the_mark_being_healed_changes():
    assert garou("A").wait(20 * HOUR).hit("A").wait(23 * HOUR).marks == "AA"


def test_the_day_runs_on_while_it_is_the_same_mark():
    assert garou("A").wait(20 * HOUR).hit("L").wait(4 * HOUR).marks == ""
    assert garou("A").wait(20 * HOUR).do(Shift("homid")).wait(4 * HOUR).marks == ""


def test_each_event_in_a_long_stretch_has_its_own_time():
    ash = garou("AA")
    outcome = MINDS_EYE.apply(ash.state, PassTime(365 * DAY), ash.house)
    assert [(note.rule, note.at) for note in outcome.notes] == [("mends", DAY), ("mends", 2 * DAY)]


def test_healing_clears_the_lowest_box_first():
    assert garou("BLA").do(Heal(2, "Gift")).marks == "B"


def test_healing_that_does_not_reach_aggravated_skips_it():
    assert garou("BLAA").do(Heal(1, "Herbs", reaches_aggravated=False)).marks == "BAA"


@pytest.mark.parametrize(
    ("marks", "command", "reason"),
    [
        ("", Heal(1, "Gift"), "no wounds"),
        ("A", Heal(1, "Herbs", reaches_aggravated=False), "which Herbs cannot heal"),
        ("L", Heal(0, "Gift"), "must be from 1"),
        ("L", PassTime(-5), "must be from 1"),
    ],
)
def test_what_cannot_help_is_refused(marks, command, reason):
    with pytest.raises(Refusal, match=reason):
        garou(marks).do(command)
