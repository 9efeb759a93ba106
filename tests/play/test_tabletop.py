"""Dice and packs, through the write path."""

import re
from functools import partial

from larp.history import verify
from larp.play.roster import character_edits
from larp.play.scenes import cast, lifecycle
from tests.sept import text


def faces(table, name):
    steps = table.find(name).steps.order_by("id")
    return [n.values["faces"] for step in steps for n in step.notes if n.rule == "rolled"]


def gnosis(table):
    described = (table.find(name).describe() for name in ("Ash", "Brenna"))
    return [next(pool.left for pool in each.pools if pool.key == "gnosis") for each in described]


def test_each_target_has_her_own_dice_and_an_amendment_keeps_them(table):
    hit = table.storyteller.does("hit", "Ash", "Brenna", preset="Gun", amount=5, pool=20)
    (ash,), (brenna,) = faces(table, "Ash"), faces(table, "Brenna")
    assert ash != brenna
    assert re.search(rf"Soak roll, 20 dice at 6: [\w ]+ \(rolled {ash}\)", table.player.sheet)

    who = [table.find(name).uuid for name in ("Ash", "Brenna")]
    table.storyteller.corrects("change", entry=hit.uuid, who=who, preset="Gun", amount=6, pool=20)

    assert (faces(table, "Ash"), faces(table, "Brenna")) == ([ash] * 2, [brenna] * 2)


def test_an_inserted_hit_applies_with_the_dice_that_were_previewed(table):
    earlier = table.next_round()

    table.storyteller.corrects(
        "insert_act", "Ash", entry=earlier.uuid, what="hit", preset="Gun", amount=5
    )

    assert len(faces(table, "Ash")[0].split()) == 4


def test_one_tap_rolls_everything_owed_and_a_player_can_roll_her_own(table):
    table.storyteller.does("fire", "Ash", "Brenna", heat="bunsen", size="torch")
    table.next_round()
    assert "Roll to soak 1 aggravated (Fire): 4 dice at difficulty 7." in table.player.sheet
    table.player.answers("Ash", "Roll")
    table.next_round()
    assert "Roll all, for 2 characters" in table.storyteller.board

    table.storyteller.does("roll_everything")

    assert [len(faces(table, name)) for name in ("Ash", "Brenna")] == [2, 2]
    assert "No roll is waiting" in text(table.storyteller.send("roll_everything"))


def test_a_player_cannot_choose_her_pool_or_her_luck(table):
    table.player.does("hit", preset="Gun", amount=3, pool=30, luck="chosen")

    command = table.find("Ash").steps.latest("id").command["data"]
    assert (command["pool"], command["luck"] == "chosen") == (None, False)


def test_a_packs_silver_follows_what_is_carried_undone_and_who_belongs(table):
    def joins(name, pack):
        table.write(
            partial(
                character_edits.edit, uuid=table.find(name).uuid, columns={"pack": pack}, sheet={}
            )
        )

    for name in ("Ash", "Brenna", "Marta"):
        joins(name, "Ridge Runners")
    table.chronicle.characters.filter(name="Marta").update(pack="RIDGE RUNNERS")
    table.storyteller.does("carry_silver", "Ash", klaives=1, bullets=3)
    table.storyteller.does("carry_silver", "Marta", bullets=17)
    assert gnosis(table) == [3, 4]

    carried = table.find("Marta").steps.latest("id").entry
    table.storyteller.does("undo", entry=carried.uuid)
    assert gnosis(table) == [4, 5]

    table.storyteller.does("carry_silver", "Marta", bullets=25)
    joins("Brenna", "")
    assert gnosis(table) == [3, 4]
    table.storyteller.does("pass_time", seconds="1 day")
    assert gnosis(table) == [3, 5]
    assert list(verify.faults()) == []


def test_a_minds_eye_chronicle_shows_no_dice(sept):
    pages = (
        sept.storyteller.board + sept.player.sheet + text(sept.admin.send("menu", "Ash", open=1))
    )

    assert re.findall(r".{0,60}(?:Roll|dice|Hazard|Gnosis|Blood).{0,60}", pages) == []
    assert "has no dice" in text(sept.storyteller.send("roll_everything"))


def test_a_phone_says_that_going_down_means_death(table):
    table.storyteller.does("hit", "Ash", preset="Claws", amount=7, soaked=0)

    warning = "Declining, or failing, means death. The offer expires at the end of turn 2."
    assert warning in table.player.sheet
    assert warning in table.storyteller.board


def test_a_typed_condition_and_the_hazard_of_that_name_end_apart(table):
    table.storyteller.does("submerge", "Ash")
    table.storyteller.does("add_condition", "Ash", name="under water")

    table.storyteller.does("end:under water", "Ash")
    state = table.find("Ash").state
    assert (state.breath, len(state.conditions)) == (None, 1)

    table.storyteller.does("end_condition:under water", "Ash")
    assert table.find("Ash").state.conditions == ()


def test_a_scenes_hazards_end_with_it_for_those_who_left_early(table):
    table.storyteller.does("fire", "Ash", "Brenna", heat="torch", size="torch")
    table.write(partial(cast.remove, uuids=[table.find(n).uuid for n in ("Ash", "Brenna")]))
    elsewhere = table.start_scene("The mill", "Brenna").uuid
    table.storyteller.does("fire", "Brenna", heat="torch", size="torch", scene=elsewhere)

    ended = table.write(lifecycle.end_scene)
    assert [len(table.find(name).state.burns) for name in ("Ash", "Brenna")] == [0, 1]

    table.storyteller.corrects("void", entry=ended.uuid)
    assert len(table.find("Ash").state.burns) == 1
    assert list(verify.faults()) == []


def test_the_boards_shift_form_serves_garou_and_creatures_alike(table):
    table.edit_sheet("Marta", kind="other", forms="War form 6")
    teller = table.storyteller
    (action,) = re.findall(r'value="action=(\w+)&open=1"[^>]*>\s*<span>Shift<', teller.board)
    teller.does(action, "Ash", into="hispo")
    teller.does(action, "Marta", name="War form")
    assert (table.find("Ash").state.form, table.find("Marta").state.shape) == ("hispo", "War form")
