"""House rules, a Gift and a sheet: their folds, and the fields that a chronicle has no use for."""

import re
from functools import partial

import pytest
from django.urls import reverse

from larp.models import Chronicle
from larp.play.roster import character_edits
from rules.minds_eye.house import BY_THE_BOOK, House
from tests.forms.reading import untouched
from tests.sept import text, words

VAMPIRE = {"kind": "vampire"}
WHOLE_SHEET = {
    "rank": ("Fostern", "Fostern"),
    "social_traits": ("5", 5),
    "mental_traits": ("Alert 2", ("Alert", "Alert")),
    "abilities": ("Brawl 2, Dodge", ("Brawl", "Brawl", "Dodge")),
    "negative_traits": ("Clumsy", ("Clumsy",)),
    "merits": ("Luck", ("Luck",)),
    "flaws": ("Lame", ("Lame",)),
    "weapons": ("Sword, Fang (+2, 1 aggravated)", ("Sword", "Fang (+2, 1 aggravated)")),
    "armor": ("Leather", ("Leather",)),
}


def opened(sept, url):
    return untouched(sept.admin.get(url), "opened")


def save(sept, url, form=None, **changes):
    sent = sept.admin.post(url, (form or opened(sept, url)) | changes)
    assert sent.status_code == 302, sent.context["form"].errors


def now(sept):
    return Chronicle.objects.get(pk=sept.chronicle.pk)


def retire(sept, name):
    sept.write(partial(character_edits.retire, uuid=sept.find(name).uuid, retired=True))


def open_folds(page):
    return re.findall(r'class="fold part" open>\s*<summary>([^<]+)', page)


def pages_that_tell_of_blood(sept):
    pages = [["presets"], ["house_rules"], ["preset", "gifts"]]
    return [p[0] for p in pages if re.search("(?i)blood|discipline", sept.admin.reads(*p))]


@pytest.mark.parametrize("who", ["on the roster", "a ghoul", "in a scene", "a stat block"])
def test_blood_and_disciplines_show_only_once_someone_has_them(sept, who):
    assert pages_that_tell_of_blood(sept) == []
    if who == "in a scene":
        sept.storyteller.does("minor_npcs", name="Leech", kind="vampire", count=1)
    elif who == "a stat block":
        save(sept, sept.url("new_block"), name="Leech", **VAMPIRE)
    else:
        sept.create("Dee", {"kind": "ghoul"} if who == "a ghoul" else VAMPIRE)
    assert pages_that_tell_of_blood(sept) == ["presets", "house_rules", "preset"]
    assert ("sunlight" in sept.admin.reads("house_rules")) == (who != "a ghoul")


def test_what_is_left_off_a_form_keeps_its_value(sept):
    rules, gifts = sept.url("house_rules"), sept.url("preset", "gifts")
    sept.create("Dee", VAMPIRE)
    save(sept, rules, sunlight_levels=5)
    save(sept, gifts, source="Red Draught", blood=2, x_most=3, x_paid_in="blood")
    retire(sept, "Dee")
    assert pages_that_tell_of_blood(sept) == []
    save(sept, rules, rage_heals=3)
    save(sept, f"{gifts}?name=Red Draught", rage=1)
    assert now(sept).own_house == House(sunlight_levels=5, rage_heals=3)
    (gift,) = now(sept).stored_presets["gifts"]
    assert (gift["blood"], gift["x_paid_in"], gift["rage"]) == (2, "blood", 1)


def test_a_form_is_read_as_it_was_drawn_whoever_came_or_went(sept):
    rules = sept.url("house_rules")
    before_she_came = opened(sept, rules)
    sept.create("Dee", VAMPIRE)
    save(sept, rules, before_she_came, rage_heals=3)
    assert now(sept).house.vampires_halve_bashing
    before_she_went = opened(sept, rules)
    retire(sept, "Dee")
    save(sept, rules, before_she_went, vampires_halve_bashing=[])
    assert not now(sept).house.vampires_halve_bashing


@pytest.mark.parametrize(("sent", "house"), [({}, House()), ({"basis": "book"}, BY_THE_BOOK)])
def test_a_new_chronicle_starts_from_the_rules_chosen(sept, sent, house):
    given = {"name": "New", "system": "minds_eye", "time_zone": "UTC"}
    sept.admin.post(reverse("new_chronicle"), given | sent)
    assert Chronicle.objects.get(name="New").own_house == house


def test_a_system_with_one_set_of_rules_ignores_that_choice(sept):
    given = {"name": "New", "system": "hit_points", "time_zone": "UTC", "basis": "book"}
    assert sept.admin.post(reverse("new_chronicle"), given).status_code == 302


def test_house_rules_mark_what_differs_from_those_that_it_started_from(sept):
    sept.chronicle.store_rules(house=BY_THE_BOOK)
    page = words(sept.admin.reads("house_rules"))
    assert "started from Laws of the Wild Revised, by the book . No setting differs" in page
    save(sept, sept.url("house_rules"), rage_heals=2, scar_chops="on", glabro_traits="3")
    page = words(sept.admin.reads("house_rules"))
    at_first = ["1", "no", "Brawny, Robust, Tireless, Tough"]
    assert re.findall(r"changed At first: ([^.]+)", page) == at_first
    assert now(sept).house.glabro_traits == 3


def test_another_systems_house_rules_are_set_against_its_defaults(table):
    usual = table.chronicle.house.forms_add_stamina
    table.configure({"forms_add_stamina": not usual})
    page = words(table.admin.reads("house_rules"))
    assert re.findall(r"changed At first: (\w+)", page) == ["yes" if usual else "no"]


def test_a_fold_opens_for_a_value_or_an_error(sept):
    gifts = sept.url("preset", "gifts")
    assert open_folds(sept.admin.reads("preset", "gifts")) == ["Cost"]
    assert open_folds(sept.admin.reads("preset", "gifts", name="Razor Claws")) == [
        "Cost",
        "Effects",
    ]
    sent = sept.admin.post(gifts, opened(sept, gifts) | {"source": "Zap", "damage": "99"})
    assert open_folds(text(sent)) == ["Cost", "Rarer effects"]


@pytest.mark.parametrize("route", ["new_character", "new_block"])
def test_a_sheet_needs_only_a_name_and_takes_all_the_rest(sept, route):
    assert 'data-types="Grand klaive"' in sept.admin.reads(route)
    save(sept, sept.url(route), name="Bare")
    save(sept, sept.url(route), name="Dov", **{name: v[0] for name, v in WHOLE_SHEET.items()})
    sheet = dict(now(sept).sheets_in_use())["Dov"].sheet
    assert {name: getattr(sheet, name) for name in WHOLE_SHEET} == {
        name: value for name, (_, value) in WHOLE_SHEET.items()
    }
    # The track that the form opens with counts no power's levels.
    assert not sheet.track_is_whole


def test_a_blocks_attack_asks_only_for_what_a_hit_uses(sept):
    form = opened(sept, sept.url("new_block"))
    asked = {name.removeprefix("attack-0-") for name in form if name.startswith("attack-0-")}
    damage = {"bashing", "lethal", "aggravated"}
    assert asked == {"source", *damage, "silver", "ignores_armor", "natural"}
