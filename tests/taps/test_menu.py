import re
from itertools import chain

from tests.sept import text


def menu(person, *names, **values):
    """The labels on top, those in groups, and those under the fold."""
    page = text(person.send("menu", *names, open=1, **values))
    in_sight, _, folded = page.partition("Everything else")
    likely, _, grouped = in_sight.partition("<section")
    return [
        re.findall(r'name="do"[^>]*>\s*<span>([^<]+)', part) for part in (likely, grouped, folded)
    ]


def gifts_and_armor(person, *names):
    page = text(person.send("powers", *names, open=1))
    return set(re.findall(r'name="do"[^>]*>\s*<span>([^<]+)', page))


def test_the_unhurt_are_offered_no_healing_and_nothing_to_regain(sept):
    likely, grouped, folded = menu(sept.storyteller, "Ash")
    assert likely == ["Shift form…"]
    assert {"Spend 1 Rage", "Berserk frenzy", "Kill…"} <= set(grouped)
    idle = {"Heal…", "Deathblow…", "Rage-Heal…", "Regain 1 Rage"}
    assert idle <= set(folded) - set(grouped)


def test_what_the_fallen_need_comes_first(sept):
    sept.storyteller.does("hit", "Ash", aggravated=8)
    assert {"Heal…", "Deathblow…", "Rage-Heal…"} <= set(menu(sept.storyteller, "Ash")[0])


def test_a_human_is_offered_no_frenzy_but_can_be_ruled_into_one(sept):
    assert "Berserk frenzy" in menu(sept.storyteller, "Marta")[2]
    sept.storyteller.does("berserk", "Marta")
    assert menu(sept.storyteller, "Marta")[0] == ["End “frenzy”"]


def test_one_refusal_among_several_folds_it_away_but_one_with_no_need_does_not(sept):
    sept.storyteller.does("spend_rage", "Ash")
    sept.storyteller.does("lose_trait", "Ash")
    _, grouped, folded = menu(sept.storyteller, "Ash", "Brenna")
    assert "Regain 1 Rage" in folded
    assert "Refresh traits" not in folded
    assert "Traits…" in grouped


def test_a_player_who_is_unhurt_can_still_ask_to_heal_another(sept):
    assert "Ask to heal someone…" in menu(sept.player)[1]


def test_sorting_loses_nothing(sept):
    sept.storyteller.does("hit", "Ash", lethal=4)
    likely, everything, folded = menu(sept.storyteller, "Ash", everything=1)
    assert likely == folded == []
    reached = set(chain(*menu(sept.storyteller, "Ash")))
    reached.update(menu(sept.storyteller, "Ash", group="Traits")[1])
    reached.update(gifts_and_armor(sept.storyteller, "Ash"))
    assert reached >= set(everything)


def test_traits_and_gifts_and_armor_are_the_only_menus_in_the_menu(sept):
    sept.edit_sheet("Ash", social_traits=3, abilities=["Brawl"], known_gifts=["Razor Claws"])
    for person, names in ((sept.storyteller, ["Ash"]), (sept.player, [])):
        page = text(person.send("menu", *names, open=1))
        leads = re.findall(r'value="action=(?:menu|powers)&[^>]*>\s*<span>([^<]+)', page)
        assert leads == ["Traits…", "Gifts and armor…"]
        traits = menu(person, *names, group="Traits")[1]
        assert {"Lose a trait", "Lose Robust", "Lose a Social trait", "Spend Brawl"} <= set(traits)
    assert {"Razor Claws", "Put on armor…"} <= gifts_and_armor(sept.storyteller, "Ash")
    assert gifts_and_armor(sept.player) == {"Razor Claws"}


def test_a_player_who_knows_no_gift_is_not_led_to_an_empty_menu(sept):
    assert "Gifts and armor…" not in chain(*menu(sept.rival))


def test_one_group_alone_keeps_its_buttons_in_place(sept):
    assert menu(sept.player, group="Willpower")[1:] == [
        ["Ignore wound penalties this round", "Spend 1 Willpower", "Regain 1 Willpower"],
        [],
    ]
