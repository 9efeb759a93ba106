"""Whoever heals, treats or deals a deathblow must be able to act."""

from dataclasses import replace

import pytest

from rules import SYSTEMS, Refusal, classic, hit_points, minds_eye, tabletop
from rules.classic import healing
from rules.hit_points.treatment import HealByMagic
from rules.parts.conditions import AddCondition
from rules.parts.fate import ConfirmDeath, ProposeDeath
from rules.tabletop import recovery

HURT = {
    "minds_eye": minds_eye.Hit(lethal=9),
    "hit_points": hit_points.Hit(1, "lethal"),
    "tabletop": tabletop.Hit(2, "lethal"),
    "classic": classic.Hit(2, "aggravated"),
}
OPERATIONS = [
    ("minds_eye", minds_eye.Heal(1, "Mother’s Touch", healer="bren")),
    ("minds_eye", minds_eye.Deathblow("bren")),
    ("hit_points", hit_points.Treat("first_aid", healer="bren")),
    ("hit_points", HealByMagic(1, healer="bren")),
    ("tabletop", recovery.Heal(1, healer="bren")),
    ("tabletop", recovery.GiveCare("treated", "bren")),
    ("classic", healing.Heal(1, healer="bren")),
    ("classic", healing.GiveCare(healer="bren")),
]


def after(key, *commands):
    system = SYSTEMS[key]
    state = system.new_state({} if key == "hit_points" else {"kind": "human"})
    for command in commands:
        state = system.apply(state, command, system.house_type()).state
    return state


@pytest.mark.parametrize(
    ("key", "commands", "hindrance"),
    [
        *((key, [], "") for key in SYSTEMS),
        *((key, [ProposeDeath()], "down") for key in SYSTEMS),
        *((key, [ProposeDeath(), ConfirmDeath()], "dead") for key in SYSTEMS),
        ("hit_points", [hit_points.Hit(1, "lethal")], ""),
        ("hit_points", [hit_points.Hit(3, "lethal")], "unconscious"),
        ("hit_points", [AddCondition("grappled")], "grappled"),
        ("minds_eye", [minds_eye.Hit(bashing=8)], "unconscious"),
        ("minds_eye", [minds_eye.Hit(lethal=1), minds_eye.PainTest(lost=True)], "staggered"),
        ("minds_eye", [minds_eye.Hit(aggravated=1), minds_eye.PainTest(lost=True)], "in shock"),
        ("tabletop", [tabletop.Hit(7, "lethal")], "unconscious"),
        ("classic", [classic.Hit(7, "aggravated")], "unconscious"),
    ],
)
def test_a_system_says_what_keeps_someone_from_acting(key, commands, hindrance):
    assert SYSTEMS[key].hindrance(after(key, *commands)) == hindrance


@pytest.mark.parametrize(("key", "operation"), OPERATIONS)
def test_a_hindered_doer_is_refused_unless_a_storyteller_overrules(key, operation):
    system, patient = SYSTEMS[key], after(key, HURT[key])
    house, hindered = system.house_type(), replace(operation, hindrance="unconscious")
    assert operation.doer == "bren"

    with pytest.raises(Refusal, match="is unconscious, and cannot act") as refused:
        system.apply(patient, hindered, house)
    assert refused.value.can_overrule

    overruled = system.apply(patient, replace(hindered, anyway=True), house)
    assert overruled.state == system.apply(patient, operation, house).state
    assert "Overruled: Whoever does it" in system.explain(overruled.notes, staff=True, names={})
