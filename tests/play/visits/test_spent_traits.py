"""The whole sheet goes with her, and what she spends of it goes both ways."""

import json

import pytest

from larp.models import Papers
from tests.sept import words
from tests.travel import brings_in, issues, previews

SHEET = {
    "rank": "Adren",
    "social_traits": 3,
    "mental_traits": ("Alert", "Alert"),
    "abilities": ("Brawl", "Brawl", "Brawl"),
    "merits": ("Lucky",),
    "flaws": ("Phobia, Severe",),
    "weapons": ("Spear (+2, 2 lethal, Melee)",),
    "armor": ("Leather",),
}


@pytest.fixture
def papers(sept):
    sept.edit_sheet("Ash", **SHEET)
    sept.storyteller.does("shift", "Ash", into="crinos")
    for action in ("lose_trait:Ferocious", "lose_social", *["lose_abilities:Brawl"] * 2):
        sept.storyteller.does(action, "Ash")
    return issues(sept)


def test_the_host_can_read_them(host, papers):
    page = words(previews(host, papers))
    for shown in ("Spear (+2, 2 lethal, Melee)", "Alert 2", "Brawl ×2", "traits spent Ferocious"):
        assert shown in page
    assert "Mental traits spent" not in page


def test_they_go_with_her_and_come_home(sept, host, papers):
    guest = host.admits(papers).state
    assert guest.sheet == sept.find("Ash").state.sheet
    assert (guest.form_traits_spent, len(guest.social_spent)) == (("Ferocious",), 1)
    for action in ("lose_trait", "lose_mental:Alert", "lose_luck:Lucky", "regain_abilities:Brawl"):
        host.storyteller.does(action, "Ash")
    brings_in(sept, host.sends_home())
    ash = sept.find("Ash").state
    assert (len(ash.traits_spent), ash.form_traits_spent) == (1, ("Ferocious",))
    assert (len(ash.social_spent), ash.mental_spent) == (1, ("Alert",))
    assert (ash.abilities_spent, ash.luck_spent) == (("Brawl",), ("Lucky",))


def test_papers_from_before_those_travelled_do_not_look_changed(sept, host):
    older = json.loads(issues(sept))
    del older["wounds"]["form_traits_spent"]
    Papers.objects.update(file=older)
    host.admits(json.dumps(older).encode())
    assert "has changed here" not in previews(sept, host.sends_home())
