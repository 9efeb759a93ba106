"""Her traits, Abilities and weapons, as her phone and the board spend and show them."""

import re

import pytest

from larp.history import verify
from tests.dialog import Dialog
from tests.history.nights import end_night
from tests.play.outbox import Outbox
from tests.sept import text, words

SPEAR = "Spear (+4, 2 aggravated, Melee)"


@pytest.fixture
def whole(fight):
    """Ash has 7 Physical traits, and is in Homid."""
    fight.edit_sheet(
        "Ash",
        rank="Fostern",
        social_traits=["Charming", "Charming", "Elegant"],
        mental_traits=5,
        abilities=["Brawl", "Brawl", "Lore: Garou"],
        negative_traits=["Lame"],
        merits=["Luck"],
        flaws=["Phobia, Mild"],
        weapons=["Sword", SPEAR, "Slingshot"],
        armor=["Leather"],
    )
    return fight


def total(sept, name="Ash"):
    return sept.find(name).describe().pools[0].left


def left(sept):
    shown = sept.find("Ash").describe()
    return {each.label: each.left for each in (*shown.bids, *shown.retests)}


def buttons(page):
    return dict(map(reversed, re.findall(r'name="do" value="([^"]+)" data-label="([^"]+)"', page)))


def test_her_phone_shows_what_is_left_and_folds_the_rest(whole):
    whole.storyteller.does("hit", "Ash", bashing=1)
    before, _, fold = whole.player.sheet.partition("The rest of the sheet")
    for shown in ("Physical 7 of 7", "Social 3 of 3", "Mental 5 of 5", "Brawl 2", "Luck 1"):
        assert shown in words(before)
    for shown in ("Fostern", "Charming ×2, Elegant", "5 unnamed", "Lame", "Phobia, Mild"):
        assert shown in fold
        assert shown not in before
    assert "Slingshot not on the chronicle’s list" in words(fold)


@pytest.mark.parametrize(
    ("opener", "spend", "regain", "what", "full"),
    [
        ("Physical", "Lose a trait", "Regain a trait", "Physical", 7),
        ("Social", "Lose Elegant", "Regain a Social trait", "Social", 3),
        ("Mental", "Lose a Mental trait", "Regain a Mental trait", "Mental", 5),
        ("Retests", "Spend Lore: Garou", "Regain Lore: Garou", "Lore: Garou", 1),
        ("Retests", "Spend Luck", "Regain Luck", "Luck", 1),
    ],
)
def test_any_of_it_is_spent_or_regained_in_two_taps(whole, opener, spend, regain, what, full):
    group = re.search(r"group=(.+)", buttons(whole.player.sheet)[opener])[1].replace("%20", " ")
    for label, expected in ((spend, full - 1), (regain, full)):
        menu = Dialog(whole.player, "menu", group=group)
        assert menu.press(buttons(menu.page)[label]).saved
        assert left(whole)[what] == expected
    kept = whole.player.reads("offline_dialogs", target=whole.find("Ash").uuid)
    assert {spend, regain} <= set(buttons(kept))


def test_a_double_press_spends_once_and_she_can_undo_it(whole):
    for _ in range(2):
        spent = whole.player.does("lose_abilities:Brawl", key="once")
    assert left(whole)["Brawl"] == 1
    whole.player.does("undo", entry=spent.uuid)
    assert left(whole)["Brawl"] == 2


def test_only_a_storyteller_refreshes_for_nothing_and_willpower_does_once_a_night(whole):
    whole.player.does("lose_social")
    assert whole.player.send("refresh_traits").status_code == 403
    whole.player.does("refresh_social")
    whole.player.does("lose_social")
    whole.player.does("lose_luck:Luck")
    assert whole.player.is_refused("refresh_social") == "already_used"
    end_night(whole)
    whole.player.does("refresh_social", scene="")
    assert (left(whole)["Social"], left(whole)["Luck"]) == (3, 1)
    assert whole.find("Ash").state.willpower == 1


def test_on_her_turn_the_board_offers_her_own_weapons_and_moves_no_usual_one(whole):
    def offered(id):
        return list(buttons(whole.storyteller.board.partition(id)[2].partition("</div>")[0]))

    assert offered('id="weapon-buttons"')[:3] == ["Fist", "Knife", "Gun"]
    assert sorted(offered('id="own"')) == ["Fist", "Spear", "Sword"]


def test_the_weapon_that_she_last_attacked_with_is_in_her_hand(whole):
    ash = whole.find("Ash").uuid
    totals = []
    for weapon in ("Sword", "Gun", "Fist"):
        whole.storyteller.does("hit", "Brenna", preset=weapon, attacker=ash)
        totals.append(total(whole))
    assert totals == [10, 9, 7]
    assert (whole.marks("Ash"), whole.marks("Brenna")) == ("", "LLLLB")


