"""The one sentence for a scar or a death."""

from functools import partial

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from larp.history.scar_summary import summaries
from larp.models import BattleScar
from larp.models.scar import ON_PAPER
from larp.play.scars import scar_edits
from rules.systems import SYSTEMS
from tests import challenges, travel
from tests.dialog import Dialog
from tests.history.nights import from_paper
from tests.history.test_scores import staff as scores

RAGE_HEALED = "Ash Rage-Healed after taking {} in “The quarry”."


def told(game, name="Ash", *, staff=True):
    scar = game.find(name).scars.latest("id")
    return summaries(game.chronicle, [scar], staff=staff)[scar.pk]


def hits(game, target="Ash", by="Brenna", **values):
    return game.storyteller.does("hit", target, attacker=game.find(by).uuid, **values)


def dies(game, name="Ash"):
    game.storyteller.does("confirm_death", name, sure="on")
    return told(game, name)


def test_every_cause_has_its_words():
    for system in SYSTEMS.values():
        causes = {*system.scars.causes, *system.scars.death_causes} - {ON_PAPER}
        assert causes <= system.blame.befell.keys()


def test_it_names_the_blow_that_felled_her_and_a_player_is_not_told_whose(sept):
    hits(sept, by="Marta", lethal=6)
    hits(sept, preset="Claws")
    sept.storyteller.answers("Ash", "Rage-Heal")
    hits(sept, by="Marta", bashing=1)
    assert told(sept) == RAGE_HEALED.format("2 aggravated wounds from Brenna’s Claws")
    assert told(sept, staff=False) == RAGE_HEALED.format("2 aggravated wounds (Claws)")


def test_a_mob_is_named_whole(sept):
    hits(sept, lethal=5)
    second = {"attacker_2": sept.find("Marta").uuid, "result_2": "won"}
    challenges.insists(sept, "won", "Brenna", "Ash", attacking_2_attack="Fist", **second)
    sept.storyteller.answers("Ash", "Rage-Heal")
    assert told(sept) == RAGE_HEALED.format("3 wounds from Brenna’s Claws and Marta’s Fist")


def test_a_defender_who_strikes_back_is_the_attacker(sept):
    hits(sept, by="Marta", lethal=6)
    challenges.insists(sept, "lost", defending_attack="Claws")
    sept.storyteller.answers("Ash", "Rage-Heal")
    assert told(sept) == RAGE_HEALED.format("2 aggravated wounds from Brenna’s Claws")


def test_it_follows_corrections(sept):
    hit = hits(sept, lethal=8)
    sept.storyteller.answers("Ash", "Rage-Heal")
    ash, marta = (sept.find(each).uuid for each in ("Ash", "Marta"))
    sept.admin.corrects("change", entry=hit.uuid, who=[ash], aggravated=8, attacker=marta)
    assert told(sept) == RAGE_HEALED.format("8 aggravated wounds from Marta")
    sept.admin.corrects("void", entry=hit.uuid, drop="on")
    assert told(sept) == "Ash Rage-Healed in “The quarry”, but a correction has taken that back."


def test_nobody_is_blamed_for_a_track_that_was_set_by_hand(sept):
    hits(sept, lethal=1)
    sept.storyteller.does("set_track", "Ash", marks="LLLLLLLL", reason="A ruling")
    sept.storyteller.answers("Ash", "Rage-Heal")
    assert told(sept) == "Ash Rage-Healed in “The quarry”."


def test_a_fights_scar_is_of_the_fall_and_not_of_a_later_scratch(sept):
    hits(sept, lethal=9)
    sept.storyteller.does("heal", "Ash", source="Herbs", levels=6)
    hits(sept, by="Marta", bashing=1)
    sept.storyteller.does("end_fight")
    wound = "9 lethal wounds from Brenna"
    assert (
        told(sept) == f"Ash survived being Mortally Wounded after taking {wound} in “The quarry”."
    )


def test_a_death_of_wounds_and_a_revival(sept):
    hits(sept, lethal=9)
    sept.next_round()
    sept.next_round()
    hits(sept, by="Marta", bashing=1)
    died = "Ash died after taking 9 lethal wounds from Brenna in “The quarry”"
    assert dies(sept) == f"{died}."
    sept.storyteller.does("revive", "Ash", reason="A ruling")
    assert told(sept) == f"{died}, and was later revived."


def test_a_deathblow(sept):
    hits(sept, lethal=9)
    sept.storyteller.does("deathblow", "Ash", attacker=sept.find("Marta").uuid)
    assert dies(sept) == "Ash was killed by a deathblow from Marta in “The quarry”."
    assert told(sept, staff=False) == "Ash was killed by a deathblow in “The quarry”."


