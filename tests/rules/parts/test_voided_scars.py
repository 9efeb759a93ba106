"""A voided scar's question goes away, and comes back with the scar."""

from dataclasses import replace

import pytest

from rules import SYSTEMS, classic, minds_eye
from rules.commands import EndFight, PassTime, StartFight

OWING = {
    "rage_heal": (
        "minds_eye",
        [minds_eye.Shift("crinos"), minds_eye.Hit(lethal=8), minds_eye.RageHeal()],
    ),
    "incapacitated": (
        "minds_eye",
        [StartFight(), minds_eye.Hit(aggravated=8), minds_eye.Fall(), EndFight(), PassTime(18)],
    ),
    "critical": ("classic", [classic.Hit(9, "normal", soaked=0)]),
}


class Bearer:
    def __init__(self, key, commands):
        self.system, self.scars, self.entries = SYSTEMS[key], [], 0
        self.state = self.system.new_state({})
        self.does(*commands)

    def does(self, *commands):
        for command in commands:
            self.entries += 1
            command = replace(command, origin=f"e{self.entries}")
            outcome = self.system.apply(self.state, command, self.system.house_type())
            self.state = outcome.state
            self.scars += outcome.scars
        return self

    def voids(self, scar, voided=True):
        return self.does(self.system.scars.follow(scar.origin, scar.cause, voided))

    @property
    def asked(self):
        shown = self.system.describe(self.state, self.system.house_type(), staff=False)
        return [prompt.id for prompt in shown.prompts if "scar" in prompt.subject]


@pytest.mark.parametrize("cause", OWING)
def test_the_question_goes_with_its_scar_and_returns_once(cause):
    ash = Bearer(*OWING[cause])
    (scar,), asked = ash.scars, ash.asked
    assert (scar.cause, len(asked)) == (cause, 1)

    assert ash.voids(scar).voids(scar).asked == []
    assert ash.voids(scar, False).voids(scar, False).asked == asked
    assert ash.scars == [scar]


@pytest.mark.parametrize("cause", OWING)
def test_a_scar_that_a_correction_removed_is_not_owed_again(cause):
    (scar,) = Bearer(*OWING[cause]).scars
    assert Bearer(OWING[cause][0], []).voids(scar).voids(scar, False).asked == []


def test_another_scars_question_stays():
    key, first = OWING["rage_heal"]
    ash = Bearer(key, [*first, minds_eye.Hit(lethal=6), minds_eye.RageHeal()])
    assert ash.voids(ash.scars[1]).asked == ["rage_heal_scar:e3"]


@pytest.mark.parametrize("key", ["tabletop", "hit_points"])
def test_a_system_that_never_owes_a_scar_has_nothing_to_send(key):
    assert SYSTEMS[key].scars.follow is None
