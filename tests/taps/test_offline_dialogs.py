import json
import re
from urllib.parse import parse_qsl
from uuid import uuid4

import pytest

from larp.taps.acts import actions_for
from rules.core.actions import HELPER
from tests.sept import text

# What these show must be fresh from the server. So must a helper's answer, and a preview.
NEED_A_CONNECTION = {"add", "move", "end_scene", "change", "void", "insert", "settle_late"}
FELLING = {
    "fight": {"aggravated": 8},
    "table": {"amount": 9, "preset": "Claws"},
    "classic": {"amount": 9, "preset": "Claws"},
    "docks": {"amount": 11, "source": "A fall"},
}


def ask(person, **headers):
    sept = person.sept
    query = {"target": sept.find(person.character).uuid} if person.character else {}
    return person.get(
        sept.url("offline_dialogs"), query or {"scene": sept.scene.uuid}, headers=headers
    )


def kept_by(person):
    """The index, with the templates as `dialogs`."""
    html = text(ask(person))
    index = json.loads(re.search("data-index='(.*?)'", html)[1])
    return index | {"dialogs": re.findall("<template>(.*?)</template>", html)}


def dialog(person, action, name):
    kept_set = kept_by(person)
    own = kept_set["subjects"][str(person.sept.find(name).uuid)]["own"]
    return kept_set["dialogs"][own[action]]


def openers(page):
    return {each for each in re.findall(r'value="(action=[^"]*)"', page) if "open=1" in each}


@pytest.mark.parametrize("game", FELLING)
@pytest.mark.django_db
def test_whatever_a_fight_opens_is_kept_offline_or_is_known_to_need_a_connection(request, game):
    sept = request.getfixturevalue(game)
    sept.storyteller.does("hit", "Brenna", **FELLING[game])
    people = (sept.storyteller, "Ash"), (sept.storyteller, "Brenna"), (sept.player, "Ash")
    for person, name in (*people, (sept.rival, "Brenna")):
        kept_set, uuid = kept_by(person), str(sept.find(name).uuid)
        kept = {*kept_set["common"], *kept_set["subjects"][uuid]["own"]}
        to_open, opened = openers(person.sheet if person.character else person.board), set()
        while to_open:
            opened.add(written := to_open.pop())
            fields = dict(parse_qsl(written))
            action = fields.pop("action")
            if action in NEED_A_CONNECTION or action.startswith(HELPER):
                continue
            if fields.get("target", uuid) != uuid:
                continue
            response = person.send(action, name, **fields)
            if response.status_code == 200:
                assert {action, f"{action}:{fields.get('group', '')}"} & kept, written
                to_open |= openers(text(response)) - opened
        assert len(opened) > 2

    own = kept_by(sept.storyteller)["subjects"][str(sept.find("Brenna").uuid)]["own"]
    assert own.keys() >= {k for k, each in actions_for(sept.find("Brenna")).items() if each.fields}


def test_those_who_are_alike_share_their_dialogs(sept):
    before = kept_by(sept.storyteller)
    sept.storyteller.does("minor_npcs", name="Guard", count=40)
    sept.storyteller.does("hit", "Guard 7", lethal=1)
    after = kept_by(sept.storyteller)
    assert len(after["subjects"]) == len(before["subjects"]) + 40
    assert len(after["dialogs"]) == len(before["dialogs"])


def test_an_offline_dialog_holds_her_own_choices_and_no_marks_or_names(sept):
    sept.edit_sheet("Brenna", physical_traits=("Enduring",))
    sept.storyteller.does("hit", "Ash", lethal=2)
    hers, others = (dialog(sept.storyteller, "rage_heal", name) for name in ("Ash", "Brenna"))
    assert "Robust" in hers
    assert "Enduring" not in hers
    assert "Enduring" in others
    assert "Robust" not in others
    assert 'value="LL"' in text(sept.storyteller.send("set_track", "Ash", open=1))
    assert 'value="LL"' not in dialog(sept.storyteller, "set_track", "Ash")
    assert not re.search("Ash|Brenna|Marta", "".join(kept_by(sept.storyteller)["dialogs"]))


def test_a_player_gets_none_of_the_storytellers_dialogs_and_nobody_elses_name(fight):
    ask(fight.storyteller)
    response = ask(fight.player)
    assert not re.search('Brenna|Marta|action=deathblow|set_track|name=."attacker', text(response))
    assert list(kept_by(fight.player)["subjects"]) == [str(fight.find("Ash").uuid)]


def test_a_set_is_sent_again_only_once_it_differs(sept):
    held = {"If-None-Match": ask(sept.player)["ETag"]}
    sept.storyteller.does("hit", "Ash", lethal=1)
    sept.storyteller.does("minor_npcs", name="Guard", reveal="hidden")
    assert ask(sept.player, **held).status_code == 304
    sept.admin.post(sept.url("preset", "weapons"), {"source": "Harpoon", "lethal": 3})
    assert "Harpoon" in text(ask(sept.player, **held))


def test_newcomers_take_the_uuids_that_a_page_gave_them_however_late(sept):
    uuids = [uuid4(), uuid4()]
    sept.next_round()
    sept.storyteller.does("minor_npcs", name="Guard", count=2, newcomer=uuids, fight=1, round=1)
    assert [sept.find(f"Guard {number}").uuid for number in (1, 2)] == uuids


def test_uuids_that_will_not_do_add_nobody(sept):
    twice, entries = uuid4(), sept.entries
    for uuids, reason in (
        ([uuid4(), sept.find("Ash").uuid], "added already"),
        ([twice, twice], "how many"),
        ([uuid4()], "how many"),
        (["nonsense", uuid4()], "valid UUID"),
    ):
        assert reason in text(
            sept.storyteller.send("minor_npcs", name="Guard", count=2, newcomer=uuids)
        )
    assert sept.entries == entries


def test_a_gift_and_a_discipline_of_one_name_each_keep_their_own_button_and_dialog(fight):
    fight.edit_sheet("Ash", known_gifts=["Heightened Senses"])
    fight.edit_sheet("Marta", kind="vampire", known_gifts=["Heightened Senses"])
    kept = kept_by(fight.storyteller)
    buttons = re.findall(
        r'data-only="(\d+)"> <span>Heightened Senses</span> <small>([^<]+)',
        kept["dialogs"][kept["common"]["powers"]],
    )
    for name, cost, effect in (
        ("Ash", "1 Gnosis", "Primal-Urge"),
        ("Marta", "no cost", "Obfuscate"),
    ):
        has = kept["subjects"][str(fight.find(name).uuid)]["has"]
        assert [hint for mark, hint in buttons if int(mark) in has] == [cost]
        assert effect in dialog(fight.storyteller, "power:Heightened Senses", name)
