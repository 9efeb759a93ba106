"""Using a Gift is one entry, whoever pays and whoever it is used on."""

import pytest

from larp.history import verify
from larp.models import Chronicle
from tests.history.nights import end_night
from tests.sept import form_of, gnosis, text


def running(sept, name="Ash"):
    return [gift.name for gift in sept.find(name).state.running]


def touch(who, on, **more):
    seat = who.sept.find(on).seat
    return who.send("power", "Ash", power="Mother's Touch", seat=seat, **more)


def approve(sept):
    waiting = sept.chronicle.waiting.filter(status="waiting").earliest("id")
    return sept.storyteller.send("approve", request=waiting.uuid)


def add_gift(sept, source, **item):
    item = {"source": source, "on": "self", "lasts": "once", **item}
    assert sept.admin.post(sept.url("preset", "gifts"), item).status_code == 302


@pytest.fixture
def hurt(fight):
    """Brenna is at LLA."""
    fight.storyteller.does("hit", "Brenna", lethal=2)
    fight.storyteller.does("hit", "Brenna", aggravated=1)
    return fight


def test_her_own_gifts_are_buttons_and_one_press_pays_once(fight):
    assert "action=power&power=Razor+Claws" in fight.player.sheet
    for _ in range(2):
        used = fight.player.does("power", power="Razor Claws", key="once")
    assert (fight.find("Ash").state.rage, running(fight)) == (3, ["Razor Claws"])
    assert "for the scene" in fight.player.sheet
    fight.player.does("undo", entry=used.uuid)
    assert (fight.find("Ash").state.rage, running(fight)) == (4, [])


def test_she_uses_only_what_she_knows_at_the_listed_cost(fight):
    assert fight.player.send("power", power="Resist Pain").status_code == 403
    fight.player.does("power", power="Razor Claws", rage=0, claws=9)
    state = fight.find("Ash").state
    assert (state.rage, state.running[0].claws) == (3, 1)


def test_a_gift_that_is_not_listed_asks_its_cost_and_the_journal_names_it(fight):
    assert "only its cost is entered" in text(
        fight.player.send("power", power="Song of Heroes", open=1)
    )
    fight.player.does("power", power="Song of Heroes", gnosis=1)
    assert "Uses Song of Heroes. Spends 1 Gnosis, 0 left." in fight.storyteller.board


def test_the_second_mothers_touch_is_refused_and_the_friend_is_unchanged(hurt):
    before = hurt.entries
    assert "Scarbook-Saved" in touch(hurt.storyteller, "Brenna")
    assert "No Gnosis left" in text(touch(hurt.storyteller, "Brenna"))
    assert (hurt.marks("Brenna"), gnosis(hurt), hurt.entries) == ("LL", 0, before + 1)


def test_a_players_gift_on_another_waits_and_is_paid_for_only_when_approved(hurt):
    for _ in range(2):
        assert "Sent to a storyteller" in text(touch(hurt.player, "Brenna"))
    assert (hurt.marks("Brenna"), gnosis(hurt)) == ("LLA", 1)
    approve(hurt)
    assert "No Gnosis left" in text(approve(hurt))
    assert "No Gnosis left" in text(touch(hurt.player, "Brenna"))
    assert (hurt.marks("Brenna"), gnosis(hurt)) == ("LL", 0)


def test_she_pays_nothing_for_a_gift_that_cannot_take_effect(fight):
    assert "no wounds to heal" in text(touch(fight.storyteller, "Brenna"))
    assert "used on someone else" in text(touch(fight.player, "Ash"))
    assert gnosis(fight) == 1


def test_her_gift_reaches_the_disguised_by_their_disguise_and_never_the_hidden(fight):
    fight.storyteller.does("walk_in", name="Vex", kind="homid", alias="a shape")
    fight.storyteller.does("walk_in", name="Lurker", kind="homid", reveal="hidden")
    fight.storyteller.does("hit", "Vex", lethal=1)
    pages = [text(fight.player.send("powers", open=1)), text(touch(fight.player, "Lurker"))]
    touch(fight.player, "Vex")
    approve(fight)
    pages += [fight.player.sheet, fight.player.reads("own_history", fight.find("Ash").uuid)]
    assert (fight.marks("Vex"), gnosis(fight)) == ("", 0)
    assert ["a shape" in page for page in pages[:3]] == [True, False, True]
    assert [page for page in pages if "Vex" in page or "Lurker" in page] == []


