"""The pages of a chronicle's weapons, armor, Gifts and Disciplines."""

import re
from urllib.parse import urlencode

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from larp.forms.presets import PresetForm
from larp.models import Chronicle
from larp.play.admin import presets
from rules.minds_eye.power_lists import GIFTS
from rules.parts.pools import left
from tests.exchange import moving
from tests.forms.reading import untouched
from tests.sept import text, words


def address(sept, key, route="preset", **query):
    return f"{sept.url(route, key)}?{urlencode(query)}"


def save(sept, key, item="", **changes):
    """Adds one, or edits that item. Returns the error's code, if it is refused."""
    url = address(sept, key, name=item)
    sent = sept.admin.post(url, untouched(sept.admin.get(url), "opened") | changes)
    return sent.status_code != 302 and sent.context["form"].errors.as_data()["__all__"][0].code


def press(sept, key, name, button, route="preset"):
    return text(sept.admin.post(address(sept, key, route, name=name), {button: ""}, follow=True))


def same_as(sept, name, meant, key="gifts"):
    url, naming = address(sept, key, "same_as", name=name), sept.chronicle.preset_list(key).naming
    form = untouched(sept.storyteller.get(url), naming)
    return text(sept.storyteller.post(url, form | {"same_as": meant}, follow=True))


def stored(sept, key="gifts"):
    return Chronicle.objects.get(pk=sept.chronicle.pk).stored_presets.get(key)


def gifts_page(sept):
    return words(sept.storyteller.reads("whole_list", "gifts"))


def test_the_unlisted_come_first_then_the_known_then_its_own_then_the_rest(sept):
    sept.edit_sheet("Ash", known_gifts=("razor claws", "Moon Dance"))
    sept.edit_sheet("Brenna", known_gifts=("Ragabash: Moon dance",))
    sept.chronicle.blocks.create(name="Rat", stored_sheet={"known_gifts": ["Squeak"]})
    save(sept, "gifts", source="Ash Walk", gnosis=1)
    page = gifts_page(sept)
    order = [
        "Moon Dance Fill in Same as… Ash, Brenna",
        "Squeak Fill in Same as… Rat",
        "Razor Claws",
        "Ash Walk your own",
        "Adaptation",
    ]
    assert sorted(order, key=page.index) == order
    # Only a suggested block knows Resist Pain.
    assert "Known here: 1 " in page
    assert "2 known but not listed: Moon Dance; Squeak" in words(sept.admin.reads("presets"))


def test_a_gift_shows_its_figures_test_reminder_and_page(sept):
    assert re.search(
        "Balor’s Gaze Laws of the Wild Revised, p. 138 1 Rage . 1 Gnosis, −5 traits, the scene · "
        r"Social test against 8 \(retest Occult\) One target at a time",
        gifts_page(sept),
    )


def test_an_unlisted_gift_is_filled_in_and_then_used(sept):
    sept.edit_sheet("Ash", known_gifts=("Moon & Dance",))
    link = re.search(r'href="([^"]+)"[^>]*>Fill in', sept.admin.reads("whole_list", "gifts"))[1]
    sept.admin.post(link, untouched(sept.admin.get(link), "source") | {"rage": 2})
    (item,) = stored(sept)
    assert item.keys() == {field.name for field in GIFTS.fields}
    assert "not listed" not in gifts_page(sept)
    sept.player.does("power", power="Moon & Dance")
    assert left(sept.find("Ash").state, "rage") == 2


@pytest.mark.parametrize("only", [{"gnosis": 1}, {"test": "mental"}, {"reminder": "Glows."}])
def test_a_cost_a_test_or_a_reminder_is_enough(sept, only):
    assert save(sept, "gifts", source="Moon Dance") == "no_effect"
    assert not save(sept, "gifts", source="Moon Dance", **only)


def test_figures_that_cannot_go_together_are_refused(sept):
    assert save(sept, "gifts", "Spirit of the Fray", rage=1) == "invalid"


def test_only_what_is_changed_is_stored_and_changing_it_back_stores_nothing(sept):
    save(sept, "gifts", "Razor Claws", rage=2)
    assert [(each["source"], each["rage"], each["claws"]) for each in stored(sept)] == [
        ("Razor Claws", 2, 1)
    ]
    assert "Razor Claws changed Laws of the Wild" in gifts_page(sept)
    save(sept, "gifts", "Razor Claws", rage=1)
    assert stored(sept) is None


def test_a_shipped_gift_is_put_back_but_never_removed_or_renamed(sept):
    save(sept, "gifts", "Razor Claws", rage=2)
    assert save(sept, "gifts", "Razor Claws", source="Sharp Claws") == "shipped"
    assert "not removed" in press(sept, "gifts", "Razor Claws", "delete")
    assert len(stored(sept)) == 1
    press(sept, "gifts", "Razor Claws", "put_back")
    assert stored(sept) is None


@pytest.mark.parametrize("key", ["gifts", "disciplines"])
def test_every_shipped_power_fits_its_form(sept, key):
    sept.create("Dee", {"kind": "vampire"})
    listed = sept.chronicle.preset_list(key)
    for name, item in listed.items({}).items():
        shown = {
            box.name: box.value() for box in PresetForm(None, sept.chronicle, listed, item, name)
        }
        form = PresetForm(shown, sept.chronicle, listed, item, name)
        assert form.is_valid(), (name, form.errors)
        assert not listed.differs(form.given(), item), name


