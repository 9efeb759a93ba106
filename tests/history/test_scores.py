"""The totals of a scene's recap. A row is won, lost, dealt and taken, or just the last two."""

import re

import pytest

from larp.play.scenes import lifecycle
from tests import challenges


def rows(page):
    found = re.findall(r'<th scope="row">(.*?)</th>(.*?)</tr>', page, re.S)
    return {
        re.sub("<.*?>", "", name): " ".join(re.findall("<td>(.*?)</td>", cells))
        for name, cells in found
    }


def staff(sept, *names):
    found = rows(sept.storyteller.reads("recap", sept.scene.uuid))
    return [found[name] for name in names]


def own(sept):
    return rows(sept.player.reads("own_recap", sept.find("Ash").uuid, sept.scene.uuid))


def hits(sept, target, by="Ash", **values):
    return sept.storyteller.does("hit", target, attacker=sept.find(by).uuid, **values)


@pytest.mark.parametrize(
    ("kind", "ash", "brenna"),
    [
        ("won", "1 0 2 0", "0 1 0 2"),
        ("lost", "0 1 0 0", "1 0 0 0"),
        ("drawn", "0 0 0 0", "0 0 0 0"),
        ("relented", "1 0 3 0", "0 1 0 3"),
        ("struck back", "0 1 0 2", "1 0 2 0"),
        ("gift", "1 0 0 0", "0 1 0 0"),
    ],
)
def test_each_kind_of_challenge(sept, kind, ash, brenna):
    challenges.equip(sept, "Ash", "Brenna")
    challenges.plays(sept, kind)
    assert staff(sept, "Ash", "Brenna") == [ash, brenna]
    assert own(sept)["Ash"] == ash


def test_a_mob_is_a_challenge_with_each_attacker(sept):
    sept.create("Cy")
    sept.storyteller.does("add", characters=sept.find("Cy").uuid)
    mob = {
        "attacker_2": sept.find("Cy").uuid,
        "result_2": "won",
        "attacking_2_attack": "Fist",
        "attacker_3": sept.find("Marta").uuid,
        "result_3": "lost",
    }
    challenges.plays(sept, "won", **mob)
    told = staff(sept, "Ash", "Cy", "Marta", "Brenna")
    assert told == ["1 0 2 0", "1 0 1 0", "0 1 0 0", "1 2 0 3"]
    assert own(sept)["Ash"] == "1 0 2 0"


def test_corrections_count(sept):
    first, second = hits(sept, "Brenna", lethal=1), challenges.plays(sept, "won")
    assert staff(sept, "Ash", "Brenna") == ["1 0 3 0", "0 1 0 3"]
    sept.storyteller.does("undo", entry=second.uuid)
    assert staff(sept, "Ash", "Brenna") == ["1 0", "0 1"]
    ash, brenna = sept.find("Ash").uuid, sept.find("Brenna").uuid
    sept.admin.corrects(
        "insert_act", "Ash", entry=first.uuid, what="hit", lethal=3, attacker=brenna
    )
    assert staff(sept, "Ash", "Brenna") == ["1 3", "3 1"]
    sept.admin.corrects("change", entry=first.uuid, who=[brenna], lethal=2, attacker=ash)
    assert staff(sept, "Ash", "Brenna") == ["2 3", "3 2"]


def test_a_late_tap_counts_once_it_is_put_in_place(sept):
    sept.next_round()
    sept.storyteller.send("challenge", "Brenna", round=1, **challenges.card(sept, "won", "Ash"))
    assert staff(sept, "Ash") == ["0 0"]
    sept.storyteller.does("insert_late", request=sept.chronicle.waiting.get().uuid)
    assert staff(sept, "Ash") == ["1 0 2 0"]


def test_a_player_has_only_her_own_figures_and_learns_of_no_armor(sept):
    sept.storyteller.does("wear_armor", "Brenna", name="Vest", layer="barrier", rating=1)
    hits(sept, "Brenna", lethal=3)
    hits(sept, "Ash", by="Brenna", lethal=1)
    assert staff(sept, "Ash", "Brenna") == ["2 1", "1 2"]
    assert own(sept) == {"Ash": "3 1", "Round 1": "not over"}


def test_a_player_is_not_told_of_a_hit_on_someone_who_was_hidden(sept):
    hits(sept, "Brenna", lethal=1)
    sept.storyteller.does("show", "Brenna", reveal="hidden")
    hits(sept, "Brenna", lethal=2)
    assert own(sept)["Ash"] == "1 0"
    sept.storyteller.does("show", "Brenna", reveal="name")
    assert (own(sept)["Ash"], staff(sept, "Ash")) == ("1 0", ["3 0"])


@pytest.mark.parametrize("game", ["table", "classic"])
def test_a_soak_that_was_owed_counts_for_its_attacker(game, request):
    sept = request.getfixturevalue(game)
    hits(sept, "Brenna", amount=2, damage="aggravated", soaked=1)
    hits(sept, "Brenna", amount=3, damage="aggravated", ask="on")
    hits(sept, "Brenna", by="Marta", amount=4, damage="aggravated", ask="on")
    for successes in (2, 1):
        sept.storyteller.does("roll_soak", "Brenna", successes=successes)
    assert staff(sept, "Ash", "Marta", "Brenna") == ["2 0", "3 0", "0 5"]
    assert own(sept)["Ash"] == "5 0"


def test_fire_does_not_count_for_an_attacker_whose_hit_waits_behind_it(table):
    table.storyteller.does("fire", "Ash", heat="torch", size="bonfire")
    table.next_round()
    hits(table, "Ash", by="Marta", preset="Gun", amount=1, ask="on")
    table.storyteller.does("roll_soak", "Ash", successes=0)
    assert staff(table, "Marta", "Ash") == ["0 0", "0 2"]


def test_hit_points_have_no_rounds(docks):
    hits(docks, "Brenna", amount=4)
    page = docks.storyteller.reads("recap", docks.scene.uuid)
    assert rows(page) == {"Ash": "4 0", "Brenna": "0 4", "Marta": "0 0"}
    assert ">HP</th>" in page


def test_each_round_has_its_real_time(sept, wall):
    sept.write(lifecycle.end_fight)
    sept.write(lifecycle.start_fight)
    wall.jumps(seconds=20)
    sept.storyteller.does("undo", entry=sept.next_round().uuid)
    wall.jumps(seconds=70)
    sept.next_round()
    wall.jumps(minutes=4)
    titles = "Fight 2, round 1", "Fight 2, round 2"
    assert staff(sept, *titles) == ["1:30", "not over"]
    assert own(sept).keys() & {"2 rounds", "3 rounds"} == {"2 rounds"}
    sept.write(lifecycle.end_fight)
    wall.jumps(minutes=9)
    assert staff(sept, *titles) == ["1:30", "4:00"]
    assert own(sept)["Fight 2, round 2"] == "4:00"
