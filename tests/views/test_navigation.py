import re
from uuid import uuid4

import pytest

from larp.views import cards
from tests.sept import text


def links(page, label):
    row = re.search(rf'aria-label="{label}">(.*?)</nav>', page, re.S)
    return re.findall(r'<a href="[^"]+" (aria-current)?[^>]*>([^<]+)', row[1]) if row else []


def test_five_tabs_and_the_one_she_is_under_is_marked(sept):
    tabs = links(sept.admin.reads("members"), "Chronicle")
    assert [label for _, label in tabs] == ["Tonight", "Roster", "Scar log", "Journal", "Set-up"]
    assert [label for current, label in tabs if current] == ["Set-up"]
    beneath = sept.admin.reads("edit_character", sept.find("Ash").uuid)
    assert [label for current, label in links(beneath, "Chronicle") if current] == ["Roster"]


def test_set_up_lists_only_what_she_may_open(sept):
    def pages(person):
        return {label for _, label in links(person.reads("presets"), "In this tab")}

    assert pages(sept.admin) - pages(sept.storyteller) == {"House rules", "Members"}


def test_a_player_at_a_staff_address_is_told_so_whether_or_not_it_exists(sept):
    def told(person, uuid):
        page = text(person.get(sept.url("character", uuid), follow=True))
        return re.sub(r'value="\w{64}"', "", page)

    page = told(sept.player, sept.find("Brenna").uuid)
    assert "That page is for staff" in page
    assert sept.find("Ash").sheet_url in page
    assert "Brenna" not in page
    assert page == told(sept.player, uuid4())
    assert "That page is for staff" not in told(sept.stranger, uuid4())


def test_a_player_at_anothers_sheet_is_led_back_to_her_own(sept):
    response = sept.player.get(sept.find("Brenna").sheet_url)
    assert response.status_code == 403
    assert "Open Ash’s sheet" in text(response)
    assert "Brenna" not in text(response)


@pytest.mark.parametrize(
    ("query", "drawn"),
    [
        ({}, []),
        ({"all": 1}, ["Ash", "Brenna"]),
        ({"all": 1, "page": 2}, ["Marta"]),
        ({"all": 1, "q": "brenna’s PLAYER"}, ["Brenna"]),
        ({"all": 1, "q": "\0"}, []),
        ({"of": ["", "²", "9" * 30]}, []),
    ],
)
def test_cards_are_drawn_once_chosen_and_a_batch_at_a_time(sept, monkeypatch, query, drawn):
    monkeypatch.setattr(cards, "CARDS_AT_ONCE", 2)
    page = sept.storyteller.reads("cards", **query)
    assert re.findall(r"</svg>\s*<div>\s*<b>(\w+)", page) == drawn


def test_only_the_ticked_cards_are_drawn(sept):
    page = sept.storyteller.reads("cards", of=["", sept.find("Marta").pk])
    assert re.findall(r"<b>(\w+)", page) == ["Marta"]
    assert "Tick the cards" in sept.storyteller.reads("cards", of="")