@pytest.mark.parametrize("fixture", ["sept", "table", "classic", "docks"])
def test_a_ruling_blames_nobody(request, fixture):
    game = request.getfixturevalue(fixture)
    hits(game, **{"lethal": 1} if fixture == "sept" else {"amount": 1, "damage": "aggravated"})
    game.storyteller.does("kill", "Ash", reason="A secret")
    assert dies(game) == "Ash was ruled dead in “The quarry”."


def test_a_soak_that_was_owed_belongs_to_its_own_hit(table):
    hits(table, preset="Claws", amount=8, ask="on")
    hits(table, by="Marta", preset="Gun", amount=1, soaked=0)
    table.storyteller.does("roll_soak", "Ash", successes=2)
    table.storyteller.does("roll_rage", "Ash", successes=2)
    assert told(table) == (
        "Ash channelled Rage to remain active after taking 6 aggravated wounds "
        "from Brenna’s Claws in “The quarry”."
    )


@pytest.mark.parametrize("game", ["table", "classic"])
def test_a_soak_stays_with_its_hit_when_an_earlier_hit_is_inserted(game, request):
    game = request.getfixturevalue(game)
    earlier = hits(game, "Marta", preset="Claws", amount=0)
    hits(game, preset="Claws", amount=8, ask="on")
    (asked,) = game.find("Ash").describe().prompts
    game.storyteller.does("roll_soak", "Ash", successes=0, question=asked.id)
    dialog = Dialog(game.storyteller, "insert", entry=earlier.uuid)
    dialog.press("action=insert_act&open=1&what=hit", target=game.find("Ash").uuid)
    forgotten = {"damage": "aggravated", "amount": 1, "ask": "on"}
    assert dialog.press(attacker=game.find("Marta").uuid, **forgotten).apply().saved
    if game.chronicle.system_key == "tabletop":
        game.storyteller.does("roll_rage", "Ash", successes=2)
    assert "after taking 8 aggravated wounds from Brenna’s Claws" in told(game)
    assert scores(game, "Brenna", "Marta") == ["7 0", "0 0"]


def test_a_fall_has_no_attacker(table):
    hits(table, "Marta", preset="Gun", amount=1)
    table.storyteller.does("fall", "Marta", distance=200, unit="feet")
    table.storyteller.does("roll_falling", "Marta", successes=9)
    assert dies(table, "Marta") == "Marta died after taking 9 wounds from a fall in “The quarry”."


def test_fire_is_not_blamed_on_a_hit_that_waits_behind_it(table):
    hits(table, preset="Claws", amount=6, soaked=0)
    table.storyteller.does("fire", "Ash", heat="torch", size="bonfire")
    table.next_round()
    hits(table, by="Marta", preset="Gun", amount=1, ask="on")
    table.storyteller.does("roll_soak", "Ash", successes=0)
    table.storyteller.does("roll_rage", "Ash", successes=2)
    assert "after taking 2 aggravated wounds from fire in" in told(table)


def test_a_critical_wound(classic):
    hits(classic, preset="Claws", amount=9, soaked=1)
    wound = "8 aggravated wounds from Brenna’s Claws"
    assert told(classic) == f"Ash was critically wounded after taking {wound} in “The quarry”."


def test_bleeding_to_death_is_blamed_on_the_wound_that_bled(docks):
    hits(docks, amount=9, kind="lethal")
    hits(docks, by="Marta", amount=1, kind="non_lethal")
    docks.storyteller.does("pass_time", seconds="1 day")
    assert dies(docks) == "Ash died after taking 9 HP of lethal damage from Brenna in “The quarry”."


def test_only_staff_read_what_a_paper_fight_was(sept):
    from_paper(sept, timezone.now(), Ash={"minor": 1})
    gained = "Ash gained this scar in a fight that was run on paper"
    assert told(sept) == f"{gained}: “The woods”."
    assert told(sept, staff=False) == f"{gained}."


def test_one_brought_home(sept, host):
    host.admits(travel.issues(sept))
    host.rage_heal()
    travel.brings_in(sept, host.sends_home())
    assert told(sept) == "Ash Rage-Healed while visiting Stone Owl."


def test_one_added_by_hand_and_one_imported(sept):
    old = {"character": sept.find("Ash").uuid, "when": timezone.now()}
    sept.write(partial(scar_edits.add_by_hand, **old, columns={"grade": "minor"}))
    assert told(sept) == "Ash had this scar before Scarbook, and it was added by hand."
    BattleScar.objects.update(origin="import/1")
    assert told(sept) == "Ash had this scar before Scarbook, and it was imported from a file."


def test_more_scars_take_no_more_queries(sept):
    sept.configure({"rage_heals": None})
    counts = []
    for _ in range(2):
        sept.rage_heal()
        scars = list(BattleScar.objects.select_related("character"))
        with CaptureQueriesContext(connection) as queries:
            summaries(sept.chronicle, scars, staff=True)
        counts.append(len(queries))
    assert counts[0] == counts[1]
