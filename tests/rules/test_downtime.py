"""What is chosen for a downtime holds for all of it, in every system."""

import pytest

from rules import SYSTEMS
from rules.commands import DAY, HOUR, MINUTE, MONTH
from rules.core import codec


class Someone:
    def __init__(self, key, **sheet):
        self.system = SYSTEMS[key]
        self.state = self.system.new_state(sheet)

    def does(self, verb, **values):
        command = codec.build(self.system.commands[verb], values)
        outcome = self.system.apply(self.state, command, self.system.house_type())
        self.state = outcome.state
        self.working = self.system.explain(outcome.notes, staff=True, names={})
        return self


FELLING = {
    "minds_eye": {"lethal": 8},
    "tabletop": {"amount": 7, "damage": "lethal"},
    "classic": {"amount": 7, "damage": "normal", "soaked": 0},
}


def felled(key):
    """A Homid in Homid form, with no Rage to keep her up."""
    ash = Someone(key, **({} if key == "classic" else {"rage": 0})).does("hit", **FELLING[key])
    assert ash.state.unconscious
    return ash


@pytest.mark.parametrize("key", FELLING)
def test_someone_who_wakes_in_a_downtime_then_takes_the_chosen_form(key):
    ash = felled(key).does("downtime", seconds=14 * DAY, into="crinos")
    assert (ash.state.form, ash.state.marks) == ("crinos", "")


@pytest.mark.parametrize(
    ("key", "out_for"), [("minds_eye", 10 * MINUTE), ("tabletop", 8 * HOUR), ("classic", HOUR)]
)
def test_she_shifts_as_she_wakes_and_a_downtime_too_short_for_that_says_so(key, out_for):
    ash = felled(key).does("downtime", seconds=out_for - 1, into="crinos")
    assert (ash.state.form, "Cannot shift to Crinos" in ash.working) == ("homid", True)
    ash = felled(key).does("downtime", seconds=out_for, into="crinos")
    assert (ash.state.form, "Cannot shift" in ash.working) == ("crinos", False)


@pytest.mark.parametrize("key", ["minds_eye", "tabletop"])
def test_she_takes_it_again_after_an_offer_that_lapses_in_it(key):
    ash = Someone(key).does("hit", **FELLING[key])
    ash.does("downtime", seconds=14 * DAY, into="crinos")
    assert (ash.state.form, ash.state.marks) == ("crinos", "")


def test_treatment_also_covers_a_wound_that_comes_in_the_downtime():
    marta = Someone("tabletop", kind="human").does("poison", strength="strong", levels=1, most=5)
    # Mauled takes two months. Untreated, she would be dead in three days.
    marta.does("downtime", seconds=MONTH, care="treated")
    assert (marta.state.marks, marta.state.fate.proposed) == ("LLLLL", "")


def at_deaths_door(kind):
    return Someone("hit_points", max_hp=10).does("hit", amount=15, kind=kind)


@pytest.mark.parametrize("kind", ["vital", "lethal"])
def test_closing_wounds_closes_those_of_a_survivor(kind):
    vex = at_deaths_door(kind).does("reject_death").does("downtime", seconds=MONTH, care=True)
    shown = vex.system.describe(vex.state, vex.system.house_type(), staff=True)
    assert (vex.state.hp, "needs surgery" in str(shown.reminders)) == (5, False)
    vex.does("hit", amount=6, kind="non_lethal")
    assert (vex.state.hp, vex.state.bleeding, vex.state.magic_hour) == (-1, None, None)


def test_closing_wounds_decides_no_death_and_says_so():
    vex = at_deaths_door("vital").does("downtime", seconds=MONTH, care=True)
    assert (vex.state.fate.proposed, "The wounds stay open" in vex.working) == ("wounds", True)
