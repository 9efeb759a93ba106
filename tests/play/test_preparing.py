"""What a doer can do, pays and adds is read where her command takes effect."""

import re

import pytest
from django.utils import timezone

from larp.history import verify
from tests.dialog import Dialog
from tests.sept import fingerprint, gnosis, text

ROUND_ONE = {"fight": 1, "round": 1}
TOUCH = {"preset": "Mother’s Touch"}


def uuid(sept, name):
    return sept.find(name).uuid


def button(dialog, name):
    """As that preset's button sends it."""
    return re.search(rf'name="preset" value="({name}\t[^"]*)"', dialog.page)[1]


def waiting(sept):
    return sept.chronicle.waiting.latest("id").uuid


def attacker(sept):
    return sept.chronicle.entries.latest("number").steps.get().command["data"]["attacker"]


def previewed_and_sent(sept, page, form):
    shown = text(sept.storyteller.post(sept.url(page), form))
    sept.storyteller.post(sept.url(page), form | {"previewed": fingerprint(shown)})
    return sept.chronicle.entries.latest("number")


@pytest.fixture
def razor(fight):
    """Of a storyteller's own making, they leave her still up."""
    fight.admin.does("use_gift", "Ash", source="Razor Claws", rage=1, lasts="scene", claws=1)
    return fight


@pytest.fixture
def hurt(fight):
    fight.storyteller.does("hit", "Ash", "Brenna", "Marta", bashing=2)
    return fight


@pytest.mark.parametrize("turns", ["on", "off"])
def test_razor_claws_adds_from_other_hit_and_from_the_phone(razor, turns):
    if turns == "off":
        razor.storyteller.does("turns_off")
    other_hit = Dialog(razor.storyteller, "hit", "Brenna")
    other_hit.press(preset=button(other_hit, "Claws"), attacker=uuid(razor, "Ash"))
    assert razor.marks("Brenna") == "AAA"
    phone = Dialog(razor.rival, "hit")
    by = {} if turns == "on" else {"credit": re.search(r'value="([^"]+)">Ash<', phone.page)[1]}
    phone.press(preset=button(phone, "Claws"), **by)
    assert razor.marks("Brenna") == "AAAAAA"


def test_a_dialog_holds_nothing_that_was_worked_out(razor):
    hit = razor.storyteller.does("hit", "Brenna", preset="Claws", attacker=uuid(razor, "Ash"))
    dialogs = [Dialog(razor.storyteller, action, "Brenna") for action in ("hit", "heal")]
    for dialog in (*dialogs, Dialog(razor.storyteller, "change", entry=hit.uuid)):
        assert not dialog.values.keys() & {"natural", "sharper", "gnosis", "hindrance", "pays"}


@pytest.mark.parametrize(
    ("was", "now", "marks"),
    [
        ("Claws", "Gun", "LL"),
        ("Fist", "Claws", "AAA"),
        ("Silver", "Gun", "LL"),
        ("Gun", "Silver", "AA"),
    ],
)
def test_a_fixed_hit_is_of_its_new_weapon_alone(razor, was, now, marks):
    razor.storyteller.does("shift", "Brenna", into="crinos", free="on")
    hit = razor.storyteller.does("hit", "Brenna", preset=was, attacker=uuid(razor, "Ash"))
    fix = Dialog(razor.storyteller, "change", entry=hit.uuid)
    assert fix.press(preset=button(fix, now)).apply().saved
    assert razor.marks("Brenna") == marks


def test_fixing_claws_to_a_gun_takes_away_the_scar(razor):
    razor.storyteller.does("hit", "Brenna", aggravated=5)
    hit = razor.storyteller.does("hit", "Brenna", preset="Claws", attacker=uuid(razor, "Ash"))
    razor.storyteller.answers("Brenna", "Rage-Heal")
    Dialog(razor.storyteller, "change", entry=hit.uuid).press(preset="Gun").apply()
    assert (razor.marks("Brenna"), razor.find("Brenna").scars.get().vanished) == ("AAAAALL", True)


@pytest.mark.parametrize(
    ("typed", "marks"), [({"aggravated": 1}, "AA"), ({"aggravated": 1, "source": "Torch"}, "A")]
)
def test_a_fixed_hit_keeps_its_weapon_for_as_long_as_it_keeps_its_name(razor, typed, marks):
    hit = razor.storyteller.does("hit", "Brenna", preset="Claws", attacker=uuid(razor, "Ash"))
    Dialog(razor.storyteller, "change", entry=hit.uuid).press(**typed).apply()
    assert razor.marks("Brenna") == marks


