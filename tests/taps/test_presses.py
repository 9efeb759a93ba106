"""What a button showed is what applies, and one press applies once."""

import html
import re
from urllib.parse import parse_qs

import pytest
from django.urls import reverse

from larp.models import Chronicle
from rules.systems import DEFAULT_SYSTEM
from tests.sept import text


def offered(response, name):
    """The value of the button or the pick for that preset."""
    found = re.search(rf'name="preset" value="({name}[^"]*)"', response.content.decode())
    return html.unescape(found[1])


def edit(sept, key, name, **item):
    sept.admin.post(sept.url("preset", key), item, query_params={"name": name})


@pytest.mark.parametrize("change", [{"source": "Gun", "aggravated": 5}, {"delete": ""}])
def test_a_weapon_does_what_its_button_showed(sept, change):
    on_board = re.search(r'value="(action=hit&preset=Gun[^"]*)"', sept.storyteller.board)[1]
    in_dialog = offered(sept.player.send("hit", open=1), "Gun")
    edit(sept, "weapons", "Gun", **change)
    sept.storyteller.does("hit", "Brenna", do=on_board)
    sept.player.does("hit", preset=in_dialog)
    assert sept.marks("Ash") == sept.marks("Brenna") == "LL"


def test_a_weapon_that_is_only_named_does_what_the_list_says(sept):
    edit(sept, "weapons", "Gun", source="Gun", aggravated=3)
    sept.player.does("hit", preset="Gun")
    assert sept.marks("Ash") == "AAA"


def test_a_gift_does_what_its_button_showed(sept):
    sept.storyteller.does("hit", "Marta", bashing=2)
    shown = offered(sept.storyteller.send("heal", "Marta", open=1), "Medical care")
    edit(sept, "gifts", "Medical care", source="Medical care", levels=2)
    sept.storyteller.does("heal", "Marta", preset=shown)
    assert sept.marks("Marta") == "B"


def test_a_tabletop_pick_in_a_dialog_does_what_it_showed(table):
    shown = offered(table.storyteller.send("hit", "Marta", open=1), "Gun")
    edit(table, "weapons", "Gun", source="Gun", weapon_damage="aggravated")
    table.storyteller.does("hit", "Marta", preset=shown, amount=2)
    assert table.marks("Marta") == "LL"


def test_a_pick_is_still_picked_when_its_dialog_comes_back(table):
    shown = offered(table.storyteller.send("hit", "Marta", open=1), "Gun")
    page = text(table.storyteller.send("hit", "Marta", preset=shown, amount="many"))
    assert f'value="{shown}" checked' in page


def test_what_a_button_claims_is_checked_like_anything_typed(sept):
    shown = offered(sept.player.send("hit", open=1), "Gun")
    assert sept.player.send("hit", preset=shown.replace("=2", "=9999")).status_code == 422
    assert not sept.marks("Ash")


@pytest.mark.parametrize("field", ["key", "csrfmiddlewaretoken"])
def test_a_lone_button_applies_once_for_each_press(sept, field):
    address, before = sept.url("replace_card", sept.find("Ash").uuid), sept.entries
    for press in ("first", "first", "second"):
        sept.admin.post(address, {field: press})
    assert sept.entries == before + 2


@pytest.mark.parametrize(
    ("name", "sent"),
    [("Gun", {"delete": ""}), ("Gun", {"source": "Musket"}), ("", {"source": "Pike"})],
)
def test_a_change_to_a_list_that_arrives_twice_is_no_error(sept, name, sent):
    address, before = sept.url("preset", "weapons") + f"?name={name}", sept.entries
    replies = [sept.admin.post(address, {"key": "once", "lethal": 2, **sent}) for _ in range(2)]
    assert [each.get("Location") for each in replies] == [sept.url("presets")] * 2
    assert sept.entries == before + 1


def test_a_new_chronicle_that_arrives_twice_is_made_once_and_opened(sept):
    sent = {"key": "once", "name": "Second", "system": DEFAULT_SYSTEM, "time_zone": "UTC"}
    replies = [sept.admin.post(reverse("new_chronicle"), sent) for _ in range(2)]
    made = Chronicle.objects.get(name="Second")
    assert [each.get("Location") for each in replies] == [made.get_absolute_url()] * 2
    again = sept.admin.post(reverse("new_chronicle"), sent | {"key": "another"})
    assert "You already have a chronicle of that name." in text(again)


def test_why_under_more_opens_the_rule_that_fits_her_state(sept):
    sept.storyteller.does("hit", "Ash", aggravated=9)
    pages = (
        sept.storyteller.reads("character", sept.find("Ash").uuid).partition('id="standing"')[2],
        text(sept.storyteller.send("menu", "Ash", open=1)),
    )
    on_sheet, in_menu = (parse_qs(re.search(r'"(action=why[^"]+)', p)[1])["subject"] for p in pages)
    assert in_menu == on_sheet != ["penalty"]
