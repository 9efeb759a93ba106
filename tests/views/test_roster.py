import re

import pytest

from tests.sept import Person, text
from tests.views.roster_page import edit, form_values

NEW = {"name": "Dov", "kind": "shifter", "breed": "lupus", "track": "Healthy 2, Incapacitated"}


def test_a_character_is_created_once_with_blank_pools_untracked(sept):
    for _ in range(2):
        sept.storyteller.post(sept.url("new_character"), NEW | {"key": "k", "willpower": 0})
    state = sept.find("Dov").state
    assert (state.form, state.boxes) == ("lupus", ("Healthy", "Healthy", "Incapacitated"))
    assert (state.rage, state.willpower) == (None, 0)


@pytest.mark.parametrize(
    ("changes", "reason"),
    [
        ({"rage": "-2"}, "Rage must be a whole number from 0 to 99."),
        ({"track": "Healthy 999999"}, "more than the limit of 40"),
        ({"track": "Healthy -1"}, "cannot be there -1 times"),
        ({"track": "2, 3"}, "needs a name"),
        ({"track": ""}, "required"),
    ],
)
def test_a_bad_sheet_says_why_and_keeps_what_was_typed(sept, changes, reason):
    page = text(sept.storyteller.post(sept.url("new_character"), NEW | changes))
    assert reason in page
    assert 'value="Dov"' in page


def test_an_edit_carries_only_the_changed_fields(sept):
    sept.storyteller.does("hit", "Ash", preset="Gun")
    first, second = edit(sept, "Ash", rage="6"), edit(sept, "Ash", extra_healthy="1")
    first(), second()
    ash = sept.find("Ash")
    assert (ash.state.rage, len(ash.state.boxes), ash.state.marks) == (6, 10, "LL")
    assert ash.last_step.command["data"]["changes"] == {"extra_healthy": 1}


def test_handing_a_character_on_replaces_her_card(sept):
    edit(sept, "Ash", player="Someone else")()
    assert sept.player.get(sept.find("Ash").sheet_url).status_code == 403
    assert str(Person(sept, character="Ash").does("hit", preset="Fist").member) == "Someone else"


def test_naming_a_nameless_player_keeps_her_card(sept):
    phone = Person(sept, character="Marta")
    edit(sept, "Marta", player="Named at last")()
    assert str(phone.does("hit", preset="Fist").member) == "Named at last"


def test_retiring_ends_the_card_and_can_be_reversed(sept):
    retire = sept.url("retire_character", sept.find("Ash").uuid)
    assert "Take them out of the scene first" in text(sept.storyteller.post(retire, follow=True))
    sept.storyteller.does("remove", "Ash")
    sept.storyteller.post(retire, follow=True)
    assert "Ash" not in sept.storyteller.reads("roster")
    assert sept.player.get(sept.find("Ash").sheet_url).status_code == 403
    sept.storyteller.post(retire, {"return": ""})
    assert "Ash" in sept.player.sheet


def test_house_rules_are_for_admins_and_apply_from_then_on(sept):
    assert sept.storyteller.get(sept.url("house_rules")).status_code == 403
    shown = form_values(sept.admin.reads("house_rules"))
    del shown["bashing_upgrades"]
    sept.admin.post(sept.url("house_rules"), shown | {"rage_heals": "", "stamina_traits": "Tough"})
    house = sept.find("Ash").chronicle.house
    assert (house.rage_heals, house.bashing_upgrades, house.regeneration_saves) == (
        None,
        False,
        True,
    )
    assert house.stamina_traits == ("Tough",)


def test_weapons_are_added_changed_and_removed(sept):
    weapons = sept.url("preset", "weapons")
    sept.storyteller.post(weapons, {"source": "Harpoon", "aggravated": 2})
    sept.storyteller.post(f"{weapons}?name=Gun", {"source": "Musket", "lethal": 3})
    sept.storyteller.post(f"{weapons}?name=Fist", {"delete": ""})
    buttons = re.findall(r"preset=(\w+)", sept.storyteller.board.partition('id="usual"')[2])
    assert (buttons[:2], buttons[-1]) == (["Knife", "Musket"], "Harpoon")
    sept.storyteller.does("hit", "Ash", preset="Musket")
    assert sept.marks("Ash") == "LLL"
    assert "already has one" in text(sept.admin.post(weapons, {"source": "knife", "lethal": 1}))
    assert "would do nothing" in text(sept.admin.post(weapons, {"source": "Feather"}))


def test_a_second_character_of_one_name_needs_a_second_press(sept):
    def saves(data):
        return text(sept.storyteller.post(sept.url("new_character"), data))

    for _ in range(2):
        warned = saves(NEW | {"name": "ASH", "key": "k"})
        assert "Ash is already on the roster" in warned
    assert "Brenna is already" in saves(form_values(warned) | {"name": "Brenna"})
    assert sept.chronicle.characters.count() == 3
    saves(form_values(warned))
    assert sept.find("ASH")


def test_renaming_warns_of_a_namesake_and_other_edits_do_not(sept):
    assert "Ash is already on the roster" in text(edit(sept, "Marta", name="Ash")())
    assert edit(sept, "Marta", name="MARTA")().status_code == 302
    sept.create("ash")
    assert edit(sept, "Ash", rage="6")().status_code == 302


def test_gifts_are_typed_and_journalled_without_counts(sept):
    edit(sept, "Ash", known_gifts="Catch 22, Razor Claws, razor claws")()
    assert sept.find("Ash").state.sheet.known_gifts == ("Catch 22", "Razor Claws")
    assert "Known gifts: empty → Catch 22, Razor Claws." in sept.storyteller.reads("journal")
    assert "Catch 22, Razor Claws</textarea>" in sept.storyteller.reads(
        "edit_character", sept.find("Ash").uuid
    )
    assert "which is not a name" in edit(sept, "Ash", known_gifts="22")().content.decode()
