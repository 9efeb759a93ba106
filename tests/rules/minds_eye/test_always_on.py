"""Powers that need no switching on, and a chronicle's changes to them."""

import pytest

from rules import Refusal
from rules.commands import EditSheet, EndNight, LeaveScene
from rules.minds_eye import House
from rules.minds_eye.houses import with_lists
from rules.minds_eye.power_lists import GIFTS
from rules.minds_eye.track import STANDARD_TRACK
from tests.rules.minds_eye.table import other, seven, shipped, vampire

FRAY = "Spirit of the Fray"


def own(name, **figures):
    return {"source": name, "on": "self", "lasts": "always", **figures}


def test_it_is_not_switched_on_and_does_not_end():
    ash = seven(known_gifts=(FRAY,))
    with pytest.raises(Refusal, match="always on"):
        ash.do(shipped(FRAY))
    assert [each.name for each in ash.do(LeaveScene(True), EndNight()).state.always] == [FRAY]


def test_it_comes_and_goes_with_her_sheet():
    ash = seven().do(EditSheet({"known_gifts": ["Ahroun: spirit of the fray"]}))
    assert ash.rounds().turn.place == 25
    assert ash.do(EditSheet({"known_gifts": None})).rounds().turn.place == 15


def test_its_reminder_is_on_her_row():
    (tag,) = seven(known_gifts=("Catfeet", "Spirit Speech", "Gnaw")).board.row_tags
    assert (tag.text, tag.reminder) == ("Catfeet", GIFTS.items({})["Catfeet"]["reminder"])


def test_mettle_adds_a_box_unless_the_track_was_given_as_written():
    def healthy(**sheet):
        return vampire(known_gifts=("Mettle",), **sheet).state.boxes.count("Healthy")

    assert healthy() == 3
    assert healthy(track=STANDARD_TRACK, merits=("Huge Size",)) == 2
    assert healthy(track=STANDARD_TRACK, track_is_whole=False) == 3


def test_her_marks_slide_when_she_loses_mettle():
    her = vampire("L" * 8, known_gifts=("Mettle",))
    assert her.state.level == "Wounded"
    assert her.do(EditSheet({"known_gifts": None})).state.level == "Incapacitated"


def test_endurance_lifts_the_lost_ties_and_leaves_the_trait_down():
    her = vampire("L" * 6, trait_count=5, known_gifts=("Fortitude: Endurance",))
    assert (her.board.headline, her.board.penalty, her.declares) == ("Wounded", "1 trait down", 4)


@pytest.mark.parametrize(
    ("known", "gifts", "place"),
    [
        (FRAY, [own(FRAY, initiative=3)], 18),
        (FRAY, [own(FRAY, initiative=10, lasts="scene")], 15),
        ("Wary", [own("Wary", initiative=-20)], 0),
        ("Wary", [{"source": "Wary", "same_as": FRAY}], 25),
        ("Wary", [{"source": "Wary", "same_as": "Keen"}, own("Keen", initiative=1)], 16),
    ],
)
def test_it_has_the_chronicles_figures(known, gifts, place):
    assert seven(known_gifts=(known,)).under(gifts=gifts).rounds().turn.place == place


def test_a_chronicles_own_gift_hides_a_discipline_of_that_name():
    fomor = other(known_gifts=("Might",))
    assert fomor.retests == {"Might": None}
    assert fomor.under(gifts=[own("Might", lasts="scene")]).rounds().retests == {}


def test_the_house_rules_carry_no_power_that_a_command_brings():
    lists = {"gifts": [own("Razor Claws", lasts="scene", claws=3)], "weapons": []}
    assert with_lists(House(), lists) == House()


@pytest.mark.parametrize("figures", [{"rage": 1}, {"on": "another"}, {"test": "simple"}])
def test_one_that_would_need_using_cannot_last_always(figures):
    with pytest.raises(Refusal, match="lasts always"):
        GIFTS.check(own("Odd", **figures))