def test_undoing_or_fixing_the_hit_takes_the_weapon_out_of_her_hand(whole):
    hit = {"preset": "Sword", "attacker": whole.find("Ash").uuid}
    whole.storyteller.does("undo", entry=whole.storyteller.does("hit", "Brenna", **hit).uuid)
    assert total(whole) == 7
    entry = whole.storyteller.does("hit", "Brenna", **hit)
    dialog = Dialog(whole.storyteller, "change", entry=entry.uuid)
    assert dialog.values["who"] == [str(whole.find("Brenna").uuid)]
    assert dialog.press(attacker=whole.find("Marta").uuid).apply().saved
    assert (total(whole), whole.marks("Brenna")) == (7, "LL")
    assert list(verify.faults()) == []


def test_an_attacker_who_has_left_the_scene_is_only_credited(whole):
    whole.storyteller.does("remove", "Ash")
    whole.storyteller.does("hit", "Brenna", preset="Sword", attacker=whole.find("Ash").uuid)
    assert (total(whole), whole.marks("Brenna")) == (7, "LL")


def test_a_hit_made_with_no_signal_puts_it_in_her_hand_too(whole):
    whole.next_round()
    outbox = Outbox(whole)
    outbox.tap("hit", "Brenna", preset="Sword", attacker=whole.find("Ash").uuid)
    outbox.tap("lose_abilities:Brawl", "Ash")
    whole.next_round()
    outbox.arrives()
    outbox.settle()
    assert (total(whole), left(whole)["Brawl"], whole.marks("Ash")) == (10, 1, "")


def test_what_a_player_says_of_a_hit_changes_nobody_else(whole):
    dialog = Dialog(whole.rival, "hit").press(credit=whole.find("Ash").seat, preset="Sword")
    assert (dialog.saved, total(whole)) == (True, 7)


def test_a_sheet_with_no_weapons_keeps_what_it_was_given_to_hold(fight):
    fight.storyteller.does("wield", "Ash", preset="Knife")
    fight.storyteller.does("hit", "Brenna", preset="Claws", attacker=fight.find("Ash").uuid)
    assert total(fight) == 9


def test_she_takes_her_own_weapon_in_hand_from_her_sheet(whole):
    dialog = Dialog(whole.player, "menu")
    assert dialog.press(buttons(whole.player.sheet)["Take in hand (Spear)"]).saved
    assert total(whole) == 11
    assert "In hand · 2 aggravated · +4 traits, Melee" in whole.player.sheet


def test_the_armor_on_her_sheet_is_worn(whole):
    whole.storyteller.does("hit", "Ash", preset="Gun")
    assert whole.marks("Ash") == "L"
    assert "Leather: 0 of 1" in whole.player.sheet


def test_a_condition_needs_no_reason_and_may_stop_her_for_some_rounds(whole):
    name = "pinned under the wreck of the second tanker"
    whole.storyteller.does("add_condition", "Ash", name=name, rounds=2, stops="on")
    assert (whole.up, name in whole.player.sheet) == ("Brenna", True)
    assert whole.player.is_refused("power", power="Razor Claws") == "cannot_act"
    whole.next_round()
    assert whole.up == "Brenna"
    whole.next_round()
    assert whole.up == "Ash"


def test_a_conditions_name_is_never_cut(whole):
    dialog = Dialog(whole.storyteller, "add_condition", "Ash")
    assert "maxlength" not in re.search(r'<input[^>]* name="name"[^>]*>', dialog.page)[0]
    dialog.press(name="x" * 81)
    assert (dialog.saved, dialog.values["name"]) == (False, ["x" * 81])
    assert "at most 80 characters" in dialog.page


def test_the_stamina_warning_is_on_her_sheet_and_nowhere_else(sept):
    sept.configure(
        house=dict.fromkeys(("glabro_traits", "crinos_traits", "hispo_traits", "lupus_traits"), 5)
    )
    sept.create("Dov", {"rage": 3, "physical_traits": ["Quick"]})
    elsewhere = [text(sept.admin.send("add", open=1)), sept.admin.reads("roster")]
    sept.admin.does("add", characters=sept.find("Dov").uuid)
    assert [page for page in (*elsewhere, sept.admin.board) if "Stamina trait" in page] == []
    assert sept.admin.reads("character", sept.find("Dov").uuid).count("no Stamina trait") == 1


def test_with_no_vampire_nothing_in_play_speaks_of_blood_or_disciplines(whole):
    ash, teller = whole.find("Ash").uuid, whole.storyteller
    entry = teller.does("hit", "Ash", preset="Gun").uuid
    pages = [teller.board, whole.player.sheet, text(teller.send("insert", entry=entry, open=1))]
    for action in ("menu", "powers", "refresh", "use_gift", "heal", "refresh_everyone", "why"):
        pages.append(text(teller.send(action, "Ash", open=1)))
    pages.append(whole.player.reads("offline_dialogs", target=ash))
    # Some Gifts have it in their names.
    assert re.findall(r"(?<!Venom )\bBlood\b|Discipline", words(" ".join(pages))) == []