def test_where_entries_wait_her_own_gift_waits(fight):
    fight.configure(player_entries="wait")
    fight.player.does("power", power="Luna's Armor", result="won")
    assert (running(fight), gnosis(fight)) == ([], 1)
    approve(fight)
    assert (running(fight), gnosis(fight)) == (["Luna’s Armor"], 0)


def test_a_gift_on_another_is_retargeted_amended_and_voided_as_one(hurt):
    hurt.storyteller.does("hit", "Marta", bashing=2)
    touch(hurt.storyteller, "Brenna")
    entry = hurt.chronicle.entries.latest("number").uuid
    shown = form_of(text(hurt.admin.send("change", entry=entry, open=1)))
    assert shown["who"] == [str(hurt.find("Brenna").uuid)]
    gift = {"source": "Mother’s Touch", "gnosis": 1, "lasts": "once", "entry": entry}
    gift |= {"healer": hurt.find("Ash").uuid, "who": hurt.find("Marta").uuid}

    def outcome():
        return hurt.marks("Brenna"), hurt.marks("Marta"), gnosis(hurt)

    hurt.admin.corrects("change", levels=1, **gift)
    assert outcome() == ("LLA", "B", 0)
    hurt.admin.corrects("change", levels=2, **gift)
    assert outcome() == ("LLA", "", 0)
    hurt.admin.corrects("void", entry=entry)
    assert outcome() == ("LLA", "BB", 1)
    assert list(verify.faults()) == []


def test_a_gift_tapped_offline_is_put_in_its_round_for_both(hurt):
    hurt.next_round()
    touch(hurt.storyteller, "Brenna", fight=1, round=1)
    assert (hurt.marks("Brenna"), gnosis(hurt)) == ("LLA", 1)
    hurt.storyteller.does("insert_late", request=hurt.chronicle.waiting.get().uuid)
    assert (hurt.marks("Brenna"), gnosis(hurt)) == ("LL", 0)


def test_gifts_end_with_the_round_the_scene_and_the_night(fight):
    lengths = ["rounds", "scene", "night", "ended"]
    for lasts in lengths:
        add_gift(fight, lasts, lasts=lasts, rounds=1, traits=1)
        fight.storyteller.does("power", "Ash", power=lasts)
    ended = fight.next_round()
    assert running(fight) == lengths[1:]
    fight.storyteller.does("undo", entry=ended.uuid)
    assert running(fight) == lengths
    fight.storyteller.does("end_scene")
    assert running(fight) == lengths[2:]
    end_night(fight)
    assert running(fight) == lengths[3:]
    assert list(verify.faults()) == []


def test_a_running_clock_ends_a_gift_of_some_rounds(wall, fight):
    add_gift(fight, "Blur", lasts="rounds", rounds=15, traits=1)
    fight.storyteller.does("end_fight")
    fight.storyteller.does("pass_time", seconds="1 minute")
    fight.storyteller.does("power", "Ash", power="Blur")
    wall.runs(1)
    assert running(fight) == ["Blur"]
    wall.runs(1)
    assert running(fight) == []


def test_a_list_of_healing_from_format_version_1_stays_free_and_waits_for_approval(hurt):
    old = {"source": "Mother’s Touch", "levels": 2, "supernatural": True}
    Chronicle.objects.update(stored_presets={"gifts": [old]})
    hurt.storyteller.does("heal", "Brenna", preset="Mother’s Touch", healer=hurt.find("Ash").uuid)
    assert (hurt.marks("Brenna"), gnosis(hurt)) == ("A", 1)

    hurt.storyteller.does("hit", "Ash", lethal=3)
    touch(hurt.player, "Ash")
    assert hurt.marks("Ash") == "LLL"
    approve(hurt)
    assert (hurt.marks("Ash"), gnosis(hurt)) == ("L", 1)


def test_heal_charges_only_a_healer_who_is_named(hurt):
    hurt.storyteller.does("heal", "Brenna", preset="Mother’s Touch")
    assert (hurt.marks("Brenna"), gnosis(hurt)) == ("LL", 1)
    hurt.player.does("heal", preset="Mother’s Touch", seat=hurt.find("Brenna").seat)
    approve(hurt)
    assert (hurt.marks("Brenna"), gnosis(hurt)) == ("L", 0)


def test_a_retargeted_loss_is_still_of_the_trait_that_it_named(fight):
    lost = fight.storyteller.does("lose_trait:Tireless", "Ash")
    shown = text(fight.admin.send("change", entry=lost.uuid, open=1))
    assert 'value="lose_trait:Tireless" selected' in shown
