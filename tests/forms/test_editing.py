"""Two people have one form open. Each saves only what she changed, or hears of the other."""

from collections.abc import Callable
from dataclasses import dataclass
from urllib.parse import urlencode

import pytest

from larp.forms.keyed import KeyedForm
from tests.forms.reading import untouched
from tests.sept import text


@dataclass
class Page:
    address: str
    # Reads back what is stored, by field.
    stored: Callable[[], dict]
    # A field with two new values for it, and another field with one.
    field: str
    values: tuple
    other: dict


def preset_page(sept, key, name):
    return f"{sept.url('preset', key)}?{urlencode({'name': name})}"


def presets(sept, key):
    sept.chronicle.refresh_from_db()
    return sept.chronicle.presets(sept.chronicle.preset_list(key))


def weapon(sept):
    address = preset_page(sept, "weapons", "Gun")
    return Page(address, lambda: presets(sept, "weapons")["Gun"], "lethal", (3, 4), {"bashing": 1})


def gift(sept):
    name = "Mother’s Touch"
    address = preset_page(sept, "gifts", name)
    return Page(address, lambda: presets(sept, "gifts")[name], "gnosis", (2, 3), {"on": "anyone"})


def listed_scar(sept):
    name, effects = "Deep scars", ("Deaf", "Itches")
    address = preset_page(sept, "scars", name)
    return Page(address, lambda: presets(sept, "scars")[name], "effect", effects, {"glory": 2})


def new_block(sept, name="Ghoul"):
    attacks = {"attack-0-source": "Hook", "attack-0-lethal": 1}
    attacks |= {"attack-1-source": "Bite", "attack-1-lethal": 2}
    page = sept.admin.get(sept.url("new_block"))
    sept.admin.post(sept.url("new_block"), untouched(page, "name") | {"name": name} | attacks)
    return sept.chronicle.blocks.get(name=name)


def stat_block(sept):
    block = new_block(sept)

    def stored():
        block.refresh_from_db()
        return {**block.stored_sheet, "note": block.note}

    return Page(block.get_absolute_url(), stored, "trait_count", (9, 11), {"note": "Fears fire."})


def new_encounter(sept):
    count = f"count-{new_block(sept).uuid}"
    sept.admin.post(sept.url("new_encounter"), {"name": "The cellar", count: 1})
    return sept.chronicle.encounters.get(name="The cellar"), count


def encounter(sept):
    cellar, count = new_encounter(sept)

    def stored():
        cellar.refresh_from_db()
        return {"name": cellar.name, count: cellar.lines.get().count}

    return Page(cellar.get_absolute_url(), stored, count, (2, 5), {"name": "The attic"})


def sheet(sept):
    def stored():
        ash = sept.find("Ash")
        return {"rage": ash.state.sheet.rage, "pack": ash.pack}

    address = sept.url("edit_character", sept.find("Ash").uuid)
    return Page(address, stored, "rage", (5, 6), {"pack": "Night Runners"})


def house_rules(sept):
    def stored():
        now = type(sept.chronicle).objects.get(pk=sept.chronicle.pk)
        return {"rage_heals": now.house.rage_heals, "name": now.name}

    return Page(sept.url("house_rules"), stored, "rage_heals", (3, 4), {"name": "Copper Lake"})


def scar(sept):
    row = sept.rage_heal()

    def stored():
        row.refresh_from_db()
        return vars(row)

    return Page(sept.url("scar", row.uuid), stored, "name", ("Split lip", "Limp"), {"glory": 2})


@pytest.fixture(params=[weapon, gift, listed_scar, stat_block, encounter, sheet, house_rules, scar])
def page(request, sept):
    return request.param(sept)


def opened_twice(sept, address, field):
    return (untouched(sept.admin.get(address), field) for _ in range(2))


def save(sept, address, form):
    response = sept.admin.post(address, form)
    assert response.status_code == 302, text(response)


