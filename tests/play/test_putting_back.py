"""Undo and corrections put back the whole of an entry, and say what they change."""

import re
from functools import partial

import pytest

from larp.history import verify
from larp.models import BattleScar, Character, Scene
from larp.play.roster import character_edits
from tests import challenges, duels
from tests.dialog import Dialog
from tests.sept import GAROU, fingerprint, text
from tests.travel import Host, brings_in, issues

# They count the journal, or point into it.
BOOKKEEPING = {"revision", "places", "last_step_id", "own_step_id", "last_hit", "last_entry_id"}


def edit(sept, who, sheet=None, **columns):
    uuid = sept.find(who).uuid
    return sept.write(partial(character_edits.edit, uuid=uuid, columns=columns, sheet=sheet or {}))


def stored(sept):
    """Every column of whatever stands, and every open question."""
    rows = (
        Character.objects.filter(retired=False),
        Scene.objects.all(),
        BattleScar.objects.filter(vanished=False),
    )
    columns = [
        {name: value for name, value in row.items() if name not in BOOKKEEPING}
        for each in rows
        for row in each.order_by("pk").values()
    ]
    return columns, [each.describe().prompts for each in rows[0].order_by("pk")]


def does(action, *targets, **values):
    return lambda sept: sept.storyteller.does(action, *targets, **values)


def answers(name, label):
    return lambda sept: sept.storyteller.answers(name, label)


def corrects(action, *targets, **values):
    def correct(sept):
        who = [sept.find("Brenna").uuid]
        return sept.admin.corrects(action, *targets, entry=sept.felling.uuid, who=who, **values)

    return correct


def settles(way):
    def settle(sept):
        sept.next_round()
        for tap in ({"bashing": 1}, {"aggravated": 4}):
            sept.storyteller.does("hit", "Ash", "Marta", fight=1, round=1, **tap)
        sept.before = stored(sept)
        return sept.admin.corrects(
            "settle_late", request=sept.chronicle.waiting.first().uuid, way=way
        )

    return settle


def drops_marks(sept):
    sept.storyteller.does("power", "Brenna", power="Luna’s Armor", x=1, result="won")
    sept.before = stored(sept)
    return sept.storyteller.does("end_scene", drop_marks=[sept.find("Brenna").uuid])


def challenge(kind, by="Brenna", on="Ash"):
    def play(sept):
        challenges.equip(sept, "Ash", "Brenna")
        sept.before = stored(sept)
        return challenges.insists(sept, kind, by, on)

    return play


def mob(sept):
    return challenges.mob(sept, ("Brenna", "Marta"), "Ash")


def between_players(sept):
    challenges.equip(sept, "Ash", "Brenna")
    sept.storyteller.does("set_track", "Ash", marks="L", reason="Mended")
    duel = duels.enters(sept, result="lost", attacking_retests=challenges.BRAWL)
    sept.before = stored(sept)
    return duels.agrees(sept, duel, defending_attack="Claws", defending_retests=challenges.DODGE)


def fixes_a_challenge(sept):
    entry = challenge("drawn")(sept)
    sept.before = stored(sept)
    dialog = Dialog(sept.admin, "change_challenge", entry=entry.uuid)
    assert dialog.press(defender=sept.find("Marta").uuid, result="won").apply().saved
    return sept.chronicle.entries.latest("number")


def inserts_a_challenge(sept):
    dialog = challenges.inserting(sept, sept.felling.uuid)
    assert dialog.press(**challenges.KINDS["struck back"]).apply().saved
    return sept.chronicle.entries.latest("number")


def settles_a_challenge(way):
    def settle(sept):
        sept.next_round()
        challenges.plays(sept, "relented", "Brenna", "Marta", fight=1, round=1)
        sept.before = stored(sept)
        return sept.admin.corrects(
            "settle_late", request=sept.chronicle.waiting.get().uuid, way=way
        )

    return settle


