"""The last night goes on from where each release left it. See the README beside its files."""

import re

import pytest
from django.core.management import call_command

from tests.formats import released


def next_round(game):
    game.does("next_round")
    assert (game.moment["phase"], game.moment["round"]) == ("fight", 3)


def the_clock_runs(game, wall, minutes):
    if not game.moment["running"]:
        game.does("run_clock")
    wall.runs(minutes)
    game.look_again()


def void_the_first_hit(game):
    """Ash took it in the first round of the first night. Returns the steps that this adds."""
    commanded = (step for step in game.rows("steps", "character", "Ash") if step["command"])
    first = next(step for step in commanded if step["command"]["verb"] == "hit")
    before = game.exported["steps"]
    game.corrects("void", entry=first["entry"])
    after = game.exported["steps"]
    assert list(released.losses(game.old["steps"], after)) == []
    call_command("verify")
    return after[len(before) :]


def test_minds_eye(opened, wall):
    game = opened("minds_eye")
    # A Rage-Heal leaves the two Healthy boxes marked, and a lost chop makes its scar major.
    for label in ("Rage-Heal", "Lost", "No frenzy"):
        game.answers("Brenna", label)
    game.approves("Corin")
    game.approves("Edda")
    assert [game.harm(name) for name in ("Brenna", "Corin", "Edda")] == ["LL", "LL", "AAA"]
    assert game.scars("Brenna") == ["superficial", "major"]

    # A Metis regenerates one lethal level a round.
    next_round(game)
    assert game.harm("Brenna") == "L"
    game.does("end_fight")
    game.does("pass_time", seconds="1 minute")
    game.does("hit", target=game.uuids["Brenna"], lethal=3)
    assert game.harm("Brenna") == "LLL"
    the_clock_runs(game, wall, minutes=1)
    assert game.harm("Brenna") == ""

    # She took 4, 4, a Rage-Heal and 1. Without the first 4 she never falls.
    assert (game.harm("Ash"), game.scars("Ash")) == ("AAA", ["minor"])
    void_the_first_hit(game)
    assert (game.harm("Ash"), game.scars("Ash")) == ("AAAAA", [])


@pytest.mark.parametrize("release", [released.FIRST], ids=str)
def test_turns_are_off_until_switched_on_and_then_change_no_result(opened):
    game = opened("minds_eye")
    assert "action=end_turn" not in game.board
    game.does("turns_on")
    game.does("end_turn", slot=re.search(r"action=end_turn&amp;slot=([\w.-]+)", game.board)[1])
    void_the_first_hit(game)
    assert (game.harm("Ash"), game.scars("Ash")) == ("AAAAA", [])


def test_challenges_are_off_until_switched_on_and_then_one_is_played(opened):
    game = opened("minds_eye")
    assert "data-terms" not in game.board
    game.does("challenges_on")
    assert "data-terms" in game.board
    sides = {"attacker": game.uuids["Edda"], "target": game.uuids["Ash"]}
    game.does("challenge", attacking_attack="Claws", result="won", **sides)
    assert "Edda beat Ash: Claws, 2 aggravated." in game.board
    assert game.harm("Ash") == "A" * (3 + 2)
    void_the_first_hit(game)
    assert game.harm("Ash") == "A" * (5 + 2)


def test_tabletop(opened, release, wall):
    game = opened("tabletop")
    # Brenna soaks one of three levels. Corin's two Rage successes heal two of seven.
    game.answers("Brenna", "Enter a roll", successes=1)
    game.approves("Corin")
    game.approves("Edda")
    assert [game.harm(name) for name in ("Brenna", "Corin", "Edda")] == ["AA", "LLLLL", "AAA"]
    assert game.scars("Corin") == ["battle"]

    # In a fight regeneration waits for a roll. Afterwards it heals a level each turn.
    next_round(game)
    assert game.harm("Corin") == "LLLLL"
    game.does("end_fight")
    the_clock_runs(game, wall, minutes=1)
    assert (game.harm("Corin"), game.harm("Brenna")) == ("", "AA")

    # She took 5 and 2, healed 4 by Rage, and took 3 with a soak roll, which she keeps.
    dice, soaked = {1: ("1 3 1 7", 0), 2: ("2 5 9 7", 2)}[release.version]
    assert (game.harm("Ash"), game.scars("Ash")) == ("A" * (6 - soaked), ["battle"])
    assert dice in str(void_the_first_hit(game))
    assert (game.harm("Ash"), game.scars("Ash")) == ("A" * (5 - soaked), [])


def test_classic(opened, wall):
    game = opened("classic")
    game.answers("Brenna", "Enter a roll", successes=1)
    game.approves("Corin")
    game.approves("Edda")
    assert [game.harm(name) for name in ("Brenna", "Edda")] == ["AA", "AAA"]
    assert game.scars("Corin") == ["battle"]

    # Out of a fight, a Metis regenerates a normal level each turn.
    next_round(game)
    game.does("end_fight")
    game.does("hit", target=game.uuids["Brenna"], damage="normal", amount=2, soaked=0)
    assert game.harm("Brenna") == "AANN"
    the_clock_runs(game, wall, minutes=1)
    assert game.harm("Brenna") == "AA"

    # She took 5 and 3, one past the track, and was healed of 2.
    assert (game.harm("Ash"), game.scars("Ash")) == ("AAAAA", ["battle"])
    void_the_first_hit(game)
    assert (game.harm("Ash"), game.scars("Ash")) == ("A", [])


def test_hit_points(opened, wall):
    game = opened("hit_points")
    # They had 6, 7 and 9 HP. By this chronicle's house rule, First Aid heals 2.
    game.answers("Brenna", "It helps")
    game.approves("Corin")
    game.approves("Edda")
    assert [game.harm(name) for name in ("Brenna", "Corin", "Edda", "Vex")] == [8, 9, 7, 8]

    # Only Vex's wound was not staunched, and it bleeds 1 HP in 15 minutes.
    the_clock_runs(game, wall, minutes=15)
    assert [game.harm(name) for name in ("Brenna", "Corin", "Vex")] == [8, 9, 7]

    # She took 6 and 4, of 10.
    assert game.harm("Ash") == 0
    void_the_first_hit(game)
    assert game.harm("Ash") == 6
