"""A page chooses the UUIDs of prepared foes, so that its next taps can name them."""

import re
from uuid import uuid4

import pytest

from larp.history import verify
from tests.play.test_encounters import GHOUL, foes_in, prepare_block, prepare_encounter

ROUND_ONE = {"fight": 1, "round": 1}


@pytest.fixture
def den(sept):
    blocks = {
        prepare_block(sept, "Ghoul", **GHOUL): 2,
        prepare_block(sept, "Hag", minor="", **GHOUL): 1,
    }
    return prepare_encounter(sept, blocks, name="The den", hidden=True)


def as_shown(encounter):
    lines = encounter.lines.exclude(block=None)
    blocks = [line.block.uuid for line in lines for _ in range(line.count)]
    uuids = [uuid4() for _ in blocks]
    return {"encounter": encounter.uuid, "newcomer": uuids, "newcomer_block": blocks, **ROUND_ONE}


def names(sept, uuids):
    found = dict(sept.chronicle.characters.values_list("uuid", "name"))
    return [found.get(each) for each in uuids]


def test_copies_of_a_block_take_the_uuids_in_order_and_once(sept):
    tap = {"block": prepare_block(sept, **GHOUL).uuid, "count": 2, "newcomer": [uuid4(), uuid4()]}
    assert sept.storyteller.is_refused("prepared", **tap | {"count": 3}) == "invalid"
    sept.storyteller.does("prepared", **tap)
    assert names(sept, tap["newcomer"]) == ["Ghoul 1", "Ghoul 2"]
    assert sept.storyteller.is_refused("prepared", **tap) == "already_added"


@pytest.mark.parametrize("since", [None, "next_round", "end_scene"])
@pytest.mark.parametrize("with_npc", [False, True])
def test_a_waiting_hit_finds_its_foe_however_late(sept, den, since, with_npc):
    teller, tap = sept.storyteller, as_shown(den)
    if with_npc:
        sept.create("The Landlord", npc=True)
        den.lines.create(character=sept.find("The Landlord"))
    later = since and teller.does(since, **ROUND_ONE)
    entry = teller.does("prepared", **tap)
    assert names(sept, tap["newcomer"]) == ["Ghoul A", "Ghoul B", "Hag"]
    if later:
        joins_now = with_npc and since == "next_round"
        assert (entry.position > later.position) == joins_now
    assert ("Too late, and left out" in entry.summary) == (with_npc and since == "end_scene")

    teller.does("hit", target=tap["newcomer"][2], lethal=2, **ROUND_ONE)
    if later:
        teller.does("insert_late", request=sept.chronicle.waiting.get().uuid)
    # Her barrier stops one.
    assert len(sept.marks("Hag")) == 1
    assert bool(foes_in(sept)) == (since != "end_scene")
    assert list(verify.faults()) == []


def test_an_edited_encounter_comes_in_as_the_page_showed_it(sept, den):
    tap = as_shown(den)
    den.lines.filter(block__name="Ghoul").update(block=prepare_block(sept, "Imp", **GHOUL), count=3)
    sept.chronicle.blocks.get(name="Hag").delete()
    entry = sept.storyteller.does("prepared", **tap)
    assert names(sept, tap["newcomer"]) == ["Ghoul A", "Ghoul B", None]
    assert entry.summary == (
        "“The den”, hidden: Ghoul A, Ghoul B. Added to it since, and left out: 3 × Imp."
        " Stat block removed, and left out: 1 more."
    )
    assert sept.storyteller.is_refused("hit", target=tap["newcomer"][2], lethal=1) == "not_found"


def test_each_newcomer_needs_a_block_of_this_chronicle(sept, den):
    for blocks, code in (([], "invalid"), ([uuid4()] * 3, "not_found")):
        tap = as_shown(den) | {"newcomer_block": blocks}
        assert sept.storyteller.is_refused("prepared", **tap) == code
    assert foes_in(sept) == []


def test_a_roster_npc_brings_her_scars_figure_to_the_card(sept, den):
    sept.configure({"challenges": True})
    sept.create("The Landlord", npc=True)
    den.lines.create(character=(npc := sept.find("The Landlord")))
    old = {"character": npc.uuid, "date": "2019-05-04", "pick": "Missing eye"}
    sept.storyteller.post(sept.url("old_scar"), old)
    kept = sept.storyteller.reads("offline_dialogs", scene=sept.scene.uuid)
    assert re.search(r'"name":"Missing eye","when":"[^"]+","traits":-3', kept)