ENTRIES = {
    "late_in_place": settles("in_place"),
    "late_now": settles("now"),
    "hit": does("hit", "Ash", "Marta", lethal=2),
    "chop": answers("Brenna", "Won"),
    "rage_heal": answers("Ash", "Rage-Heal"),
    "kill": does("kill", "Marta", reason="Fate"),
    "round": lambda sept: sept.next_round(),
    "time": does("pass_time", seconds="1 hour"),
    "end_fight": does("end_fight"),
    "end_scene": does("end_scene"),
    "end_scene_dropping_marks": drops_marks,
    "walk_in": does("walk_in", name="Zed", kind="human", alias="a nurse"),
    "copies": does("minor_npcs", name="Bane", count=2),
    "encounter": lambda sept: sept.storyteller.does(
        "prepared", encounter=sept.chronicle.encounters.get().uuid
    ),
    "reveal": does("show", "Guard A", "Guard B", reveal="track"),
    "disguise": does("show", "Ash", "Marta", reveal="words", alias="a shape"),
    "remove": does("remove", "Ash", "Guard A"),
    "add": lambda sept: sept.storyteller.does("add", characters=sept.find("Idle").uuid, alias="x"),
    "move": lambda sept: sept.storyteller.does("move", "Ash", to=sept.caern.uuid),
    "sheet": lambda sept: edit(sept, "Ash", {"rage": 9}, name="Ashen", pack="Owls", npc=True),
    "hand_over": lambda sept: edit(sept, "Ash", player="Someone else"),
    "retire": lambda s: s.write(
        partial(character_edits.retire, uuid=s.find("Idle").uuid, retired=True)
    ),
    "several": lambda s: s.write(
        partial(
            character_edits.change_each,
            uuids=[s.find("Ash").uuid],
            column="npc",
            value=True,
            told="",
        )
    ),
    "guest": lambda sept: brings_in(sept, issues(sept.away, "Wanderer")),
    "return": lambda sept: brings_in(sept, sept.returned),
    "create": lambda sept: sept.create("Newcomer") or sept.chronicle.entries.latest("number"),
    "void": corrects("void"),
    "amend": corrects("change", bashing=1),
    "insert": corrects("insert_act", "Brenna", what="heal", preset="Mother’s Touch"),
    "challenge": challenge("won", on="Marta"),
    "challenge_struck_back": challenge("struck back"),
}


def naming(action, *targets, **naming):
    """Each value is found once the scene is set."""
    return lambda s: s.storyteller.does(action, *targets, **{k: v(s) for k, v in naming.items()})


def reveals_in_her_turn(sept):
    sept.storyteller.does("move_turn", slot=sept.slot("Guard A"))
    sept.before = stored(sept)
    revealed = ENTRIES["reveal"](sept)
    assert sept.up == "Guard 1, Guard 2"
    return revealed


WITH_TURNS = {
    "reveal_in_turn": reveals_in_her_turn,
    "done": lambda sept: sept.done(),
    "give": naming("move_turn", slot=lambda sept: sept.slot("Marta")),
    "wait": naming("move_turn", slot=lambda s: s.slot("Ash"), after=lambda s: s.slot("Marta")),
    "places": lambda sept: sept.admin.does("places", **{f"place_{sept.find('Marta').uuid}": 9}),
    "extra": does("buy_action", "Brenna"),
    "side": does("side", "Ash", "Guard A", side="neutral"),
    "credit": naming("hit", "Marta", lethal=lambda _: 1, attacker=lambda s: s.find("Brenna").uuid),
    "gift": does("power", "Brenna", power="Luna’s Armor", x=1, result="won"),
    "several": naming(
        "power", "Ash", power=lambda _: "Odious Aroma", seat=lambda s: s.find("Marta").seat
    ),
    "condition": does("add_condition", "Ash", name="pinned", rounds=2, stops="on"),
    "touch": lambda s: s.admin.does(
        "power", "Brenna", power="Mother’s Touch", seat=s.find("Ash").seat
    ),
    "wield": does("wield", "Brenna", preset="Sword"),
    "frenzy": does("fox", "Brenna"),
    "new_round": ENTRIES["round"],
    "mob": mob,
    **{f"challenge {kind}": challenge(kind) for kind in challenges.KINDS},
    "challenge in her turn": challenge("won", "Ash", "Marta"),
    "challenge by a hidden copy": challenge("struck back", "Guard A", "Brenna"),
    "challenge on a hidden copy": challenge("relented", on="Guard B"),
    "challenge between players": between_players,
    "challenge fixed": fixes_a_challenge,
    "challenge inserted": inserts_a_challenge,
    "challenge late in place": settles_a_challenge("in_place"),
    "challenge late now": settles_a_challenge("now"),
}


@pytest.mark.parametrize("kind", ENTRIES | WITH_TURNS)
def test_undoing_an_entry_leaves_everything_as_it_was(wall, sept, kind):
    teller = sept.storyteller
    if kind in WITH_TURNS:
        teller.does("turns_on")
    sept.create("Idle", GAROU)
    sept.caern = sept.start_scene("The caern")
    if kind in ("guest", "return"):
        sept.away = Host(sept.chronicle.system)
        sept.away.create("Wanderer")
        sept.away.admits(issues(sept))
        sept.away.rage_heal()
        sept.returned = sept.away.sends_home()
    teller.does("minor_npcs", name="Guard", count=2, reveal="hidden")
    sept.felling = teller.does("hit", "Brenna", aggravated=8)
    teller.answers("Brenna", "Rage-Heal")
    teller.does("hit", "Ash", lethal=9)
    sept.before = stored(sept)

    entry = (ENTRIES | WITH_TURNS)[kind](sept)
    assert stored(sept) != sept.before
    sept.admin.corrects("void", entry=entry.uuid)

    assert stored(sept) == sept.before
    assert list(verify.faults()) == []


