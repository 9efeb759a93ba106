"""Celerity, however a sheet writes it, and the ghouls who share it."""

import pytest

from rules import Refusal
from rules.minds_eye import MINDS_EYE, break_tie
from rules.minds_eye.conditions import Frenzy
from rules.minds_eye.vampire.celerity import UseCelerity
from rules.minds_eye.vampire.healing import HealWithBlood
from rules.parts.turns import LineUp
from tests.rules.minds_eye.table import shipped, vampire

LEVELS = ("Alacrity", "Swiftness", "Rapidity", "Legerity", "Fleetness")


def knowing(*known, **sheet):
    return vampire(known_gifts=known or None, house={"turns": True}, **sheet).do(LineUp())


def ghoul(*known):
    return knowing(*known, kind="ghoul", generation=None, blood=3)


def wins_ties(fighter):
    """Only those of speed, so a challenge offers it as a tick."""
    assert break_tie(fighter.state, 1, vampire().state, 9).winner == 1
    offered = MINDS_EYE.challenges.contestant(fighter.state, fighter.house, (), {}, ())
    return any(
        b.wins_ties and b.when == "for speed" for b in offered.categories["physical"].bonuses
    )


@pytest.mark.parametrize(
    ("level", "spellings"),
    [
        (1, ["Alacrity", "Celerity: Alacrity", "Celerity: I Alacrity", "Celerity 1"]),
        (2, ["Celerity", "celerity", "Disciplines: Celerity", "SWIFTNESS", "Celerity: 2"]),
        (3, ["Celerity 3", "Celerity III", "celerity iii", "Celerity x3", "Celerity (3)"]),
        (4, ["Legerity", "Disciplines: Celerity: Legerity", "Celerity: Legerity (int.)"]),
        (5, ["Fleetness", "Celerity: Projectile", "Celerity: VI Projectile", "Celerity 7"]),
    ],
)
def test_one_blood_switches_on_all_her_levels(level, spellings):
    for written in spellings:
        her = knowing(written).do(UseCelerity())
        extras = {1: 0, 2: 1, 3: 1, 4: 2, 5: 2}[level]
        assert (her.turn.extras, wins_ties(her), her.left("blood")) == (extras, level == 5, 10)


@pytest.mark.parametrize(
    ("written", "powers"),
    [
        ("Celerity 3", LEVELS[:3]),
        ("Celerity", LEVELS[:2]),
        ("Celerity: Projectile", (*LEVELS, "Celerity: Projectile")),
        ("Potence: 2", ("Prowess", "Might")),
        ("Catch 2", ("Catch 2",)),
    ],
)
def test_a_discipline_with_a_number_stands_for_its_levels(written, powers):
    assert knowing(written).phone.powers == powers


def test_with_no_disciplines_listed_she_has_the_first_two():
    assert knowing().do(UseCelerity()).turn.extras == 1


def test_otherwise_it_must_be_on_her_sheet():
    her = knowing("Awe")
    assert "Celerity" not in [button.label for button in her.phone.buttons]
    with pytest.raises(Refusal, match="Celerity is not on the sheet"):
        her.do(UseCelerity())


def test_it_ends_with_the_round():
    her = knowing("Fleetness").do(UseCelerity()).rounds()
    assert (her.turn.extras, wins_ties(her)) == (0, False)
    assert her.do(UseCelerity()).turn.extras == 2


def test_it_shares_the_rounds_limit_on_blood():
    with pytest.raises(Refusal, match=r"at most \d+ Blood in one round"):
        knowing(marks="L").do(HealWithBlood(), UseCelerity())


def test_a_chronicle_can_change_a_level():
    swiftness = {"source": "Swiftness", "lasts": "rounds", "extra_actions": 3}
    assert knowing().under(disciplines=[swiftness]).do(UseCelerity()).turn.extras == 3


def test_in_a_frenzy_it_gets_a_warning():
    assert "used in a frenzy" in knowing().do(Frenzy(), UseCelerity()).working


def test_a_ghoul_has_blood_and_disciplines():
    her = ghoul("Swiftness", "Potence 2").do(UseCelerity(), shipped("Feral Claws"))
    assert [pool.key for pool in her.phone.pools] == ["blood", "willpower"]
    assert (her.left("blood"), her.turn.extras, her.retests) == (1, 1, {"Might": None})
    assert MINDS_EYE.powers.word([her.state]) == "Discipline"


def test_a_ghoul_is_otherwise_a_human():
    her = ghoul().hit("BB").hit("L")
    assert (her.marks, her.asked, her.state.boxes[-1]) == (
        "BBLL",
        ["pain_test"],
        "Mortally Wounded",
    )
    with pytest.raises(Refusal, match="Only a vampire heals with Blood"):
        her.do(HealWithBlood())
    with pytest.raises(Refusal, match="Celerity is not on the sheet"):
        her.do(UseCelerity())
