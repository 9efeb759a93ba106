"""A disguise stays until a storyteller changes it, and numbers give nobody away."""

import re

import pytest

from tests.sept import as_shown, form_of, text


def seen(sept):
    """The names on Ash's phone, besides the three who are always there."""
    names = re.findall(r'id="seat-[^>]+>\s*<\w+[^>]*>([^<]+)<', sept.player.sheet)
    return [name for name in names if name not in ("Ash", "Brenna", "Marta")]


def on_board(sept):
    return list(sept.scene.cast.order_by("position").values_list("name", flat=True))[3:]


def disguise_two(sept):
    for name, alias in (("Zed", "a tall stranger"), ("Yan", "a nurse")):
        sept.storyteller.does("walk_in", name=name, kind="human", alias=alias)


def show(sept, *names, **edits):
    """As the dialog sends it, with only those fields touched."""
    dialog = text(sept.storyteller.send("show", *names, open=1))
    return sept.storyteller.does("show", *names, **as_shown(dialog, "reveal", "alias") | edits)


def test_a_dialog_over_several_rows_changes_only_what_was_edited(sept):
    disguise_two(sept)
    show(sept, "Zed", "Yan", reveal="words")
    assert seen(sept) == ["a tall stranger", "a nurse"]
    assert [sept.find(name).reveal for name in ("Zed", "Yan")] == ["words", "words"]


def test_a_new_alias_for_several_leaves_the_hidden_one_hidden(sept):
    disguise_two(sept)
    show(sept, "Yan", reveal="hidden")
    show(sept, "Zed", "Yan", alias="a guard")
    assert seen(sept) == ["a guard"]


def test_an_alias_comes_off_only_when_asked(sept):
    disguise_two(sept)
    show(sept, "Zed", alias="")
    assert seen(sept) == ["Zed", "a nurse"]
    show(sept, "Zed", "Yan", unmask="on")
    assert seen(sept) == ["Zed", "Yan"]


def add(sept, *names, **edits):
    dialog = text(sept.storyteller.send("add", open=1))
    chosen = [sept.find(name).uuid for name in names]
    sept.storyteller.does("add", characters=chosen, **as_shown(dialog, "reveal", "alias") | edits)


def test_she_keeps_her_disguise_when_she_is_added_again_or_pulled_from_another_scene(sept):
    disguise_two(sept)
    sept.storyteller.does("show", "Yan", reveal="hidden")
    sept.storyteller.does("remove", "Zed")
    sept.storyteller.does("move", "Yan", to=sept.start_scene("The caern").uuid)
    add(sept, "Zed", "Yan")
    assert seen(sept) == ["a tall stranger"]


def test_adding_her_again_can_change_it(sept):
    disguise_two(sept)
    sept.storyteller.does("remove", "Zed", "Yan")
    add(sept, "Zed", alias="a priest")
    add(sept, "Yan", reveal="hidden")
    assert (seen(sept), sept.find("Yan").alias) == (["a priest"], "a nurse")


def test_a_walk_in_can_be_an_npc(sept):
    sept.storyteller.does("walk_in", name="Zed", kind="human", npc="on")
    assert sept.find("Zed").npc


def test_copies_are_numbered_as_the_players_first_see_them(sept):
    sept.storyteller.does("minor_npcs", name="Guard", count=3, reveal="hidden")
    first, _, third = on_board(sept)
    show(sept, first, third, reveal="name")
    assert seen(sept) == ["Guard 1", "Guard 2"]
    assert on_board(sept) == ["Guard 1", "Guard B", "Guard 2"]

    sept.storyteller.does("minor_npcs", name="Guard")
    show(sept, "Guard 1", reveal="hidden")
    show(sept, "Guard 1", "Guard B", reveal="name")
    assert seen(sept) == on_board(sept) == ["Guard 1", "Guard 4", "Guard 2", "Guard 3"]


def test_an_alias_is_numbered_in_the_same_way(sept):
    sept.storyteller.does("minor_npcs", name="Bane", count=3, reveal="hidden", alias="a shape")
    first, second, third = on_board(sept)
    show(sept, first, third, reveal="name")
    assert seen(sept) == ["a shape 1", "a shape 2"]
    assert "as “a shape 2”" in sept.storyteller.board
    show(sept, second, reveal="name")
    assert seen(sept) == ["a shape 1", "a shape 3", "a shape 2"]


def test_a_disguised_copy_leaves_no_gap_among_the_rest(sept):
    sept.storyteller.does("minor_npcs", name="Guard", count=3, reveal="hidden")
    first, second, third = on_board(sept)
    show(sept, second, reveal="name", alias="a nurse")
    show(sept, first, third, reveal="name")
    assert seen(sept) == ["Guard 1", "a nurse", "Guard 2"]


def test_a_walk_in_takes_a_name_that_is_in_use_only_after_a_warning(sept):
    warning = text(sept.storyteller.send("walk_in", name="marta", kind="human"))
    assert ("Marta is already on the roster" in warning, on_board(sept)) == (True, [])
    warned_of = form_of(warning)["warned_of"]
    sept.storyteller.does("walk_in", name="marta", kind="human", warned_of=warned_of)
    assert on_board(sept) == ["marta"]


@pytest.mark.parametrize("way_in", ["walk_in", "minor_npcs"])
def test_newcomers_are_seen_by_name_though_the_roster_tab_left_that_open(sept, way_in):
    dialog = text(sept.storyteller.send(way_in, open=1, reveal="", alias=""))
    assert '<option value="name" selected>' in dialog