def test_a_name_and_a_rating_saved_together_go_back_and_come_again_together(sept):
    edited = edit(sept, "Ash", {"rage": 9}, name="Ashen")
    shown = text(sept.admin.send("void", entry=edited.uuid))
    assert 'Name: <span class="quiet">Ashen</span> → Ash' in shown
    sept.admin.corrects("void", entry=edited.uuid)
    assert sept.find("Ash").state.rage == 4
    sept.admin.corrects("void", entry=edited.uuid, restore="yes")
    assert sept.find("Ashen").state.rage == 9


def test_a_column_that_was_edited_again_keeps_its_newer_value(sept):
    first = edit(sept, "Ash", name="Ashen", pack="Owls")
    edit(sept, "Ashen", name="Ashes")
    sept.admin.corrects("void", entry=first.uuid)
    assert sept.find("Ashes").pack == ""


def test_undoing_a_walk_in_says_that_she_goes_and_what_goes_with_her(sept):
    added = sept.storyteller.does("walk_in", name="Zed", kind="metis")
    sept.rage_heal("Zed")
    shown = text(sept.storyteller.send("undo", entry=added.uuid))
    assert 'Off the roster: <span class="quiet">no</span> → yes' in shown
    assert "Apply, and drop 4 later entries" in shown
    assert not sept.find("Zed").retired

    sept.storyteller.corrects("undo", entry=added.uuid)
    assert (sept.find("Zed").retired, BattleScar.objects.get().vanished) == (True, True)


def test_restoring_an_entry_that_a_correction_dropped_leaves_the_correction_alone(sept):
    hit = sept.storyteller.does("hit", "Ash", preset="Gun")
    healed = sept.rage_heal().entry
    sept.admin.corrects("void", entry=hit.uuid)
    refused = text(sept.admin.send("void", entry=healed.uuid, restore="yes"))
    assert "Ash, at that point: Only someone who is Incapacitated" in refused
    assert "A correction by The Admin dropped it, and is still in force" in refused

    sept.admin.corrects("void", entry=healed.uuid, restore="yes", anyway=1, reason="She raged")
    assert (sept.marks("Ash"), sept.find("Ash").state.rage) == ("AA", 3)


def test_time_passing_is_no_reason_to_preview_again(wall, sept):
    teller = sept.storyteller
    teller.does("end_fight")
    teller.does("pass_time", seconds="1 minute")
    teller.does("shift", "Ash", into="crinos")
    hit = teller.does("hit", "Ash", lethal=1)
    teller.does("hit", "Ash", lethal=6)
    seen = fingerprint(text(teller.send("void", entry=hit.uuid)))
    wall.jumps(seconds=13)
    teller.does("void", entry=hit.uuid, previewed=seen, reason="A miss")
    assert sept.marks("Ash") == "LLLL"


def test_a_correction_says_what_changed_everywhere(sept):
    attacker = {"attacker": sept.find("Marta").uuid}
    hit = sept.storyteller.does("hit", "Ash", preset="Gun", **attacker)
    change = {"entry": hit.uuid, "who": [sept.find("Ash").uuid], "preset": "Fire", **attacker}
    assert "<i>Fire: 1 aggravated from Marta." in text(sept.admin.send("change", **change))
    summary = sept.admin.corrects("change", **change).summary
    assert re.fullmatch(r"Amended\. Ash: “Gun: 2 lethal .*” is now “Fire: 1 aggr.*”", summary)
    assert "Corrected: <s>Gun: 2 lethal. 2 marked.</s> Fire: 1 aggravated." in sept.player.sheet


def test_a_preview_keeps_the_entries_that_it_restores_apart(sept):
    hit = sept.storyteller.does("hit", "Ash", preset="Gun")
    sept.rage_heal()
    voided = sept.admin.corrects("void", entry=hit.uuid)
    assert "</i><i>" not in text(sept.admin.send("void", entry=voided.uuid))


def test_a_dead_characters_phone_offers_no_hit(sept):
    sept.storyteller.does("kill", "Ash", reason="Fate")
    sept.storyteller.does("confirm_death", "Ash", sure="on")
    assert "action=hit" not in sept.player.sheet