def test_silver_that_she_ticks_adds_to_a_weapon_and_silver_that_came_with_one_does_not(sept):
    sept.storyteller.does("shift", "Brenna", into="crinos")
    hit = sept.storyteller.does("hit", "Brenna", preset="Fist")
    fix = Dialog(sept.storyteller, "change", entry=hit.uuid)
    fix.press(preset="Silver").press(preset="Knife").apply()
    assert sept.marks("Brenna") == "L"
    fix = Dialog(sept.storyteller, "change", entry=hit.uuid)
    fix.press(preset="Gun", silver="on").apply()
    assert sept.marks("Brenna") == "AA"


def test_each_part_of_a_paper_entry_opens_on_its_own_values(sept):
    rows = {f"{uuid(sept, 'Ash')}-marks": "LLA", f"{uuid(sept, 'Brenna')}-marks": "B"}
    form = rows | {"when": timezone.now().strftime("%Y-%m-%dT%H:%M"), "reason": "The woods"}
    entry = previewed_and_sent(sept, "paper", form)
    fix = Dialog(sept.storyteller, "change", entry=entry.uuid)
    for name, marks in (("Brenna", "B"), ("Ash", "LLA")):
        fix.press(f"action=change&open=1&whose={uuid(sept, name)}")
        assert (fix.values["marks"], fix.values["who"]) == ([marks], [str(uuid(sept, name))])
        assert fix.press().refusal == "no_change"


def test_each_part_of_a_downtime_opens_on_its_own_values(sept):
    sept.storyteller.does("end_scene")
    ash, brenna = sept.find("Ash"), sept.find("Brenna")
    form = {"seconds": "2 days", "chosen": [ash.pk, brenna.pk], f"{ash.pk}-into": "crinos"}
    fix = Dialog(sept.storyteller, "change", entry=previewed_and_sent(sept, "downtime", form).uuid)
    assert fix.values["into"] == ["crinos"]
    fix.press(f"action=change&open=1&whose={brenna.uuid}")
    assert fix.press().refusal == "no_change"


def test_a_second_storytellers_fix_is_not_erased_by_one_opened_before_it(sept):
    hit = sept.storyteller.does("hit", "Brenna", lethal=1)
    hers, his = (Dialog(each, "change", entry=hit.uuid) for each in (sept.storyteller, sept.admin))
    hers.press(lethal=3).apply()
    assert his.press(attacker=uuid(sept, "Ash")).refusal == "stale"
    assert his.press("action=change&open=1").press(attacker=uuid(sept, "Ash")).apply().saved
    assert sept.marks("Brenna") == "LLL"


def test_a_late_heal_goes_in_though_its_healer_has_fallen_since(hurt):
    hurt.next_round()
    hurt.storyteller.does("hit", "Ash", aggravated=6)
    hurt.storyteller.answers("Ash", "Don’t heal")
    hurt.storyteller.does("heal", "Marta", healer=uuid(hurt, "Ash"), **TOUCH, **ROUND_ONE)
    hurt.storyteller.does("insert_late", request=waiting(hurt))
    assert (hurt.marks("Marta"), gnosis(hurt)) == ("B", 0)


def test_a_late_heal_is_refused_if_its_healer_was_unconscious_then(hurt):
    hurt.storyteller.does("add_condition", "Ash", name="unconscious", reason="Gas")
    hurt.next_round()
    hurt.storyteller.does("end:unconscious", "Ash", reason="Air")
    hurt.storyteller.does("heal", "Marta", healer=uuid(hurt, "Ash"), **TOUCH, **ROUND_ONE)
    assert hurt.storyteller.is_refused("insert_late", request=waiting(hurt)) == "cannot_act"
    hurt.storyteller.does("approve", request=waiting(hurt))
    assert hurt.marks("Marta") == "B"


def test_a_dead_surgeons_request_is_refused(docks):
    docks.storyteller.does("hit", "Brenna", amount=2, kind="vital")
    docks.player.does("treat", skill="surgery", seat=docks.find("Brenna").seat)
    docks.storyteller.does("kill", "Ash", reason="Fate")
    docks.storyteller.does("confirm_death", "Ash", sure="on")
    assert docks.storyteller.is_refused("approve", request=waiting(docks)) == "cannot_act"
    assert docks.find("Brenna").state.bleeding