def refusal(response):
    assert response.status_code == 200
    forms = (response.context.get(name) for name in ("amend", "form"))
    form = next(each for each in forms if isinstance(each, KeyedForm))
    return form.non_field_errors().as_data()[0].code


def test_changes_to_different_values_are_both_kept(sept, page):
    first, second = opened_twice(sept, page.address, page.field)
    save(sept, page.address, first | {page.field: page.values[0]})
    save(sept, page.address, second | page.other)
    assert page.stored().items() >= {page.field: page.values[0], **page.other}.items()


def test_a_change_to_the_same_value_is_told_and_nothing_is_lost(sept, page):
    first, second = opened_twice(sept, page.address, page.field)
    theirs, mine = page.values
    save(sept, page.address, first | {page.field: theirs})
    before = dict(page.stored())

    told = sept.admin.post(page.address, second | {page.field: mine} | page.other)
    assert refusal(told) == "conflict"
    assert f"“{theirs}”" in text(told)
    assert page.stored() == before

    save(sept, page.address, untouched(told, page.field))
    assert page.stored().items() >= {page.field: mine, **page.other}.items()


def test_two_who_make_the_same_change_do_not_conflict(sept, page):
    first, second = opened_twice(sept, page.address, page.field)
    save(sept, page.address, first | {page.field: page.values[0]})
    save(sept, page.address, second | {page.field: page.values[0]} | page.other)
    assert page.stored().items() >= page.other.items()


def test_a_change_that_lands_just_before_the_lock_is_seen(sept, page, monkeypatch):
    first, second = opened_twice(sept, page.address, page.field)

    def overtaken(*arguments):
        monkeypatch.undo()
        save(sept, page.address, first | {page.field: page.values[0]})
        return KeyedForm.write(*arguments)

    monkeypatch.setattr(KeyedForm, "write", overtaken)
    told = sept.admin.post(page.address, second | {page.field: page.values[1]})
    assert refusal(told) == "conflict"


@pytest.mark.parametrize("system", ["sept", "table", "classic", "docks"])
def test_renaming_any_listed_item_changes_nothing_else_of_it(request, db, system):
    game = request.getfixturevalue(system)
    for listed in (each for each in game.chronicle.system.presets if not each.overlaid):
        naming = listed.naming
        for name, item in presets(game, listed.key).items():
            address = preset_page(game, listed.key, name)
            save(game, address, untouched(game.admin.get(address), naming) | {naming: f"{name} II"})
            renamed = presets(game, listed.key)[f"{name} II"]
            assert renamed.items() >= {**item, naming: f"{name} II"}.items()
            assert not any(renamed[each] for each in renamed.keys() - item.keys())


def test_two_changes_cannot_add_up_to_a_weapon_that_does_nothing(sept):
    address = preset_page(sept, "weapons", "Silver")
    save(sept, address, untouched(sept.admin.get(address), "lethal") | {"bashing": 1})
    first, second = opened_twice(sept, address, "lethal")
    save(sept, address, first | {"lethal": ""})
    assert refusal(sept.admin.post(address, second | {"bashing": ""})) == "no_effect"
    assert presets(sept, "weapons")["Silver"]["bashing"] == 1


def test_what_was_typed_for_a_weapon_that_is_gone_can_be_saved_as_new(sept):
    address = preset_page(sept, "weapons", "Gun")
    first, second = opened_twice(sept, address, "lethal")
    save(sept, address, first | {"source": "Musket"})
    told = sept.admin.post(address, second | {"lethal": 4})
    assert refusal(told) == "removed"
    save(sept, address, untouched(told, "lethal"))
    assert [presets(sept, "weapons")[name]["lethal"] for name in ("Musket", "Gun")] == [2, 4]


