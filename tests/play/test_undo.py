import re

from larp.models import BattleScar, Step
from tests.sept import text


def test_undo_adds_to_the_journal_and_strikes_the_line(sept):
    hit = sept.storyteller.does("hit", "Ash", "Brenna", preset="Gun")
    rows = list(Step.objects.order_by("id").values())
    sept.admin.does("undo", entry=hit.uuid)
    assert (sept.marks("Ash"), sept.marks("Brenna")) == ("", "")
    assert list(Step.objects.order_by("id").values())[: len(rows)] == rows
    assert "Undone by The Admin" in sept.storyteller.board
    assert "Undone: <s>Gun" in sept.player.sheet


def test_two_storytellers_undo_it_once(sept):
    sept.storyteller.does("hit", "Ash", preset="Fist")
    hit = sept.storyteller.does("hit", "Ash", preset="Gun")
    sept.admin.does("undo", entry=hit.uuid)
    assert "already undone" in text(sept.storyteller.send("undo", entry=hit.uuid))
    assert sept.marks("Ash") == "B"


def test_later_commands_run_again_each_under_its_own_house_rules(sept):
    wrong = sept.storyteller.does("hit", "Ash", preset="Gun")
    sept.storyteller.does("hit", "Ash", preset="Fist")
    sept.storyteller.does("hit", "Ash", preset="Fire")
    sept.configure({"mark_order": "worst"})
    sept.storyteller.does("undo", entry=wrong.uuid)
    assert sept.marks("Ash") == "BA"


def test_a_round_that_changed_nothing_is_run_again_too(sept):
    sept.storyteller.does("shift", "Ash", into="crinos")
    sept.storyteller.does("hit", "Ash", preset="Gun")
    back = sept.storyteller.does("shift", "Ash", into="homid")
    sept.next_round()
    sept.storyteller.does("undo", entry=back.uuid)
    assert sept.marks("Ash") == "L"


def test_entries_that_would_fall_with_it_need_consent(sept):
    hit = sept.storyteller.does("hit", "Ash", lethal=8)
    sept.player.answers("Ash", "Rage-Heal")
    sept.player.answers("Ash", "Tied")
    refused = text(sept.storyteller.send("undo", entry=hit.uuid))
    assert "would be dropped" in refused
    assert "Rock-paper-scissors tied" in refused
    assert sept.find("Ash").state.rage == 3

    sept.storyteller.corrects("undo", entry=hit.uuid)
    assert (sept.marks("Ash"), sept.find("Ash").state.rage) == ("", 4)
    assert BattleScar.objects.get().vanished
    assert "Battle Scars (0)" in sept.player.sheet


def test_undoing_a_chop_leaves_the_same_scar_owed(sept):
    sept.storyteller.does("hit", "Ash", lethal=8)
    sept.player.answers("Ash", "Rage-Heal")
    sept.storyteller.does("undo", entry=sept.player.answers("Ash", "Lost").uuid)
    assert BattleScar.objects.get().grade == ""
    sept.player.answers("Ash", "Won")
    assert BattleScar.objects.get().grade == "superficial"


def test_a_scene_is_undone_newest_first(sept):
    first, second = sept.next_round(), sept.next_round()
    assert "First undo “Round 2 ends.”" in text(sept.storyteller.send("undo", entry=first.uuid))
    sept.storyteller.does("undo", entry=second.uuid)
    sept.storyteller.does("undo", entry=first.uuid)
    assert sept.moment.round == 1


def test_undoing_the_end_of_a_scene_brings_its_cast_back(sept):
    sept.storyteller.does("minor_npcs", name="Bane")
    sept.storyteller.does("add_condition", "Ash", name="frenzy", reason="Taunted")
    sept.storyteller.does("undo", entry=sept.storyteller.does("end_scene").uuid)
    assert (sept.moment.phase, sept.scene.cast.filter(retired=False).count()) == ("fight", 4)
    assert sept.find("Ash").state.has("frenzy")


def test_the_end_of_a_scene_stays_once_someone_has_moved_on(sept):
    ended = sept.storyteller.does("end_scene")
    sept.start_scene("The caern", "Ash")
    assert "Ash has since joined “The caern”" in text(sept.admin.send("undo", entry=ended.uuid))
    assert sept.moment.phase == "ended"


def test_undoing_a_walk_in_or_a_move(sept):
    caern = sept.start_scene("The caern")
    added = sept.storyteller.does("walk_in", name="Visitor", kind="human")
    sept.storyteller.does("undo", entry=sept.storyteller.does("move", "Ash", to=caern.uuid).uuid)
    sept.storyteller.does("undo", entry=added.uuid)
    assert (sept.find("Ash").scene, sept.find("Ash").state.in_fight) == (sept.scene, True)
    assert (sept.find("Visitor").scene, sept.find("Visitor").retired) == (None, True)


def test_a_player_undoes_only_her_own_last_entry(sept):
    first = sept.player.does("hit", preset="Fist")
    last = sept.player.does("hit", preset="Gun")
    sept.next_round()
    for who, entry in ((sept.player, first), (sept.rival, last)):
        assert who.send("undo", entry=entry.uuid).status_code == 403
    assert f"undo-{last.uuid}" in sept.player.sheet
    sept.player.does("undo", entry=last.uuid)
    assert sept.marks("Ash") == "B"


def test_she_cannot_undo_once_a_storyteller_has_acted_on_her(sept):
    hit = sept.player.does("hit", lethal=9)
    sept.storyteller.does("deathblow", "Ash")
    refused = text(sept.player.send("undo", entry=hit.uuid))
    assert "Ask a storyteller" in refused
    assert "deathblow" not in refused.lower()


def offered(sept):
    """The entry that the board's Undo takes back."""
    return re.findall(r'id="undo-([\w-]+)"', sept.storyteller.board)


def test_the_boards_undo_takes_back_a_void_and_then_what_came_before_it(sept):
    gun = sept.storyteller.does("hit", "Ash", preset="Gun")
    sept.storyteller.does("hit", "Brenna", preset="Fist")
    sept.storyteller.corrects("void", entry=gun.uuid)
    for marks in (("LL", "B"), ("LL", ""), ("", "")):
        sept.storyteller.does("undo", entry=offered(sept))
        assert (sept.marks("Ash"), sept.marks("Brenna")) == marks


def test_the_boards_undo_takes_back_a_restoring(sept):
    gun = sept.storyteller.does("hit", "Ash", preset="Gun")
    sept.storyteller.does("hit", "Brenna", preset="Fist")
    sept.storyteller.corrects("void", entry=gun.uuid)
    sept.storyteller.corrects("void", entry=gun.uuid, restore="yes")
    sept.storyteller.does("undo", entry=offered(sept))
    assert (sept.marks("Ash"), sept.marks("Brenna")) == ("", "B")


def test_the_boards_undo_does_not_reach_past_a_void_that_it_cannot_take_back(sept):
    sept.storyteller.does("hit", "Brenna", preset="Fist")
    sept.storyteller.corrects("void", entry=sept.next_round().uuid)
    assert offered(sept) == []