def test_a_gift_on_several_is_paid_for_each(hurt):
    heal = {"healer": uuid(hurt, "Ash"), **TOUCH}
    assert hurt.storyteller.is_refused("heal", "Brenna", "Marta", **heal) == "cannot_pay"
    hurt.edit_sheet("Ash", gnosis=3)
    hurt.storyteller.does("heal", "Brenna", "Marta", **heal)
    assert (hurt.marks("Brenna"), hurt.marks("Marta"), gnosis(hurt)) == ("B", "B", 1)


def test_heal_reaches_whom_its_gift_reaches_and_needs_a_healer_who_knows_it(hurt):
    ash, brenna, teller = uuid(hurt, "Ash"), uuid(hurt, "Brenna"), hurt.storyteller
    assert teller.is_refused("heal", "Ash", healer=ash, **TOUCH) == "out_of_reach"
    assert teller.is_refused("heal", "Ash", healer=brenna, **TOUCH) == "not_known"
    assert hurt.rival.is_refused("heal", seat=hurt.find("Ash").seat, **TOUCH) == "not_known"
    teller.does("heal", "Ash", healer=brenna, preset="Medical care")
    assert hurt.marks("Ash") == "B"


def test_an_overruled_heal_still_costs_what_its_button_showed(hurt):
    heal = Dialog(hurt.storyteller, "heal", "Ash").press(healer=uuid(hurt, "Ash"), **TOUCH)
    assert heal.press(anyway=1, reason="A spirit helps").saved
    assert (hurt.marks("Ash"), gnosis(hurt)) == ("B", 0)


@pytest.mark.parametrize(
    ("gift", "on", "by", "left"),
    [("Mother’s Touch", "Brenna", "Ash", ("B", 0, 4)), ("Razor Claws", "Ash", "", ("BB", 1, 3))],
)
def test_insert_after_offers_the_chronicles_gifts(hurt, gift, on, by, left):
    dialog = Dialog(hurt.storyteller, "insert", entry=hurt.chronicle.entries.latest("number").uuid)
    (do,) = re.findall(rf'value="([^"]+)"[^>]*>\s*<span>{gift}', dialog.page)
    dialog.press(do, target=uuid(hurt, on)).press(healer=by and uuid(hurt, by))
    assert dialog.apply().saved
    assert (hurt.marks("Brenna"), gnosis(hurt), hurt.find("Ash").state.rage) == left
    assert list(verify.faults()) == []


@pytest.mark.parametrize("since", ["nothing", "a blow", "a round", "the fight"])
@pytest.mark.parametrize(
    ("action", "values"),
    [
        ("ignore_pain", {}),
        ("shift", {"into": "crinos", "with_rage": "on"}),
        ("power", {"power": "Razor Claws"}),
        ("spend_willpower", {}),
    ],
)
def test_a_player_takes_back_only_what_has_not_served_her(fight, action, values, since):
    def points():
        return fight.find("Ash").state.rage + fight.find("Ash").state.willpower

    fight.storyteller.does("hit", "Ash", aggravated=4)
    used = fight.player.does(action, **values)
    if since == "a blow":
        fight.storyteller.does("hit", "Marta", preset="Fist", attacker=uuid(fight, "Ash"))
    elif since != "nothing":
        fight.storyteller.does("next_round" if since == "a round" else "end_fight", round=1)
    fight.player.does("undo", entry=used.uuid)
    served = since != "nothing"
    assert (points(), fight.chronicle.waiting.count()) == (7 - served, served)


def test_i_was_hit_credits_a_hidden_attacker_and_never_the_one_who_seems_to_be_up(fight):
    def looks():
        return re.sub(r'value="[^"]{20,}"', "", Dialog(fight.rival, "hit").page)

    alone = looks()
    fight.storyteller.does("walk_in", name="Lurker", kind="homid", reveal="hidden", npc="on")
    fight.storyteller.does("move_turn", slot=fight.slot("Lurker"))
    assert (fight.up, looks()) == ("Lurker", alone)
    phone = Dialog(fight.rival, "hit")
    secrets = fight.find("Lurker").uuid, fight.find("Lurker").seat
    assert [each for each in secrets if str(each) in phone.page] == []
    assert phone.values["credit"] != Dialog(fight.rival, "hit").values["credit"]
    # The turn passes on while she chooses a weapon.
    fight.done()
    phone.press(preset="Knife")
    assert attacker(fight) == str(uuid(fight, "Lurker"))
    assert "Entered: your hit" not in fight.player.sheet
    assert "Lurker" not in fight.rival.sheet