@pytest.mark.parametrize("kind", ["block", "encounter"])
def test_what_was_typed_for_a_foe_that_is_gone_can_be_saved_as_new(sept, kind):
    row = new_block(sept) if kind == "block" else new_encounter(sept)[0]
    address = row.get_absolute_url()
    form = untouched(sept.admin.get(address), "name")
    sept.storyteller.post(sept.url(f"remove_{kind}", row.uuid))
    told = sept.admin.post(address, form | {"name": "Back again"})
    assert refusal(told) == "removed"
    save(sept, address, untouched(told, "name"))
    assert type(row).objects.filter(name="Back again").count() == 1


def attacks(sept):
    return [(a["source"], a["lethal"]) for a in sept.chronicle.blocks.get(name="Ghoul").attacks]


def test_an_attack_is_edited_though_others_came_and_went(sept):
    address = new_block(sept).get_absolute_url()
    first, second = opened_twice(sept, address, "name")
    kick = {"attack-2-source": "Kick", "attack-2-lethal": 1}
    spit = {"attack-2-source": "Spit", "attack-2-lethal": 4}
    save(sept, address, first | {"attack-0-source": ""} | kick)
    save(sept, address, second | {"attack-1-lethal": 3} | spit)
    assert attacks(sept) == [("Bite", 3), ("Kick", 1), ("Spit", 4)]


def test_a_change_to_the_same_attack_is_told(sept):
    address = new_block(sept).get_absolute_url()
    first, second = opened_twice(sept, address, "name")
    save(sept, address, first | {"attack-1-lethal": 5})
    told = sept.admin.post(address, second | {"attack-1-lethal": 3})
    assert refusal(told) == "conflict"
    assert "Bite: 5 lethal" in text(told)
    save(sept, address, untouched(told, "name"))
    assert attacks(sept) == [("Hook", 1), ("Bite", 3)]


def test_an_encounter_keeps_the_npcs_and_blocks_that_each_added(sept):
    for name in ("Landlord", "Cook", "Maid"):
        sept.create(name, npc=True)
    landlord, cook, maid = (sept.find(name).uuid for name in ("Landlord", "Cook", "Maid"))
    cellar, _ = new_encounter(sept)
    address = cellar.get_absolute_url()
    save(sept, address, untouched(sept.admin.get(address), "name") | {"npcs": [maid]})
    second = untouched(sept.admin.get(address), "name")
    rats = {f"count-{new_block(sept, 'Rat').uuid}": 3, "npcs": [maid, landlord]}
    save(sept, address, untouched(sept.admin.get(address), "name") | rats)
    save(sept, address, second | {"npcs": [cook]})
    assert sorted(map(str, cellar.lines.all())) == ["3 × Rat", "Cook", "Ghoul", "Landlord"]


def test_a_form_whose_opening_values_are_damaged_saves_nothing(sept):
    page = weapon(sept)
    form = untouched(sept.admin.get(page.address), "lethal")
    told = sept.admin.post(page.address, form | {"opened": "damaged", "lethal": 4})
    assert refusal(told) == "stale"
    assert page.stored()["lethal"] == 2


def what_players_see(sept, form):
    return sept.storyteller.post(sept.url("commands"), form, headers={"HX-Request": "true"})


def test_what_players_see_keeps_both_changes_and_tells_of_a_conflict(sept):
    first, second, third = (
        untouched(sept.storyteller.send("show", "Marta", open=1), "alias") for _ in range(3)
    )
    what_players_see(sept, first | {"alias": "a nurse"})
    what_players_see(sept, second | {"reveal": "words"})
    told = what_players_see(sept, third | {"alias": "a cook"})
    assert told.get("Scarbook-Refusal") == "conflict"
    assert (sept.find("Marta").alias, sept.find("Marta").reveal) == ("a nurse", "words")
    assert "Scarbook-Saved" in what_players_see(sept, untouched(told, "alias"))
    assert (sept.find("Marta").alias, sept.find("Marta").reveal) == ("a cook", "words")