@pytest.mark.parametrize(
    ("key", "typed", "there"),
    [
        ("gifts", {"source": "mothers touch", "rage": 1}, "Mother’s Touch"),
        ("gifts", {"source": "Ahroun: The Razor-Claws", "rage": 1}, "Razor Claws"),
        ("gifts", {"source": "Rsist Toxin", "rage": 1}, "Resist Toxin"),
        ("gifts", {"source": "talons", "rage": 1}, "Razor Claws"),
        ("weapons", {"source": "wolf-bite", "lethal": 1}, "Wolf bite"),
        ("armor", {"name": "RIOTSUIT", "rating": 1}, "Riot suit"),
    ],
)
def test_nothing_is_listed_twice_by_another_spelling(sept, key, typed, there):
    same_as(sept, "Talons", "Razor Claws")
    page = text(sept.admin.post(sept.url("preset", key), typed))
    assert f"already has one of that name: “{there}”" in page


def test_same_as_gives_a_name_anothers_figures_until_it_is_undone(sept):
    sept.edit_sheet("Ash", known_gifts=("Talons",))
    assert "not listed" not in same_as(sept, "Talons", "Razor Claws")
    assert stored(sept) == [{"source": "Talons", "same_as": "Razor Claws"}]
    sept.player.does("power", power="Talons")
    assert sept.find("Ash").describe().running == ("Razor Claws",)
    assert "Known, but not listed: 1" in press(sept, "gifts", "Talons", "delete", "same_as")
    assert stored(sept) is None


def test_same_as_takes_no_listed_name_and_makes_no_chain(sept):
    same_as(sept, "Talons", "Razor Claws")
    assert "“Talons” is not on the list" in same_as(sept, "Nails", "Talons")
    assert "already has one" in same_as(sept, "Resist Pain", "Razor Claws")
    assert len(stored(sept)) == 1


def test_other_names_follow_a_renaming_and_go_with_a_removal(sept):
    save(sept, "gifts", source="Moon Dance", gnosis=1)
    for name in ("Moon Jig", "Moon Reel"):
        same_as(sept, name, "Moon Dance")
    assert not save(sept, "gifts", "Moon Dance", source="Moon Jig")
    assert [(each["source"], each.get("same_as")) for each in stored(sept)] == [
        ("Moon Jig", None),
        ("Moon Reel", "Moon Jig"),
    ]
    press(sept, "gifts", "Moon Jig", "delete")
    assert stored(sept) is None


def test_weapons_and_armor_that_the_lists_lack_are_shown_and_can_be_matched(sept):
    own = "Fang dagger (+2, 1 aggravated)"
    sept.edit_sheet("Ash", weapons=("Glock", "sword", own), armor=("Kevlar", "Bone (2)"))
    page = words(sept.admin.reads("presets"))
    assert re.findall(r"not listed: (\d \w+) Fill in Same as… Ash", page) == ["1 Glock", "1 Kevlar"]
    same_as(sept, "Glock", "Pistol", "weapons")
    assert "not listed" not in same_as(sept, "Kevlar", "Ballistic vest", "armor")
    assert "Pistol: 2 lethal · +2 traits, Firearms" in sept.find("Ash").attack_lines()
    sept.storyteller.does("hit", "Ash", lethal=3)
    assert sept.marks("Ash") == "L"
    assert "3 characters, 1 scene" in moving.upload(sept, moving.export(sept))


def test_a_weapon_may_only_add_traits(sept):
    assert not save(sept, "weapons", source="Shield", traits=3)
    assert "Shield +3 traits" in words(sept.admin.reads("presets"))


def test_a_list_takes_more_than_the_longest_real_sheet_and_then_says_that_it_is_full(sept):
    def holding(count):
        own = [GIFTS.figures({"source": f"Gift {n}", "rage": 1}) for n in range(count)]
        Chronicle.objects.update(stored_presets={"gifts": own})
        return save(sept, "gifts", source="One more", rage=1)

    assert not holding(202)
    assert holding(presets.MOST_OVERLAID) == "limit"


@pytest.mark.parametrize("page", [["presets"], ["whole_list", "gifts"]])
def test_more_characters_take_no_more_queries(sept, page):
    def queries():
        with CaptureQueriesContext(connection) as made:
            sept.admin.reads(*page)
        return len(made)

    queries()
    before = queries()
    for number in range(4):
        sheet = {"known_gifts": [f"Gift {number}", "Razor Claws"], "weapons": ["Glock"]}
        sept.create(f"Cub {number}", sheet)
        sept.chronicle.blocks.create(name=f"Rat {number}", stored_sheet=sheet)
    assert queries() == before


def test_a_list_is_indexed_once_and_afresh_after_each_edit(sept):
    mine, other = (Chronicle.objects.get(pk=sept.chronicle.pk) for _ in range(2))
    weapons = mine.weapon_list
    for name in ("Flail", "Mace"):
        other.index(weapons)
        mine.store_rules(lists={weapons.key: [{"source": name, "lethal": 2, "traits": 0}]})
        other.refresh_from_db()
        for each in (mine, other):
            assert list(each.index(weapons)) == [name.casefold()]
            assert each.index(weapons) is each.index(weapons)
            assert each.own_lists is each.own_lists
